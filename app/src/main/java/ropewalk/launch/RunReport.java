package ropewalk.launch;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Outcome.Ending;

/**
 * How a run ended, apart from its output.
 *
 * @param message what went wrong, ready to show; empty if the run finished
 * @param measurements the ranks' raw measurements; empty unless the run finished
 */
public record RunReport(Ending ending, String message, String measurements) {
    static final RunReport STOPPED = aborted("the run was stopped");

    static RunReport of(Outcome outcome) {
        return new RunReport(outcome.ending(), outcome.message(), outcome.measurements());
    }

    /** A failure whose message is for the user, or an interrupt. */
    public static RunReport of(IOException failure) {
        if (failure instanceof InterruptedIOException) {
            return STOPPED;
        }
        // These name the file and no cause.
        boolean terse = failure instanceof NoSuchFileException || failure instanceof AccessDeniedException;
        return aborted((terse ? "cannot open " : "") + failure.getMessage());
    }

    public static RunReport aborted(String cause) {
        return new RunReport(Ending.ABORTED, "error: " + cause, "");
    }

    public boolean succeeded() {
        return ending == Ending.FINISHED;
    }

    void writeTo(DataOutputStream output) throws IOException {
        byte[] text = (succeeded() ? measurements : message).getBytes(StandardCharsets.UTF_8);
        output.writeUTF(ending.name());
        output.writeInt(text.length);
        output.write(text);
        output.flush();
    }

    static RunReport readFrom(DataInputStream input) throws IOException {
        Ending ending = Ending.valueOf(input.readUTF());
        String text = new String(input.readNBytes(input.readInt()), StandardCharsets.UTF_8);
        return ending == Ending.FINISHED ? new RunReport(ending, "", text) : new RunReport(ending, text, "");
    }
}
