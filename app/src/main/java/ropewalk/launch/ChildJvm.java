package ropewalk.launch;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.export.JvmOptions;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.SpmdProgram;
import ropewalk.verify.Javac;

/** One run in a JVM of its own, which can be stopped whatever the program is doing. */
final class ChildJvm {
    private static final int KEPT_ERROR_BYTES = 2000;

    private final Process process;
    private volatile @Nullable IOException unreadable;

    ChildJvm(Job job, List<Path> classPath, @Nullable Mpj mpj, String inputName, Digits digits) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JvmOptions.ALL);
        command.add("-cp");
        command.add(
                Stream.concat(Stream.of(ChildMain.class, SpmdProgram.class).map(Javac::locationOf), classPath.stream())
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator)));
        command.addAll(List.of(
                ChildMain.class.getName(),
                Long.toString(ProcessHandle.current().pid()),
                job.program().className(),
                job.engine().name(),
                Integer.toString(job.ranks()),
                digits.name(),
                inputName));
        command.addAll(job.options());
        ProcessBuilder builder = new ProcessBuilder(command);
        if (mpj != null) {
            builder.environment().put("MPJ_HOME", mpj.home().toString());
        }
        process = builder.start();
    }

    /** Feeds the child, copies its results, and waits. However this ends, an interrupt included, the child is gone. */
    RunReport await(InputStream input, OutputStream output) throws IOException {
        Future<Boolean> feeding = Child.inBackground("run input", () -> feed(input));
        try {
            Future<String> errors = Child.inBackground("run errors", this::errors);
            return Child.inBackground("run output", () -> collect(output, errors))
                    .get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return RunReport.STOPPED;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } finally {
            kill();
            feeding.cancel(false);
        }
    }

    private boolean feed(InputStream input) throws IOException {
        // If a write fails, the child has stopped reading, and its report says why.
        try (OutputStream pipe = process.getOutputStream()) {
            byte[] buffer = new byte[1 << 16];
            for (int count = read(input, buffer); count >= 0; count = read(input, buffer)) {
                pipe.write(buffer, 0, count);
                pipe.flush();
            }
        }
        return true;
    }

    /** The child must not take input that broke off for the whole of it. */
    private int read(InputStream input, byte[] buffer) {
        try {
            return input.read(buffer);
        } catch (IOException e) {
            unreadable = e;
            kill();
            return -1;
        }
    }

    private void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    private String errors() throws IOException {
        try (InputStream errors = process.getErrorStream()) {
            String start = new String(errors.readNBytes(KEPT_ERROR_BYTES), Charset.defaultCharset());
            errors.transferTo(OutputStream.nullOutputStream());
            return start.lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                    .map(line -> "\n" + line)
                    .collect(Collectors.joining());
        }
    }

    private RunReport collect(OutputStream output, Future<String> errors)
            throws IOException, InterruptedException, ExecutionException {
        try (DataInputStream pipe = new DataInputStream(process.getInputStream())) {
            RunReport report = RunReport.readFrom(pipe);
            pipe.transferTo(output);
            output.flush();
            return process.waitFor() == 0 || !report.succeeded() ? report : died(errors);
        } catch (EOFException e) {
            return died(errors);
        }
    }

    private RunReport died(Future<String> errors) throws InterruptedException, ExecutionException {
        IOException failure = unreadable;
        return RunReport.aborted(
                failure != null
                        ? "cannot read the input: " + failure.getMessage()
                        : "the program's JVM ended unexpectedly, with status " + process.waitFor() + errors.get());
    }
}
