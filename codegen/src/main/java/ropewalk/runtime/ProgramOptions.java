package ropewalk.runtime;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.runtime.FibreWriter.Digits;

/**
 * The options that every generated program takes.
 *
 * @param input null for standard input
 * @param output null for standard output
 * @param ranks how many ranks the world must have, or null for any number
 * @param record where the run's measurements go, or null for nowhere
 */
public record ProgramOptions(
        @Nullable String input,
        @Nullable String output,
        @Nullable Integer ranks,
        Digits digits,
        @Nullable String record) {

    /** Throws {@link IllegalArgumentException}, with a message for the user. */
    public static ProgramOptions parse(List<String> words) {
        String input = null;
        String output = null;
        Integer ranks = null;
        Digits digits = Digits.SEVEN;
        String record = null;
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String option = rest.next();
            switch (option) {
                case "--input" -> input = value(option, rest);
                case "--output" -> output = value(option, rest);
                case "--ranks" -> ranks = count(value(option, rest));
                case "--exact" -> digits = Digits.ALL;
                case "--record" -> record = value(option, rest);
                default -> throw new IllegalArgumentException("unknown option '" + option + "'");
            }
        }
        return new ProgramOptions(input, output, ranks, digits, record);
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
