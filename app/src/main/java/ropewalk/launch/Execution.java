package ropewalk.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Signature;

/** A program that is ready to run, here or on a cluster. */
public interface Execution {
    /** Runs to the end, or to an interrupt, and prints the results. Whatever goes wrong comes back as a report. */
    RunReport run(InputStream input, String inputName, Digits digits, OutputStream output);

    /** Runs outside this JVM, so that an interrupt ends it whatever it is doing, and no earlier run has warmed it up. */
    default RunReport runApart(InputStream input, String inputName, OutputStream output) {
        return run(input, inputName, Digits.SEVEN, output);
    }

    /** Runs to the end and returns the exact values of the results. */
    default Outcome evaluate(Signature signature, InputStream input, String inputName) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        RunReport report = run(input, inputName, Digits.ALL, text);
        return report.succeeded()
                ? Outcome.read(new ByteArrayInputStream(text.toByteArray()), signature.results(), report.measurements())
                : Outcome.failed(report.ending(), report.message());
    }

    /**
     * Starts in the background, and returns at once.
     *
     * @param output takes the results' text piece by piece, on a background thread
     */
    default Run start(String fibre, Consumer<String> output) {
        InputStream input = new ByteArrayInputStream(fibre.getBytes(UTF_8));
        return Run.start(output, pipe -> runApart(input, "input", pipe));
    }
}
