package ropewalk.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** Runs a program of this computer to its end. An interrupt, or the end of this JVM, kills it with all its descendants. */
final class Child {
    private static final int SIGNALLED = 128;

    private Child() {}

    /** Gives the exit status. The log takes each line of standard error. */
    static int run(ProcessBuilder builder, InputStream input, OutputStream output, Consumer<String> log)
            throws IOException {
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new IOException(
                    "cannot start " + builder.command().get(0) + ": is it installed? 'ropewalk doctor' tells", e);
        }
        Thread killer = new Thread(() -> kill(process));
        Runtime.getRuntime().addShutdownHook(killer);
        try {
            // A program may end without reading its input, so nothing waits for this one.
            Future<Long> unused = inBackground("run input", () -> {
                try (OutputStream pipe = process.getOutputStream()) {
                    return input.transferTo(pipe);
                }
            });
            Future<Long> errors = inBackground("run errors", () -> {
                try {
                    process.errorReader(StandardCharsets.UTF_8).lines().forEach(log);
                    return 0L;
                } catch (RuntimeException | OutOfMemoryError e) {
                    // It would wait for ever for a reader.
                    kill(process);
                    throw e;
                }
            });
            inBackground("run output", () -> process.getInputStream().transferTo(output))
                    .get();
            errors.get();
            return process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            String reason = cause instanceof OutOfMemoryError ? "it does not fit in memory" : cause.getMessage();
            throw new IOException("cannot pass on the program's output: " + reason, e);
        } finally {
            kill(process);
            Runtime.getRuntime().removeShutdownHook(killer);
        }
    }

    private static void kill(Process process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    static <T> Future<T> inBackground(String name, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    /** The signal that killed a process, as its exit status tells it. */
    static Optional<Integer> signalIn(int status) {
        return Optional.of(status - SIGNALLED).filter(signal -> signal > 0 && signal < 32);
    }
}
