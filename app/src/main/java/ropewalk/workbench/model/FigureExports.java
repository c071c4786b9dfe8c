package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.files.SafeFiles;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Job;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Theme;
import ropewalk.viz.export.Article;
import ropewalk.viz.export.ArticleFormat;
import ropewalk.viz.export.Derivation;
import ropewalk.viz.export.FigureFormat;

/** Saves figures and the derivation, in the background. An extension that the user types wins over the format asked for. */
public final class FigureExports {
    private final Session session;
    private final Prompts prompts;

    public FigureExports(Session session, Prompts prompts) {
        this.session = session;
        this.prompts = prompts;
    }

    public void figure(Figure figure, FigureFormat format) {
        if (figure.marks().isEmpty()) {
            prompts.report("There is nothing to export", "this stage shows no figure");
            return;
        }
        Theme theme = session.preferences().theme().getValue();
        ask(session.selection().phase().get().title(), format)
                .ifPresent(file -> save(
                        file,
                        () -> FigureFormat.of(file).orElse(format).write(figure, theme, FigureFormat.USUAL_SCALE)));
    }

    public void derivation(ArticleFormat format) {
        if (session.plan().answersHidden().getValue()) {
            prompts.report("The derivation is hidden", "it holds the answers to this assignment");
            return;
        }
        if (session.document().imperative().getValue()) {
            prompts.report(
                    "There is no derivation to export", "it is written only for SISAL. Export each view instead");
            return;
        }
        Theme theme = session.preferences().theme().getValue();
        int size = session.plan().pictureSize().get();
        Callable<Compiled> current = session.plan().current();
        ask("derivation", format)
                .ifPresent(file -> save(
                        file,
                        () -> ArticleFormat.of(file)
                                .orElse(format)
                                .write(article((Compilation) current.call(), size), theme)));
    }

    private static Article article(Compilation compilation, int pictureSize) {
        return Derivation.of(
                compilation,
                compilation.nests(),
                compilation.sizes(Map.of(), pictureSize),
                program -> Job.of(program, EngineKind.EMBEDDED).program().text());
    }

    private Optional<Path> ask(String what, Enum<?> extension) {
        String ending = ("-" + what + "." + extension.name()).toLowerCase(Locale.ROOT);
        return prompts.chooseFileToSave(
                Document.stem(session.document().name()) + ending,
                session.document().file());
    }

    private void save(Path file, Callable<byte[]> contents) {
        session.workers()
                .submit(
                        () -> {
                            SafeFiles.write(file, contents.call());
                            return file;
                        },
                        written -> {},
                        failure -> prompts.report("Cannot export " + file.getFileName(), Failures.describe(failure)));
    }
}
