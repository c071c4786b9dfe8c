package ropewalk.runtime;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Threads for code that recurses as deep as the user's program or data. A stack takes memory only as it is used. */
public final class DeepStack {
    /** 5 KiB for each of 100,000 calls. */
    static final long BYTES = 512L << 20;

    private DeepStack() {}

    static Thread thread(ThreadGroup group, String name, long bytes, Runnable work) {
        Thread thread = new Thread(group, work, name, bytes);
        thread.setDaemon(true);
        return thread;
    }

    /**
     * Does the work on a deep stack, and waits for it. An interrupt is passed on.
     *
     * @throws IllegalStateException around a checked exception; others are thrown as they are
     */
    public static <T> T call(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        thread(Thread.currentThread().getThreadGroup(), "deep stack", BYTES, task)
                .start();
        try {
            return task.get();
        } catch (InterruptedException e) {
            task.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        }
    }
}
