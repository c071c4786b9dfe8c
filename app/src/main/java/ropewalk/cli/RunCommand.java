package ropewalk.cli;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.cluster.ClusterRun;
import ropewalk.cluster.QueuedJob;
import ropewalk.launch.Execution;
import ropewalk.launch.RunReport;
import ropewalk.runtime.FibreWriter.Digits;

@Command(
        name = "run",
        description = "Run a program on several ranks. It reads and prints FIBRE.",
        footer = {
            "  ropewalk run jacobi.sis < jacobi.in",
            "  ropewalk run jacobi.sis --generate --param n=100 --np 7 --engine mpj",
            "  ropewalk run jacobi.sis --input jacobi.in --decompose '0 1' --stats stats.json",
            "  ropewalk run jacobi.sis --input jacobi.in --target c --cluster hpc"
        })
final class RunCommand implements Runnable {
    private final Terminal terminal;
    private final Places places;

    @Mixin
    private RunOptions options = new RunOptions();

    @Option(names = "--detach", description = "Leave the job in Slurm's queue, and print its name for 'ropewalk jobs'.")
    private boolean detach;

    RunCommand(Places places) {
        this.terminal = places.terminal();
        this.places = places;
    }

    @Override
    public void run() {
        PlannedRun run = options.plan(places);
        if (detach && !options.canBeLeft()) {
            throw Failure.wrongCall("--detach needs a --cluster with Slurm, and cannot go with --stats or --trace");
        }
        Execution execution = run.execution().apply(options.programOptions());
        Optional<ClusterRun> leaving =
                detach && execution instanceof ClusterRun remote ? Optional.of(remote) : Optional.empty();
        leaving.ifPresent(ClusterRun::leave);
        try (InputStream input = run.whole().isPresent()
                ? options.input().openPlain(terminal)
                : options.input().open(run.compilation(), terminal)) {
            RunReport report = execution.run(input, options.input().name(), Digits.SEVEN, terminal.out());
            Optional<QueuedJob> left = leaving.flatMap(ClusterRun::job);
            if (left.isPresent()) {
                terminal.err().println(report.message());
                terminal.result(left.get().name());
                return;
            }
            if (!report.succeeded()) {
                throw new Failure(Failure.FAULT, report.message());
            }
            options.writeRecord(run, report.measurements(), terminal);
        } catch (IOException e) {
            throw options.input().unreadable(e);
        }
    }
}
