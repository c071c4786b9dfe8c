package ropewalk.workbench.model;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import ropewalk.cluster.QueuedJob;

/** The Slurm jobs that were left on clusters. It connects only when it is asked to. */
public final class JobList {
    private final Workers workers;
    private final Places places;
    private final ObjectProperty<Map<QueuedJob, String>> states = new SimpleObjectProperty<>(Map.of());
    private final BooleanProperty working = new SimpleBooleanProperty();
    private final StringProperty failure = new SimpleStringProperty("");
    private Runnable cancelAsking = () -> {};

    public JobList(Session session) {
        workers = session.workers();
        places = session.places();
    }

    /** What Slurm last said of each job. */
    public ReadOnlyObjectProperty<Map<QueuedJob, String>> states() {
        return states;
    }

    public ReadOnlyBooleanProperty working() {
        return working;
    }

    public ReadOnlyStringProperty failure() {
        return failure;
    }

    public void askStates() {
        List<QueuedJob> jobs = places.stored().get().jobs();
        cancelAsking = work(() -> places.clusters().jobs().states(jobs), states::set);
    }

    /** Cancels a job and removes its folder, with any results. */
    public void cancel(QueuedJob job) {
        change(() -> places.clusters().jobs().stop(job));
    }

    /** Drops a job from the list, and leaves the cluster as it is. */
    public void forget(QueuedJob job) {
        change(() -> places.clusters().jobs().forget(job));
    }

    /** A job that is being cancelled still is. */
    public void close() {
        cancelAsking.run();
    }

    private void change(Disk.Writing action) {
        work(
                () -> {
                    action.run();
                    return true;
                },
                done -> {});
    }

    private <T> Runnable work(Callable<T> task, Consumer<T> then) {
        failure.set("");
        working.set(true);
        return workers.submit(
                task,
                result -> {
                    then.accept(result);
                    places.refresh(() -> working.set(false));
                },
                cause -> {
                    failure.set(Failures.describe(cause));
                    working.set(false);
                });
    }
}
