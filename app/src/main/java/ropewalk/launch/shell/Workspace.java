package ropewalk.launch.shell;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.Consumer;
import ropewalk.export.Bundle;
import ropewalk.export.Words;

/** The folder of one run, in a {@link Shell}, with the log of what runs there. It goes when the shell is closed. */
public final class Workspace {
    private static final int KEPT_LINES = 200;
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private final Shell shell;
    private final String path;
    private final Consumer<String> listener;
    private final List<String> log = new ArrayList<>();
    private String unfinishedLine = "";
    private long pauseMillis;

    private Workspace(Shell shell, String path, Consumer<String> listener) {
        this.shell = shell;
        this.path = path;
        this.listener = listener;
    }

    /** A new folder. The listener is given each line of the log as it appears, but for errors, which end up in a report. */
    public static Workspace create(Shell shell, String parent, Consumer<String> listener) throws IOException {
        String name = "ropewalk-" + UUID.randomUUID().toString().substring(0, 13);
        String script = Words.join(List.of("create", parent.replaceFirst("^~(/|$)", ""), name));
        return new Workspace(shell, shell.demand("make a folder in " + parent, script), listener);
    }

    /** A folder that an earlier shell left, if it is still there. It is kept unless {@link #keep} says otherwise. */
    public static Optional<Workspace> enter(Shell shell, String path, Consumer<String> listener) throws IOException {
        return shell.request("enter " + Words.quote(path)).status() == 0
                ? Optional.of(new Workspace(shell, path, listener))
                : Optional.empty();
    }

    public Shell shell() {
        return shell;
    }

    public String path() {
        return path;
    }

    /** Whether the folder and its batch job outlast the shell. */
    public void keep(boolean keep) throws IOException {
        shell.request(keep ? "keep=yes" : "keep=");
    }

    /** Stops what runs and removes the folder now, which frees the shell for another. */
    public void finish() throws IOException {
        shell.demand("end the run", "finish");
    }

    public void stage(Bundle bundle) throws IOException {
        List<String> steps = new ArrayList<>();
        steps.add("mkdir -p . "
                + Words.join(bundle.files().keySet().stream()
                        .filter(name -> name.contains("/"))
                        .map(name -> name.substring(0, name.lastIndexOf('/')))
                        .distinct()
                        .toList()));
        bundle.files().forEach((name, text) -> {
            steps.add("printf %s " + Words.quote(text) + " >" + Words.quote(name));
            if (Bundle.isExecutable(text)) {
                steps.add("chmod +x " + Words.quote(name));
            }
        });
        shell.demand("write the program to " + path, String.join(" &&\n", steps));
    }

    /** Runs a command to its end, with its output in the log, and returns its exit status. */
    public int execute(List<String> command) throws IOException {
        log.clear();
        pauseMillis = 0;
        shell.request("begin " + Words.join(command));
        OptionalInt status;
        do {
            status = poll();
        } while (status.isEmpty());
        return status.getAsInt();
    }

    /** Pauses, reads what the log has gained, and gives the exit status of the command or batch job if it has one. */
    public OptionalInt poll() throws IOException {
        pauseMillis = Math.min(LONGEST_PAUSE_MILLIS, pauseMillis + 5);
        try {
            Thread.sleep(pauseMillis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        String[] reply = shell.demand("follow the run", "progress").split("\n", 2);
        if (!reply[0].matches("[0-9]{0,3}")) {
            throw new IOException("cannot follow the run on " + shell.host() + ": " + reply[0]);
        }
        String text = unfinishedLine + reply[1];
        int end = reply[0].isEmpty() ? text.lastIndexOf('\n') + 1 : text.length();
        unfinishedLine = text.substring(end);
        text.substring(0, end).lines().forEach(this::note);
        return reply[0].isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(reply[0]));
    }

    private void note(String line) {
        log.add(line);
        if (log.size() > KEPT_LINES) {
            log.remove(KEPT_LINES / 2);
        }
        if (!isError(line)) {
            listener.accept(line);
        }
    }

    public static boolean isError(String line) {
        return line.startsWith("error: ") || line.contains(": error: ");
    }

    /** The first and the last lines that the latest command printed. */
    public List<String> log() {
        return List.copyOf(log);
    }
}
