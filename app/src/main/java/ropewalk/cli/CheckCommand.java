package ropewalk.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = "Report errors and warnings in a program. Prints nothing if there are none.",
        footer = {"  ropewalk check jacobi.sis", "  ropewalk check main.sis library.sis"})
final class CheckCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private SourceFiles files = new SourceFiles();

    @Mixin
    private PreprocessorOptions preprocessor = new PreprocessorOptions();

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        files.compile(preprocessor.settings())
                .check()
                .forEach(warning -> terminal.err().println(warning.render()));
    }
}
