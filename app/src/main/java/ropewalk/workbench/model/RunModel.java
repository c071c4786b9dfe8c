package ropewalk.workbench.model;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import ropewalk.cluster.Jobs;
import ropewalk.cluster.Progress;
import ropewalk.cluster.QueuedJob;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;
import ropewalk.source.Diagnostic;
import ropewalk.trace.Timeline;
import ropewalk.viz.draw.Quantities;

/** Runs the program as it is in the editor, and keeps what the last run reported. */
public final class RunModel {
    /** The name under which the launcher reports a place in the input. */
    public static final String INPUT = "input";

    private static final String STOPPED = "The run was stopped.";
    private static final List<Progress.Stage> PICKING_UP =
            List.of(Progress.Stage.CONNECTING, Progress.Stage.QUEUED, Progress.Stage.RUNNING, Progress.Stage.FETCHING);

    /**
     * A run that finished.
     *
     * @param planned false for a job that was picked up, whose plan is not at hand
     * @param timeline present if the run was traced
     * @param timedOnly whether nothing but the time was measured, as for threads or a program with its own main
     */
    public record Result(
            RunRecord record,
            boolean planned,
            Optional<Traffic> predicted,
            Optional<Timeline> timeline,
            boolean timedOnly) {}

    /** How far a run on a cluster has come, with the latest news of it. */
    public record Journey(List<Progress.Stage> stages, Progress latest) {}

    private final Workers workers;
    private final Document document;
    private final PlanModel plan;
    private final Places places;
    private final ScalingModel scaling;
    private final RunInput input;
    private final OutputLog output;
    private final BooleanProperty traced = new SimpleBooleanProperty(true);
    private final BooleanProperty leavable = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<Journey>> journey = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanBinding busy;
    private final BooleanProperty running = new SimpleBooleanProperty();
    private final BooleanProperty outdated = new SimpleBooleanProperty();
    private final StringProperty status = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Result>> result = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Diagnostic>> fault = new SimpleObjectProperty<>(Optional.empty());

    private RunHandle handle = new RunHandle(false, false);
    private Runnable cancel = () -> {};

    RunModel(Workers workers, Document document, PlanModel plan, Places places) {
        this.workers = workers;
        this.document = document;
        this.plan = plan;
        this.places = places;
        scaling = new ScalingModel(workers, document, plan, places, running);
        busy = running.or(scaling.running());
        input = new RunInput(workers, document, plan, status::set);
        output = new OutputLog(workers);
        Stream.of(document.text(), document.input(), document.plan(), plan.ranks())
                .forEach(part -> part.subscribe(() -> {
                    outdated.set(true);
                    fault.set(Optional.empty());
                }));
        document.onOpen(() -> {

            // What a cluster took long to give is not thrown away for a look at another tab.
            if (handle.isRemote()) {
                outdated.set(true);
            } else {
                stopRun();
                reset("");
            }
        });
    }

    public ScalingModel scaling() {
        return scaling;
    }

    /** Whether the next run records a timeline. */
    public BooleanProperty traced() {
        return traced;
    }

    /** Whether a run or a scaling run is going. One would spoil the other's times, so there is never more than one. */
    public BooleanBinding busy() {
        return busy;
    }

    /** Whether the run is a Slurm job that can be left on its cluster. */
    public ReadOnlyBooleanProperty leavable() {
        return leavable;
    }

    public ReadOnlyObjectProperty<Optional<Journey>> journey() {
        return journey;
    }

    public ReadOnlyBooleanProperty running() {
        return running;
    }

    /** Whether the program, its input or its plan has changed since the last run began. */
    public ReadOnlyBooleanProperty outdated() {
        return outdated;
    }

    public ReadOnlyStringProperty status() {
        return status;
    }

    public OutputLog output() {
        return output;
    }

    public ReadOnlyObjectProperty<Optional<Result>> result() {
        return result;
    }

    public ReadOnlyObjectProperty<Optional<Diagnostic>> fault() {
        return fault;
    }

    public RunInput input() {
        return input;
    }

