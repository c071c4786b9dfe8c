package ropewalk.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ropewalk.compile.Settings;

@Command(
        name = "check",
        description = "Report errors in a program. Prints nothing if there are none.",
        footer = {"  ropewalk check jacobi.sis", "  ropewalk check main.sis library.sis"})
final class CheckCommand implements Runnable {
    @Mixin
    private SourceFiles files = new SourceFiles();

    @Override
    public void run() {
        files.compile(Settings.DEFAULT).module();
    }
}
