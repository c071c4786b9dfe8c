package ropewalk.launch.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import ropewalk.export.Words;

/**
 * One bash, which runs session.sh and takes one request at a time. A whole run goes through one, so the user is asked
 * for a second factor once. An interrupt ends any call with {@link InterruptedIOException}; only closing may follow.
 */
public final class Shell implements AutoCloseable {
    /** The shell has ended, or never began. */
    public static final class Lost extends IOException {
        Lost(String message) {
            super(message);
        }
    }

    /** What a request printed, on standard output and standard error. */
    public record Reply(int status, String text) {}

    private static final int SECONDS_TO_END = 90;
    private static final int KEPT_ERROR_BYTES = 4000;

    private final Process process;
    private final String host;
    private final String token = UUID.randomUUID().toString();
    private final InputStream replies;
    private final FutureTask<String> errors;
    private volatile boolean connected;
    private volatile boolean closed;

    private Shell(Process process, String host) {
        this.process = process;
        this.host = host;
        this.replies = process.getInputStream();
        this.errors = inBackground(() -> {
            String start = new String(process.getErrorStream().readNBytes(KEPT_ERROR_BYTES), UTF_8);
            process.getErrorStream().transferTo(OutputStream.nullOutputStream());
            return start.strip().replace("\r", "");
        });
    }

    static Shell open(ProcessBuilder builder, String host, int patience) throws IOException {
        Shell shell;
        try {
            shell = new Shell(builder.start(), host);
        } catch (IOException e) {
            throw new Lost(builder.command().get(0) + " is not installed on this computer, or not on its PATH");
        }
        try (InputStream script = Objects.requireNonNull(Shell.class.getResourceAsStream("session.sh"))) {
            String text = new String(script.readAllBytes(), UTF_8).replace("\r", "");
            shell.exchange(text + "serve " + shell.token + " " + patience + "\n", shell::reply);
            shell.connected = true;
            return shell;
        } finally {
            if (!shell.connected) {
                shell.kill();
            }
        }
    }

    /** What messages call the far end. */
    public String host() {
        return host;
    }

    /** Runs a short script in the session's own shell. */
    public Reply request(String script) throws IOException {
        if (script.indexOf('\0') >= 0) {
            throw new IOException("a NUL character cannot be sent to a shell");
        }
        return exchange(script + "\0", this::reply);
    }

    /** Runs a script that must succeed, and returns what it printed. The purpose follows "cannot" in a message. */
    public String demand(String purpose, String script) throws IOException {
        return checked(purpose, request(script));
    }

    public void upload(Path file, String name) throws IOException {
        long size = Files.size(file);
        try (InputStream content = Files.newInputStream(file)) {
            // What cannot be stored must still be read, or it would be taken for a request.
            String script = "printf '\\n%s 0\\n' $token; head -c " + size + " <&3 | { cat >" + Words.quote(name)
                    + " || { cat >/dev/null; false; }; }\0";
            checked("send " + file.getFileName(), exchange(script, () -> {
                reply();
                for (long left = size; left > 0; ) {
                    byte[] piece = piece(content, left);
                    send(piece);
                    left -= piece.length;
                }
                return reply();
            }));
        }
    }

    public void download(String name, OutputStream output) throws IOException {
        String file = Words.quote(name);
        long size = Long.parseLong(demand("read " + name, "wc -c <" + file).strip());
        checked("read " + name, exchange("cat <" + file + "\0", () -> {
            for (long left = size; left > 0; ) {
                byte[] piece = piece(replies, left);
                output.write(piece);
                left -= piece.length;
            }
            output.flush();
            return reply();
        }));
    }

    private byte[] piece(InputStream source, long left) throws IOException {
        byte[] piece = source.readNBytes((int) Math.min(left, 1 << 16));
        if (piece.length == 0 || closed) {
            throw new EOFException();
        }
        return piece;
    }

    private String checked(String purpose, Reply reply) throws IOException {
        if (reply.status() != 0) {
            throw new IOException("cannot " + purpose + " on " + host + ": "
                    + reply.text().strip().replaceAll("(?m)^\\w+: line \\d+: ", ""));
        }
        return reply.text();
    }

    /** Reading a pipe cannot be interrupted, so another thread does it. */
    private Reply exchange(String request, Callable<Reply> rest) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
        }
        try {
            return inBackground(() -> {
                        send(request.getBytes(UTF_8));
                        return rest.call();
                    })
                    .get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof EOFException) {
                throw lost();
            }
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }

    private void send(byte[] bytes) throws EOFException {
        try {
            process.getOutputStream().write(bytes);
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new EOFException(e.getMessage());
        }
    }

    private Reply reply() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        while (true) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int code = replies.read(); code != '\n'; code = replies.read()) {
                if (code < 0) {
                    throw new EOFException();
                }
                line.write(code);
            }
            String last = line.toString(UTF_8);
            if (last.startsWith(token + " ")) {
                return new Reply(
                        Integer.parseInt(last.substring(token.length() + 1)),
                        new String(text.toByteArray(), 0, Math.max(0, text.size() - 1), UTF_8));
            }
            line.writeTo(text);
            text.write('\n');
        }
    }

    private Lost lost() {
        String said = "";
        try {
            said = errors.get(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            // A shared connection of ssh's holds the pipe open, and has nothing to add.
        }
        return new Lost((connected ? "the link to " + host + " was lost" : "cannot reach " + host)
                + (said.isEmpty() ? "" : ": " + said));
    }

    /** Ends the session, and waits, even when interrupted, until it has stopped what it started. */
    @Override
    public void close() {
        closed = true;
        unattended(() -> {
            process.getOutputStream().close();
            return replies.transferTo(OutputStream.nullOutputStream());
        });
        process.onExit()
                .completeOnTimeout(process, SECONDS_TO_END, TimeUnit.SECONDS)
                .join();
        kill();
    }

    /** Whether the session, now closed, confirmed that it had left no folder and no job. */
    public boolean clearedUp() {
        return !process.isAlive() && process.exitValue() == 0;
    }

    private void kill() {
        process.descendants().forEach(ProcessHandle::destroy);
        process.toHandle().destroyForcibly();
    }

    private static <T> FutureTask<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        start(task);
        return task;
    }

    /** For work whose failure means only that the other end has gone. */
    static void unattended(Callable<?> work) {
        start(new FutureTask<>(work));
    }

    private static void start(Runnable work) {
        Thread thread = new Thread(work, "shell");
        thread.setDaemon(true);
        thread.start();
    }
}
