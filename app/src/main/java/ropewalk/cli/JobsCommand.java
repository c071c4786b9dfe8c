package ropewalk.cli;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import ropewalk.cluster.Clusters;
import ropewalk.cluster.Jobs;
import ropewalk.cluster.QueuedJob;
import ropewalk.launch.RunReport;
import ropewalk.runtime.FibreWriter.Digits;

@Command(
        name = "jobs",
        description = "List the Slurm jobs that were left on clusters, or pick one up.",
        footer = {"  ropewalk jobs", "  ropewalk jobs --fetch hpc-4711 > jacobi.out", "  ropewalk jobs --stop hpc-4711"
        })
final class JobsCommand implements Runnable {
    private final Terminal terminal;
    private final Jobs jobs;

    @Option(
            names = "--fetch",
            paramLabel = "JOB",
            description = "Wait for the job, print its results and clear it away.")
    private @Nullable String fetch;

    @Option(names = "--stop", paramLabel = "JOB", description = "Cancel the job and clear it away.")
    private @Nullable String stop;

    @Option(names = "--forget", paramLabel = "JOB", description = "Drop it from the list, without asking the cluster.")
    private @Nullable String forget;

    JobsCommand(Terminal terminal, Clusters clusters) {
        this.terminal = terminal;
        this.jobs = clusters.jobs();
    }

    @Override
    public void run() {
        if (Stream.of(fetch, stop, forget).filter(Objects::nonNull).count() > 1) {
            throw Failure.wrongCall("give only one of --fetch, --stop and --forget");
        }
        try {
            if (fetch != null) {
                RunReport report = jobs.pickUp(named(fetch), terminal::tell)
                        .run(InputStream.nullInputStream(), "", Digits.SEVEN, terminal.out());
                if (!report.succeeded()) {
                    throw new Failure(Failure.FAULT, report.message());
                }
            } else if (stop != null) {
                jobs.stop(named(stop));
            } else if (forget != null) {
                jobs.forget(named(forget));
            } else {
                List<QueuedJob> all = jobs.list();
                Map<QueuedJob, String> states = jobs.states(all);
                all.forEach(job -> terminal.result(
                        job.name() + "\t" + job.submitted() + "\t" + job.title() + "\t" + states.get(job)));
            }
        } catch (IOException e) {
            throw Failure.fault(String.valueOf(e.getMessage()));
        }
    }

    private QueuedJob named(String name) throws IOException {
        return jobs.list().stream()
                .filter(job -> job.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Failure.wrongCall("there is no job '" + name + "': see 'ropewalk jobs'"));
    }
}
