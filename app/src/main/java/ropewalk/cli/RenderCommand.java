package ropewalk.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Job;
import ropewalk.trace.ChromeTraceReader;
import ropewalk.trace.Timeline;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Theme;
import ropewalk.viz.export.Article;
import ropewalk.viz.export.ArticleFormat;
import ropewalk.viz.export.Derivation;
import ropewalk.viz.export.FigureFormat;

@Command(
        name = "render",
        description = "Draw a view as SVG, PNG or TikZ, or the whole derivation as HTML or LaTeX.",
        footer = {
            "  ropewalk render jacobi.sis --view space --decompose '1 0; 0 1' --param n=10 -o tiles.svg",
            "  ropewalk render sheared.sis --view align -o steps.tex",
            "  ropewalk render trace.json --view timeline --to 20 -o start.svg",
            "  ropewalk render matmul.sis --view derivation --plain -o matmul.html"
        })
final class RenderCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private SourceFiles files = new SourceFiles();

    @Mixin
    private ViewOptions view = new ViewOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "Ends in .svg, .png or .tex; for the derivation, in .html or .tex.")
    private Path output = Path.of("");

    @Option(names = "--theme", paramLabel = "light|dark", description = "The colours (default light).")
    private Theme theme = Theme.LIGHT;

    @Option(names = "--scale", paramLabel = "X", description = "Magnifies a PNG (default 2).")
    private double scale = FigureFormat.USUAL_SCALE;

    @Mixin
    private PlanOptions plan = new PlanOptions();

    RenderCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        view.check();
        if (!(scale >= 0.1 && scale <= 20)) {
            throw Failure.wrongCall("--scale must be from 0.1 to 20, not " + scale);
        }
        List<Path> read = new ArrayList<>(files.paths());
        plan.planFile().ifPresent(read::add);
        UserFiles.checkWritable(output, read);
        UserFiles.write(output, view.isDerivation() ? derivation() : figure());
    }

    private byte[] figure() {
        FigureFormat format = FigureFormat.of(output)
                .orElseThrow(() -> Failure.wrongCall("a figure's file ends in .svg, .png or .tex, unlike " + output));
        Figure figure = view.isTimeline() ? view.figure(trace()) : view.figure(compile());
        return Failure.ifWrong(() -> format.write(figure, theme, scale));
    }

    private Timeline trace() {
        if (files.paths().size() > 1) {
            throw Failure.wrongCall("--view timeline draws one file: the trace that ropewalk run --trace writes");
        }
        Path file = files.paths().get(0);
        try {
            return ChromeTraceReader.read(UserFiles.source(file).text());
        } catch (IllegalArgumentException e) {
            throw Failure.fault(file + ": " + e.getMessage());
        }
    }

    private byte[] derivation() {
        ArticleFormat format = ArticleFormat.of(output)
                .orElseThrow(() -> Failure.wrongCall("the derivation's file ends in .html or .tex, unlike " + output));
        Compilation compilation = SourceFiles.sisal(compile(), "the derivation");
        Article article = Derivation.of(
                compilation,
                view.nests(compilation),
                view.sizes(compilation),
                program -> Job.of(program, EngineKind.EMBEDDED).program().text());
        return format.write(article, theme);
    }

    private Compiled compile() {
        Compiled compilation = plan.compile(files);
        if (view.needsPlan()) {
            terminal.warnings(compilation);
        }
        return compilation;
    }
}
