package ropewalk.workbench.model;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads and writes in the background, one job at a time, so that no job sees another's work half done. */
final class Disk {
    interface Writing {
        void run() throws IOException;
    }

    private final Workers workers;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private boolean busy;

    Disk(Workers workers) {
        this.workers = workers;
    }

    /** {@code prepare} reads the models, once the earlier jobs' outcomes have reached them, and gives the work to do. */
    <T> void queue(Supplier<Callable<T>> prepare, Consumer<T> onResult, Consumer<Throwable> onFailure) {
        waiting.add(() ->
                workers.submit(prepare.get(), result -> finish(onResult, result), cause -> finish(onFailure, cause)));
        if (!busy) {
            next();
        }
    }

    boolean isBusy() {
        return busy;
    }

    /** The next job is posted first, so that it need not wait while a dialog is open. */
    private <T> void finish(Consumer<T> action, T outcome) {
        workers.atHome(this::next);
        action.accept(outcome);
    }

    private void next() {
        busy = !waiting.isEmpty();
        if (busy) {
            waiting.remove().run();
        }
    }
}
