package ropewalk.launch;

import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** A job that runs in the background. */
public final class Run {
    private final CompletableFuture<RunReport> report = new CompletableFuture<>();
    private final Thread thread;
    private volatile boolean stopped;

    private Run(Consumer<String> output, Function<OutputStream, RunReport> work) {
        OutputStream pipe = new OutputStream() {
            @Override
            public void write(int code) {
                write(new byte[] {(byte) code}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                if (!stopped) {
                    output.accept(new String(bytes, offset, length, StandardCharsets.US_ASCII));
                }
            }
        };
        thread = new Thread(
                () -> {
                    RunReport ended = work.apply(pipe);
                    report.complete(stopped ? RunReport.STOPPED : ended);
                },
                "run");
        thread.setDaemon(true);
    }

    static Run start(Consumer<String> output, Function<OutputStream, RunReport> work) {
        Run run = new Run(output, work);
        run.thread.start();
        return run;
    }

    /** Completes, on a background thread and never exceptionally, after the last output and once the child is gone. */
    public CompletableFuture<RunReport> report() {
        return report;
    }

    /** Kills the program, without waiting. */
    public void stop() {
        stopped = true;
        thread.interrupt();
    }
}
