package ropewalk.workbench.model;

import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Background threads, and the way back to the one thread on which the models live. */
public final class Workers implements AutoCloseable {
    /** The stages recurse over programs, which may be deeply nested. */
    private static final long STACK_BYTES = 256L << 20;

    private final Executor home;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final ExecutorService pool = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(null, task, "workbench-worker", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    public Workers(Executor home) {
        this.home = home;
    }

    /**
     * Does work in the background and hands its result or failure to the home thread.
     *
     * @return an action, for the home thread, that interrupts the work and drops its outcome
     */
    public <T> Runnable submit(Callable<T> work, Consumer<T> onResult, Consumer<Throwable> onFailure) {
        AtomicBoolean cancelled = new AtomicBoolean();
        Consumer<Runnable> deliver = outcome -> atHome(() -> {
            if (!cancelled.get()) {
                outcome.run();
            }
        });
        Runnable attempt = () -> {
            try {
                T result = work.call();
                deliver.accept(() -> onResult.accept(result));
            } catch (Exception | Error e) {
                deliver.accept(() -> onFailure.accept(e));
            }
        };
        FutureTask<?> task = new FutureTask<>(attempt, null);
        pool.execute(counted(task));
        return () -> {
            cancelled.set(true);
            task.cancel(true);
        };
    }

    public void atHome(Runnable action) {
        if (!pool.isShutdown()) {
            home.execute(counted(() -> {
                if (!pool.isShutdown()) {
                    action.run();
                }
            }));
        }
    }

    /** Whether all work has ended, even that which was interrupted, and the home thread has had every outcome. */
    public boolean isIdle() {
        return unfinished.get() == 0;
    }

    private Runnable counted(Runnable work) {
        unfinished.incrementAndGet();
        return () -> {
            try {
                work.run();
            } finally {
                unfinished.decrementAndGet();
            }
        };
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
