package ropewalk.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.launch.shell.Workspace;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Outcome.Ending;

/**
 * What goes into and comes out of one call of an export's run.sh in a {@link Workspace}.
 *
 * @param inputName what messages call the input
 */
public record ExportedRun(int ranks, String inputName) {
    private static final String INPUT = "fibre.in";
    private static final String OUTPUT = "fibre.out";
    private static final String RECORD = "record.txt";
    /** A position, but not one of the C compiler's. */
    private static final Pattern AT_SOURCE = Pattern.compile(".*(?<!\\.[ch]):\\d+:\\d+: error: .*");

    private static final int SHOWN_LINES = 12;

    /** Work that is given the input as a file. */
    public interface Work {
        RunReport perform(Path input) throws IOException;
    }

    /** Reads the input to its end, as a shell must not be kept waiting for it, and turns any failure into a report. */
    public static RunReport withInput(InputStream input, Work work) {
        try {
            Path file = Files.createTempFile("ropewalk", ".in");
            file.toFile().deleteOnExit();
            try {
                try (OutputStream copy = Files.newOutputStream(file)) {
                    input.transferTo(copy);
                }
                return work.perform(file);
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            return RunReport.of(e);
        } catch (RuntimeException e) {
            return RunReport.of(Outcome.aborted(e));
        }
    }

    /** Sends the input, and returns the program's options, with these others. */
    public static List<String> send(Workspace workspace, Path input, Digits digits, List<String> others)
            throws IOException {
        workspace.shell().upload(input, INPUT);
        List<String> options = new ArrayList<>(List.of("--input", INPUT, "--output", OUTPUT, "--record", RECORD));
        if (digits == Digits.ALL) {
            options.add("--exact");
        }
        options.addAll(others);
        return options;
    }

    /** Fetches the results of a call that ended with this status, or says why there are none. */
    public RunReport collect(Workspace workspace, int status, OutputStream output) throws IOException {
        if (status != 0) {
            return failure(workspace, status);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        workspace.shell().download(RECORD, bytes);
        String record = bytes.toString(UTF_8);
        long reported = record.lines().filter(line -> line.startsWith("rank:")).count();
        if (reported != ranks) {
            return RunReport.aborted("the ranks did not form one world of " + ranks + ": " + reported + " reported");
        }
        workspace.shell().download(OUTPUT, output);
        return new RunReport(Ending.FINISHED, "", record);
    }

    /** A fault of the program is told as a run in this JVM tells it, without what the launcher made of it. */
    public RunReport failure(Workspace workspace, int status) {
        List<String> errors =
                workspace.log().stream().filter(Workspace::isError).distinct().toList();
        for (String line : errors) {
            if (line.startsWith(INPUT + ":")) {
                return new RunReport(Ending.BAD_INPUT, inputName + line.substring(INPUT.length()), "");
            } else if (AT_SOURCE.matcher(line).matches()) {
                return new RunReport(Ending.FAULT, line, "");
            } else if (line.contains(".npy: error: ")) {
                return new RunReport(Ending.ABORTED, line, "");
            }
        }
        List<String> said = workspace.log().stream()
                .filter(line -> !line.matches("[\\s-]*|\\s+at .*"))
                .distinct()
                .toList();
        String cause = errors.stream()
                .filter(line -> line.startsWith("error: "))
                .findFirst()
                .orElse("error: the run on " + workspace.shell().host() + " ended with status " + status
                        + Child.signalIn(status)
                                .map(signal -> ": a rank was killed by signal " + signal)
                                .orElse(""));
        return new RunReport(
                Ending.ABORTED,
                Stream.concat(
                                Stream.of(cause),
                                said.stream()
                                        .filter(line -> !line.equals(cause))
                                        .limit(SHOWN_LINES))
                        .collect(Collectors.joining("\n  ")),
                "");
    }
}
