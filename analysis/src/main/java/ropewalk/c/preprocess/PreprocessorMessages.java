package ropewalk.c.preprocess;

import java.util.List;
import java.util.Map;

/** Puts JCPP's errors in the user's terms. */
final class PreprocessorMessages {
    private static final List<Map.Entry<String, String>> REWORDINGS = List.of(
            Map.entry("EOF in macro args", "the arguments of a macro are never closed"),
            Map.entry(
                    "(?:variadic )?macro (\\S+) has (.*) parameters but given (\\d+) args",
                    "the number of arguments of the macro $1 must be $2, not $3"),
            Map.entry("Unknown preprocessor directive (.*)", "there is no directive #$1"),
            Map.entry("Preprocessor directive not a word.*", "expected the name of a directive after '#'"),
            Map.entry("Expected identifier.*", "this directive needs the name of a macro"),
            Map.entry("Expected string or header.*", "#include needs a name in quotes or angle brackets"),
            Map.entry("(?:Bad token in expression|Missing . in).*", "this condition is not an integer expression"),
            Map.entry(".*macro parameter.*", "the parameters of this macro must be names in brackets"),
            Map.entry("(?:Division|Modulus) by zero", "this condition divides by zero"));

    private PreprocessorMessages() {}

    static String reword(String message) {
        String line = message.strip();
        return REWORDINGS.stream()
                .filter(rewording -> !line.startsWith("#") && line.matches(rewording.getKey()))
                .map(rewording -> line.replaceFirst(rewording.getKey(), rewording.getValue()))
                .findFirst()
                .orElse(line);
    }
}
