package ropewalk.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.aligned.AlignedProgram;
import ropewalk.compile.Compiled;
import ropewalk.report.AnalysisJson;
import ropewalk.report.AnalysisText;
import ropewalk.report.RegionsJson;
import ropewalk.report.RegionsText;

@Command(
        name = "analyze",
        description = "Print the derivation: references, alignment, solutions and mapping.",
        footer = {
            "  ropewalk analyze jacobi.sis --np 8 --param n=500",
            "  ropewalk analyze jacobi.sis --decompose '1 0; 0 1' --grid 2x2",
            "  ropewalk analyze jacobi.sis --json",
            "  ropewalk analyze permuted.sis --aligned > aligned.sis"
        })
final class AnalyzeCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private SourceFiles files = new SourceFiles();

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Option(names = "--aligned", description = "Print the SISAL program with its arrays aligned.")
    private boolean aligned;

    @Option(names = "--transformed", description = "Print the first file after the steps of --plan and --apply.")
    private boolean transformed;

    @Mixin
    private PlanOptions plan = new PlanOptions();

    AnalyzeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        if (json && aligned) {
            throw Failure.wrongCall("give either --json or --aligned, not both");
        } else if (transformed && (json || aligned)) {
            throw Failure.wrongCall("--transformed goes with neither --json nor --aligned");
        }
        Compiled compilation = plan.compile(files);
        if (aligned) {
            print(AlignedProgram.of(SourceFiles.sisal(compilation, "--aligned")));
            return;
        } else if (transformed) {
            terminal.result(compilation
                    .match(
                            sisal -> sisal.sources().get(0),
                            program -> program.rewriting().result().source())
                    .text());
            return;
        }
        terminal.result(
                json
                        ? compilation.match(AnalysisJson::of, RegionsJson::of)
                        : compilation.match(AnalysisText::of, RegionsText::of));
        compilation.notes().forEach(note -> terminal.err().println(note.render()));
    }

    private void print(AlignedProgram program) {
        if (program.files().size() == 1) {
            terminal.result(program.text());
        } else {
            program.files().stream()
                    .filter(file -> file.changed() || file.equals(program.shown()))
                    .forEach(file -> terminal.result("% " + file.original().name() + "\n" + file.text()));
        }
        program.notes().forEach(note -> terminal.err().println("note: " + note));
    }
}
