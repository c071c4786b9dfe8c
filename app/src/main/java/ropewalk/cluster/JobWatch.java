package ropewalk.cluster;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ropewalk.launch.RunReport;
import ropewalk.launch.shell.Shell;
import ropewalk.launch.shell.Workspace;

/** Follows one Slurm job in its workspace. */
final class JobWatch {
    /** A site's controller should not be asked more often than this about a job that has waited a while. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    /** A network file system may show the job's last file late. */
    private static final Duration GRACE = Duration.ofSeconds(20);

    private static final Pattern CUT_SHORT =
            Pattern.compile("(CANCELLED|TIMEOUT|NODE_FAIL|BOOT_FAIL|DEADLINE|OUT_OF_MEMORY|PREEMPTED|REVOKED)\\b.*");
    private static final Pattern OVER = Pattern.compile("|(COMPLETED|FAILED)\\b.*");

    private final Workspace workspace;
    private final QueuedJob job;
    private final Consumer<Progress> listener;
    private String state = "?";

    JobWatch(Workspace workspace, QueuedJob job, Consumer<Progress> listener) {
        this.workspace = workspace;
        this.job = job;
        this.listener = listener;
    }

    /** Slurm's state with its reason, such as {@code PENDING (Resources)}; empty if Slurm has forgotten the job. */
    static String state(Shell shell) throws IOException {
        String[] words =
                shell.demand("ask Slurm about the job", "state").strip().split(" ", 2);
        return words.length < 2 || words[1].equals("None") ? words[0] : words[0] + " (" + words[1] + ")";
    }

    /** Waits for the job and fetches its results; or gives nothing, as soon as the job is to be left. */
    Optional<RunReport> follow(BooleanSupplier leaving, OutputStream output) throws IOException {
        long start = System.nanoTime();
        long nextQuery = start;
        long lastAlive = start;
        while (!leaving.getAsBoolean()) {
            OptionalInt status = workspace.poll();
            long now = System.nanoTime();
            if (status.isPresent() && status.getAsInt() == 0) {
                return Optional.of(fetch(0, output));
            }
            if (status.isPresent() || now - nextQuery >= 0) {
                query();
                nextQuery = now + Math.min(LONGEST_PAUSE.toNanos(), TimeUnit.SECONDS.toNanos(1) + (now - start) / 5);
            }
            if (CUT_SHORT.matcher(state).matches()) {
                return Optional.of(endedBySlurm());
            } else if (status.isPresent()) {
                // Slurm's own verdict may still be on its way, but the log has it.
                boolean cancelled =
                        workspace.log().stream().anyMatch(line -> line.matches(".*\\*\\*\\* JOB .* CANCELLED .*"));
                return Optional.of(cancelled ? endedBySlurm() : fetch(status.getAsInt(), output));
            } else if (!OVER.matcher(state).matches()) {
                lastAlive = now;
            } else if (now - lastAlive > GRACE.toNanos()) {
                return Optional.of(endedBySlurm());
            }
        }
        return Optional.empty();
    }

    private void query() throws IOException {
        String before = state;
        try {
            state = state(workspace.shell());
        } catch (Shell.Lost | InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            // A busy controller is no reason to give up the job.
            listener.accept(new Progress(Progress.Stage.OUTPUT, String.valueOf(e.getMessage())));
        }
        if (!state.equals(before) && !state.isEmpty()) {
            Progress.Stage stage = state.startsWith("PENDING") ? Progress.Stage.QUEUED : Progress.Stage.RUNNING;
            listener.accept(new Progress(stage, "job " + job.name() + " is " + state));
        }
    }

    /** Results that cannot be fetched now are kept for another try. */
    private RunReport fetch(int status, OutputStream output) throws IOException {
        workspace.keep(true);
        return Results.fetch(workspace, job.run(), status, job.npyOutputs(), output, listener);
    }

    private RunReport endedBySlurm() {
        String how = CUT_SHORT.matcher(state).matches() || state.startsWith("FAILED") ? ", in the state " + state : "";
        return RunReport.aborted("Slurm ended job " + job.name() + " before it had finished" + how
                + workspace.log().stream()
                        .filter(Workspace::isError)
                        .limit(5)
                        .map(line -> "\n  " + line)
                        .collect(Collectors.joining()));
    }
}
