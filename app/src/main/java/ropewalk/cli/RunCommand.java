package ropewalk.cli;

import java.io.IOException;
import java.io.InputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ropewalk.compile.Compilation;
import ropewalk.launch.Launcher;
import ropewalk.launch.RunReport;
import ropewalk.runtime.FibreWriter.Digits;

@Command(
        name = "run",
        description = "Run a program on several ranks. It reads and prints FIBRE.",
        footer = {
            "  ropewalk run jacobi.sis < jacobi.in",
            "  ropewalk run jacobi.sis --generate --param n=100 --np 7 --engine mpj",
            "  ropewalk run jacobi.sis --input jacobi.in --decompose '0 1' --stats stats.json"
        })
final class RunCommand implements Runnable {
    private final Terminal terminal;
    private final Launcher launcher;

    @Mixin
    private RunOptions options = new RunOptions();

    RunCommand(Terminal terminal, Launcher launcher) {
        this.terminal = terminal;
        this.launcher = launcher;
    }

    @Override
    public void run() {
        Compilation compilation = options.compile(terminal);
        try (InputStream input = options.input().open(compilation, terminal)) {
            RunReport report = launcher.run(
                    options.job(compilation), input, options.input().name(), Digits.SEVEN, terminal.out());
            if (!report.succeeded()) {
                throw new Failure(Failure.FAULT, report.message());
            }
            options.writeRecord(compilation, report.measurements(), terminal);
        } catch (IOException e) {
            throw options.input().unreadable(e);
        }
    }
}
