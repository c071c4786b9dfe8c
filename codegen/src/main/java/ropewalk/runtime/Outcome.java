package ropewalk.runtime;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import ropewalk.runtime.FibreWriter.Digits;

/**
 * How a run ended. A run that failed has a message and nothing else.
 *
 * @param message empty if the run finished
 * @param measurements what the ranks measured, as rank 0 gathered it
 */
public record Outcome(Ending ending, String message, List<Object> results, List<FibreType> types, String measurements) {
    public enum Ending {
        FINISHED,
        /** The input does not fit the program's parameters. */
        BAD_INPUT,
        /** The program did what SISAL forbids, such as dividing an integer by zero. */
        FAULT,
        /** The run was stopped, or ran out of memory or stack, or met a fault of Ropewalk's own. */
        ABORTED
    }

    public static Outcome finished(List<Object> results, List<FibreType> types, String measurements) {
        return new Outcome(Ending.FINISHED, "", results, types, measurements);
    }

    /** A finished run, from the results that it printed. */
    public static Outcome read(InputStream printed, List<FibreType> types, String measurements) {
        List<FibreType.Part> parts =
                types.stream().map(type -> new FibreType.Part("result", type)).toList();
        Object[] results = DeepStack.call(() -> FibreReader.read(printed, "output", parts, new Heap()));
        return finished(List.of(results), types, measurements);
    }

    public static Outcome failed(Ending ending, String message) {
        return new Outcome(ending, message, List.of(), List.of(), "");
    }

    /** Puts what was thrown in the user's terms. */
    public static Outcome aborted(Throwable cause) {
        String reason;
        if (cause instanceof StackOverflowError) {
            reason = "the stack is full: a recursion is too deep, or never ends";
        } else if (cause instanceof OutOfMemoryError) {
            reason = String.format(
                    Locale.ROOT,
                    "out of memory, with a limit of %,d MiB (%s)",
                    Runtime.getRuntime().maxMemory() >> 20,
                    cause.getMessage());
        } else if (cause instanceof ArrayIndexOutOfBoundsException
                && cause.getStackTrace().length > 0
                && !cause.getStackTrace()[0].getClassName().matches("(ropewalk|java|jdk|mpi|mpj).*\\..*")) {
            // Generated code checks SISAL's subscripts itself, so this is one of C's or Fortran's.
            return failed(Ending.FAULT, "error: a subscript is outside its array; 'ropewalk verify' says which");
        } else {
            StackTraceElement[] trace = cause.getStackTrace();
            reason = "internal error, which is no fault of the program: " + cause
                    + (trace.length == 0 ? "" : " (" + trace[0].getFileName() + ":" + trace[0].getLineNumber() + ")");
        }
        return failed(Ending.ABORTED, "error: " + reason);
    }

    public boolean succeeded() {
        return ending == Ending.FINISHED;
    }

    /** The exit status. */
    public int status() {
        return succeeded() ? 0 : 1;
    }

    /**
     * Prints the results as FIBRE, if there are any.
     *
     * @throws UncheckedIOException if the output cannot be written
     */
    public void print(Digits digits, OutputStream output) {
        if (!succeeded()) {
            return;
        }
        DeepStack.call(() -> {
            try {
                FibreWriter.write(results, types, digits, output);
                return output;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** The results as the user sees them. */
    public String output() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        print(Digits.SEVEN, text);
        return text.toString(StandardCharsets.US_ASCII);
    }
}
