package ropewalk.workbench.model;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import ropewalk.cluster.ClusterRun;
import ropewalk.launch.Execution;
import ropewalk.launch.Run;
import ropewalk.launch.RunReport;

/** One run, which the home thread may stop or leave at any moment, even before a worker has started it. */
final class RunHandle {
    private final boolean remote;
    private final boolean queued;
    private @Nullable Execution execution;
    private @Nullable Run run;
    private boolean stopped;
    private boolean left;

    /** {@code queued} if it is a Slurm job, which can be left. */
    RunHandle(boolean remote, boolean queued) {
        this.remote = remote;
        this.queued = queued;
    }

    boolean isRemote() {
        return remote;
    }

    boolean isQueued() {
        return queued;
    }

    /** Returns once nothing of the run is going. */
    RunReport await(Execution prepared, String input, Consumer<String> output)
            throws InterruptedException, ExecutionException {
        Run started = start(prepared, input, output);
        try {
            return started.report().get();
        } catch (InterruptedException e) {
            started.stop();
            throw e;
        }
    }

    private synchronized Run start(Execution prepared, String input, Consumer<String> output) {
        if (stopped || (left && !(prepared instanceof ClusterRun))) {
            throw new CancellationException("the run was stopped");
        }
        execution = prepared;
        if (left && prepared instanceof ClusterRun submitted) {
            submitted.leave();
        }
        run = prepared.start(input, output);
        return run;
    }

    synchronized void stop() {
        // A second interrupt would cut the clearing up short.
        if (!stopped && run != null) {
            run.stop();
        }
        stopped = true;
    }

    /** A job that was picked up stays on the cluster when the run that follows it stops. */
    synchronized void leave() {
        if (execution instanceof ClusterRun submitted) {
            submitted.leave();
        } else if (!left && run != null) {
            run.stop();
        }
        left = true;
    }

    synchronized boolean wasStopped() {
        return stopped;
    }

    /** Whether the user has left it and its job is still on the cluster. */
    synchronized boolean wasLeft() {
        return left
                && !stopped
                && !(execution instanceof ClusterRun submitted
                        && submitted.job().isEmpty());
    }

    /** Whether a job that this run submitted may still be on the cluster. */
    synchronized boolean hasJob() {
        return execution instanceof ClusterRun submitted && submitted.job().isPresent();
    }
}
