package ropewalk.workbench.model;

import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Stands in for the JavaFX thread: the test's own thread runs what is posted. */
final class HomeThread implements Executor {
    private final BlockingQueue<Runnable> posted = new LinkedBlockingQueue<>();

    @Override
    public void execute(Runnable task) {
        posted.add(task);
    }

    void runUntil(BooleanSupplier done) {
        try {
            while (!posted.isEmpty() || !done.getAsBoolean()) {
                Objects.requireNonNull(posted.poll(2, TimeUnit.MINUTES), "nothing more was posted")
                        .run();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
