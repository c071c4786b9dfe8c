package ropewalk.cluster;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import ropewalk.export.Words;
import ropewalk.launch.Execution;
import ropewalk.launch.RunReport;
import ropewalk.launch.shell.Connector;
import ropewalk.launch.shell.Shell;
import ropewalk.launch.shell.Workspace;

/** The Slurm jobs whose results have not been fetched. A job is noted here from the moment that it is submitted. */
public final class Jobs {
    private static final String GONE = "GONE: it was stopped, or its folder was removed";

    private final Path folder;
    private final Connector connector;

    Jobs(Path folder, Connector connector) {
        this.folder = folder;
        this.connector = connector;
    }

    /** Oldest first. This makes no connection. */
    public List<QueuedJob> list() throws IOException {
        List<QueuedJob> jobs = new ArrayList<>();
        for (String name : Toml.namesIn(folder)) {
            jobs.add(Toml.read(folder.resolve(name + ".toml"), QueuedJob::read));
        }
        jobs.sort(Comparator.comparing(QueuedJob::submitted));
        return jobs;
    }

    /** A line for each job, with one connection to each login node. One that cannot be reached is told as a state. */
    public Map<QueuedJob, String> states(List<QueuedJob> jobs) throws IOException {
        Map<QueuedJob, String> states = new HashMap<>();
        for (List<QueuedJob> group :
                jobs.stream().collect(Collectors.groupingBy(QueuedJob::login)).values()) {
            try (Shell shell = connect(group.get(0))) {
                for (QueuedJob job : group) {
                    states.put(job, stateOf(shell, job));
                }
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException e) {
                group.forEach(job -> states.putIfAbsent(job, "UNKNOWN: " + e.getMessage()));
            }
        }
        return states;
    }

    private static String stateOf(Shell shell, QueuedJob job) throws IOException {
        Optional<Workspace> workspace = enter(shell, job, line -> {});
        if (workspace.isEmpty()) {
            return GONE;
        }
        OptionalInt status = workspace.get().poll();
        if (status.isPresent()) {
            return status.getAsInt() == 0 ? "COMPLETED" : "FAILED";
        }
        String state = JobWatch.state(shell);
        return state.isEmpty() ? "ENDED without results" : state;
    }

    /** Waits for a job and fetches its results, whatever input it is given. Stopping it leaves the job as it is. */
    public Execution pickUp(QueuedJob job, Consumer<Progress> listener) {
        return (input, inputName, digits, output) -> {
            try (Shell shell = connect(job)) {
                Optional<Workspace> workspace = enter(shell, job, Progress.lines(listener));
                if (workspace.isEmpty()) {
                    return RunReport.aborted("job " + job.name() + " is " + GONE);
                }
                return follow(workspace.get(), job, () -> false, output, listener)
                        .orElseThrow();
            } catch (IOException e) {
                return RunReport.of(e);
            }
        };
    }

    /** Cancels a job if it has not ended, removes its folder and forgets it. */
    public void stop(QueuedJob job) throws IOException {
        try (Shell shell = connect(job)) {
            Optional<Workspace> workspace = enter(shell, job, line -> {});
            if (workspace.isPresent()) {
                workspace.get().keep(false);
                workspace.get().finish();
            }
            forget(job);
        }
    }

    /** Drops the note of a job, and leaves the cluster as it is. */
    public void forget(QueuedJob job) throws IOException {
        Files.deleteIfExists(fileOf(job));
    }

    void remember(QueuedJob job) throws IOException {
        Toml.write(fileOf(job), job.toml());
    }

    /** Follows a job to its end and clears it away; or gives nothing, and keeps it, as soon as it is to be left. */
    Optional<RunReport> follow(
            Workspace workspace,
            QueuedJob job,
            BooleanSupplier leaving,
            OutputStream output,
            Consumer<Progress> listener)
            throws IOException {
        Optional<RunReport> report = new JobWatch(workspace, job, listener).follow(leaving, output);
        workspace.keep(report.isEmpty());
        if (report.isPresent()) {
            workspace.finish();
            forget(job);
        }
        return report;
    }

    private Shell connect(QueuedJob job) throws IOException {
        return connector.open(job.login(), job.linkTimeout());
    }

    private static Optional<Workspace> enter(Shell shell, QueuedJob job, Consumer<String> log) throws IOException {
        shell.request("job=" + Words.quote(job.slurmId()));
        return Workspace.enter(shell, job.folder(), log);
    }

    private Path fileOf(QueuedJob job) {
        return folder.resolve(job.name() + ".toml");
    }
}
