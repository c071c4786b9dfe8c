package ropewalk.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.compile.Compilation;
import ropewalk.report.AnalysisJson;
import ropewalk.report.AnalysisText;

@Command(
        name = "analyze",
        description = "Print the derivation: references, alignment, solutions and mapping.",
        footer = {
            "  ropewalk analyze jacobi.sis --np 8 --param n=500",
            "  ropewalk analyze jacobi.sis --decompose '1 0; 0 1' --grid 2x2",
            "  ropewalk analyze jacobi.sis --json"
        })
final class AnalyzeCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private SourceFiles files = new SourceFiles();

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Mixin
    private PlanOptions plan = new PlanOptions();

    AnalyzeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Compilation compilation = plan.compile(files);
        terminal.result(json ? AnalysisJson.of(compilation) : AnalysisText.of(compilation));
        compilation.notes().forEach(note -> terminal.err().println(note.render()));
    }
}
