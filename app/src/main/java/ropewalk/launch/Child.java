package ropewalk.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** Runs a program of this computer to its end. An interrupt, or the end of this JVM, kills it with all its descendants. */
final class Child {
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
            Future<Long> unused = inBackground(() -> {
                try (OutputStream pipe = process.getOutputStream()) {
                    return input.transferTo(pipe);
                }
            });
            Future<Long> errors = inBackground(() -> {
                try {
                    process.errorReader(StandardCharsets.UTF_8).lines().forEach(log);
                    return 0L;
                } catch (RuntimeException | OutOfMemoryError e) {
                    // It would wait for ever for a reader.
                    kill(process);
                    throw e;
                }
            });
            inBackground(() -> process.getInputStream().transferTo(output)).get();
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

    private static Future<Long> inBackground(Callable<Long> work) {
        FutureTask<Long> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "pipe");
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