    public void start() {
        if (busy.get()) {
            return;
        }
        Route route = places.route();
        RunOrder order = new RunOrder(
                plan.current(),
                RunInput.of(document),
                route,
                traced.get(),
                plan.pictureSizes().get());
        String where = Quantities.count(plan.ranks().get(), route.target().sharesMemory() ? "thread" : "rank")
                + route.describe();
        RunHandle next = new RunHandle(route.isRemote(), route.isQueued());
        Consumer<String> sink = begin(next, "Running on " + where + "…");
        Consumer<Progress> listener = follow(next, route.stages(), sink);
        submit("Finished on " + where + ".", () -> order.carryOut(next, listener, sink));
    }

    /** Follows a job that was left on a cluster, and fetches its results. */
    public void pickUp(QueuedJob job) {
        if (busy.get()) {
            return;
        }
        Jobs jobs = places.clusters().jobs();
        RunHandle next = new RunHandle(true, true);
        Consumer<String> sink = begin(next, "Picking up job " + job.name() + "…");
        Consumer<Progress> listener = follow(next, PICKING_UP, sink);
        submit("Fetched job " + job.name() + ", " + job.title() + ".", () -> {
            try {
                RunRecord record = RunResults.recordOf(next.await(jobs.pickUp(job, listener), "", sink), List.of());
                return new Result(record, false, Optional.empty(), Optional.empty(), false);
            } finally {
                if (next.wasStopped()) {
                    jobs.stop(job);
                }
            }
        });
    }

    /** Stops the run or the scaling run. On a cluster it goes on until the hosts have been cleared. */
    public void stop() {
        scaling.stop();
        stopRun();
    }

    /** Ends the run as soon as its Slurm job is queued, and leaves the job to be picked up. */
    public void leave() {
        if (leavable.get()) {
            leavable.set(false);
            status.set("Leaving the job on the cluster…");
            handle.leave();
        }
    }

    /** Whether the run is on its way to leaving its job on the cluster. */
    public boolean isLeaving() {
        return running.get() && handle.wasLeft();
    }

    /** Runs an action once nothing is going, which may be now. */
    public void whenIdle(Runnable action) {
        if (!busy.get()) {
            action.run();
            return;
        }
        busy.addListener(new ChangeListener<Boolean>() {
            @Override
            public void changed(ObservableValue<? extends Boolean> property, Boolean before, Boolean now) {
                busy.removeListener(this);
                workers.atHome(action);
            }
        });
    }

    private void stopRun() {
        if (!running.get()) {
            return;
        }
        handle.stop();
        if (handle.isRemote()) {
            leavable.set(false);
            status.set("Stopping, and clearing up on the cluster…");
        } else {
            cancel.run();
            end(STOPPED);
        }
    }

    private Consumer<String> begin(RunHandle next, String words) {
        handle = next;
        reset(words);
        leavable.set(next.isQueued());
        running.set(true);
        return output.open();
    }

    private Consumer<Progress> follow(RunHandle followed, List<Progress.Stage> stages, Consumer<String> sink) {
        if (!stages.isEmpty()) {
            journey.set(Optional.of(new Journey(stages, new Progress(stages.get(0), ""))));
        }
        return progress -> {
            if (progress.stage() == Progress.Stage.OUTPUT) {
                sink.accept(progress.text() + "\n");
                return;
            }
            workers.atHome(() -> {
                if (followed.equals(handle) && running.get()) {
                    journey.set(Optional.of(new Journey(stages, progress)));
                }
            });
        };
    }

    private void submit(String success, Callable<Result> work) {
        cancel = workers.submit(
                work,
                finished -> {
                    result.set(Optional.of(finished));
                    end(success);
                },
                this::fail);
    }

    private void fail(Throwable failure) {
        if (handle.wasStopped() && (handle.hasJob() || failure instanceof IOException)) {
            end("The job could not be cancelled, and may still be on the cluster.");
        } else if (handle.wasStopped()) {
            end(STOPPED);
        } else if (handle.wasLeft()) {
            end("The job was left on the cluster.");
        } else {
            Diagnostic cause = Failures.diagnose(failure).get(0);
            output.open().accept(cause.render() + "\n");
            fault.set(Optional.of(cause));
            end("The run failed.");
        }
    }

    private void end(String words) {
        output.flush();
        status.set(words);
        journey.set(Optional.empty());
        leavable.set(false);
        if (handle.isQueued()) {
            places.refresh(() -> {});
        }
        running.set(false);
    }

    private void reset(String words) {
        output.clear();
        result.set(Optional.empty());
        fault.set(Optional.empty());
        outdated.set(false);
        status.set(words);
    }
}
