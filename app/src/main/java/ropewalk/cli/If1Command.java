package ropewalk.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.compile.Compilation;
import ropewalk.if1.text.If1Writer;

@Command(
        name = "if1",
        description = "Print a program's dataflow graph as IF1.",
        footer = {"  ropewalk if1 jacobi.sis > jacobi.if1", "  ropewalk if1 jacobi.sis --optimised"})
final class If1Command implements Runnable {
    private final Terminal terminal;

    @Mixin
    private SourceFiles files = new SourceFiles();

    @Option(
            names = {"--optimised", "--optimized"},
            description = "The graph after optimisation, as far as the entry reaches.")
    private boolean optimised;

    @Mixin
    private ProgramOptions program = new ProgramOptions();

    If1Command(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Compilation compilation = SourceFiles.sisal(files.compile(program.settings()), "if1");
        terminal.result(If1Writer.write(optimised ? compilation.optimised() : compilation.module()));
    }
}
