package ropewalk.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import ropewalk.cluster.Progress.Stage;
import ropewalk.export.Nodes;
import ropewalk.export.Words;
import ropewalk.launch.Execution;
import ropewalk.launch.ExportedRun;
import ropewalk.launch.NpyFiles;
import ropewalk.launch.RunReport;
import ropewalk.launch.shell.Shell;
import ropewalk.launch.shell.Workspace;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Outcome.Ending;
import ropewalk.source.Prose;

/** One run on a cluster: it stages, builds, submits or starts, follows, fetches, and clears up. It runs only once. */
public final class ClusterRun implements Execution {
    private final Clusters clusters;
    private final Profile profile;
    private final Submission submission;
    private final Consumer<Progress> listener;
    private final List<Path> npyOutputs = new ArrayList<>();
    private volatile boolean leaving;
    private volatile @Nullable QueuedJob job;

    ClusterRun(Clusters clusters, Profile profile, Submission submission, Consumer<Progress> listener) {
        this.clusters = clusters;
        this.profile = profile;
        this.submission = submission;
        this.listener = listener;
    }

    /** Makes a Slurm run end as soon as its job is queued, and leave the job there. It does nothing to other runs. */
    public void leave() {
        leaving = true;
    }

    /** The Slurm job while it is on the cluster. Once the run has ended, that is one to pick up later. */
    public Optional<QueuedJob> job() {
        return Optional.ofNullable(job);
    }

    @Override
    public RunReport run(InputStream input, String inputName, Digits digits, OutputStream output) {
        return ExportedRun.withInput(input, file -> {
            Shell shell = clusters.connect(profile, listener);
            try (shell) {
                return perform(shell, file, inputName, digits, output);
            } catch (IOException e) {
                return afterFailure(shell, e);
            }
        });
    }

    /** The shell has been closed, which cancels a job unless the link was lost or its results are waiting. */
    private RunReport afterFailure(Shell shell, IOException failure) throws IOException {
        QueuedJob queued = job;
        if (queued == null) {
            return RunReport.of(failure);
        }
        if (shell.clearedUp()) {
            clusters.jobs().forget(queued);
            job = null;
            return RunReport.of(failure);
        }
        return new RunReport(
                Ending.ABORTED,
                RunReport.of(failure).message() + "\nJob " + queued.name()
                        + " may still be on the cluster: pick it up with " + fetchCommand(queued),
                "");
    }

    RunReport perform(Shell shell, Path input, String inputName, Digits digits, OutputStream output)
            throws IOException {
        Workspace workspace = Workspace.create(shell, profile.scratch(), Progress.lines(listener));
        tell(Stage.STAGING, "copying the program to " + workspace.path());
        workspace.stage(submission.project());
        List<String> options = ExportedRun.send(
                workspace,
                input,
                digits,
                NpyFiles.renamed(submission.options(), (file, written) -> stage(shell, file, written)));
        ExportedRun run = new ExportedRun(submission.ranks(), inputName);

        tell(Stage.BUILDING, "building on " + shell.host());
        int status = workspace.execute(List.of("./run.sh", "--build"));
        if (status == 0 && profile.site().nodes() instanceof Nodes.Slurm) {
            return submit(workspace, run, options, output);
        } else if (status == 0) {
            tell(Stage.RUNNING, "running on " + Prose.count(run.ranks(), "rank"));
            options.addAll(0, List.of("./run.sh", Integer.toString(run.ranks())));
            status = workspace.execute(options);
        }
        return Results.fetch(workspace, run, status, npyOutputs, output, listener);
    }

    private String stage(Shell shell, Path file, boolean written) throws IOException {
        if (profile.site().nodes() instanceof Nodes.Hosts hosts
                && !hosts.shared()
                && hosts.entries().size() > 1) {
            throw new IOException("every rank opens a .npy file, so the hosts of " + profile.name()
                    + " would need a shared file system. Use FIBRE there.");
        }
        if (written) {
            npyOutputs.add(file.toAbsolutePath());
            return Results.npyName(npyOutputs.size() - 1);
        }
        String name = UUID.randomUUID().toString().substring(0, 8) + "-"
                + String.valueOf(file.getFileName()).replace('@', '_');
        shell.upload(file, name);
        return name;
    }

    private RunReport submit(Workspace workspace, ExportedRun run, List<String> options, OutputStream output)
            throws IOException {
        String id = workspace.shell().demand("submit the job", "submit " + Words.join(options));
        if (!id.matches("[0-9]+(;[\\w.-]+)?")) {
            throw new IOException("sbatch gave no job number, but '" + id + "'");
        }
        QueuedJob queued = new QueuedJob(
                profile.name(),
                id,
                submission.title(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                profile.destination(),
                profile.site().linkTimeout(),
                workspace.path(),
                run,
                List.copyOf(npyOutputs));
        clusters.jobs().remember(queued);
        job = queued;
        tell(Stage.QUEUED, "submitted job " + queued.name());
        Optional<RunReport> report = clusters.jobs().follow(workspace, queued, () -> leaving, output, listener);
        if (report.isPresent()) {
            job = null;
        }
        return report.orElse(new RunReport(
                Ending.ABORTED,
                "job " + queued.name() + " was left on the cluster: pick it up with " + fetchCommand(queued),
                ""));
    }

    private static String fetchCommand(QueuedJob queued) {
        return "ropewalk jobs --fetch " + Words.quote(queued.name());
    }

    private void tell(Stage stage, String text) {
        listener.accept(new Progress(stage, text));
    }
}
