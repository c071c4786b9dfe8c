package ropewalk.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.runtime.FibreWriter.Digits;

/**
 * The options that every generated program takes.
 *
 * @param input null for standard input
 * @param output null for standard output
 * @param ranks how many ranks the world must have, or null for any number
 * @param record where the run's measurements go, or null for nowhere
 * @param trace whether the measurements include each message
 */
public record ProgramOptions(
        @Nullable String input,
        @Nullable String output,
        @Nullable Integer ranks,
        Digits digits,
        @Nullable String record,
        boolean trace,
        ArrayFiles arrays) {
    public static final ProgramOptions NONE = parse(List.of());

    /** Throws {@link IllegalArgumentException}, with a message for the user. */
    public static ProgramOptions parse(List<String> words) {
        String input = null;
        String output = null;
        Integer ranks = null;
        Digits digits = Digits.SEVEN;
        String record = null;
        boolean trace = false;
        List<String> npy = new ArrayList<>();
        List<String> npyOut = new ArrayList<>();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String option = rest.next();
            switch (option) {
                case "--input" -> input = value(option, rest);
                case "--output" -> output = value(option, rest);
                case "--ranks" -> ranks = count(value(option, rest));
                case "--exact" -> digits = Digits.ALL;
                case "--record" -> record = value(option, rest);
                case "--trace" -> trace = true;
                case "--npy" -> npy.add(value(option, rest));
                case "--npy-out" -> npyOut.add(value(option, rest));
                default -> throw new IllegalArgumentException("unknown option '" + option + "'");
            }
        }
        return new ProgramOptions(input, output, ranks, digits, record, trace, ArrayFiles.parse(npy, npyOut));
    }

    /** Throws {@link FileFault} if a .npy file that is read or written is also written under another option. */
    void checkApart() {
        List<String> read = new ArrayList<>();
        arrays.inputs().forEach(array -> read.add(array.file()));
        List<String> written = new ArrayList<>();
        for (String file : Stream.of(output, record).filter(Objects::nonNull).toList()) {
            refuseAmong(file, read, "this run reads it");
            written.add(file);
        }
        Optional.ofNullable(input).ifPresent(read::add);
        for (ArrayFiles.Output array : arrays.outputs()) {
            refuseAmong(array.file(), read, "this run reads it");
            refuseAmong(array.file(), written, "this run writes something else to it");
            written.add(array.file());
        }
    }

    private static void refuseAmong(String file, List<String> others, String why) {
        if (others.stream().anyMatch(other -> isSame(file, other))) {
            throw FileFault.writing(file, why);
        }
    }

    private static boolean isSame(String file, String other) {
        try {
            return Files.isSameFile(Drafts.target(file), Drafts.target(other));
        } catch (IOException e) {
            // The paths differ and one of them leads nowhere, which opening it will report.
            return false;
        }
    }

    private static String value(String option, Iterator<String> rest) {
        if (!rest.hasNext()) {
            throw new IllegalArgumentException(option + " needs a value");
        }
        return rest.next();
    }

    private static int count(String text) {
        if (!text.matches("[1-9][0-9]{0,8}")) {
            throw new IllegalArgumentException("--ranks needs a positive number, not '" + text + "'");
        }
        return Integer.parseInt(text);
    }
}
