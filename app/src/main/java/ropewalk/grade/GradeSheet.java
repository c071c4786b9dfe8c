package ropewalk.grade;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Grades as CSV, after RFC 4180. */
public final class GradeSheet {
    /** A spreadsheet takes a cell that starts so for a formula, quoted or not. */
    private static final Pattern FORMULA = Pattern.compile("(?U)^\\s*[=+\\-@＝＋－＠]");

    /** Where the list separator is the semicolon, a spreadsheet starts a cell after each one. */
    private static final Pattern FORMULA_AFTER_SEMICOLON = Pattern.compile(";(?=[\"\\s]*[=+@]|\"*-)");

    private GradeSheet() {}

    /** One row for each file, in the map's order. */
    public static String of(Map<String, Grade> grades) {
        return "file,result,bytes,messages,imbalance,memory,reasons\r\n"
                + grades.entrySet().stream()
                        .map(entry -> row(entry.getKey(), entry.getValue()))
                        .collect(Collectors.joining());
    }

    private static String row(String file, Grade grade) {
        Figures figures = grade.figures();
        List<String> numbers = figures == null
                ? List.of("", "", "", "")
                : Stream.of(figures.bytes(), figures.messages(), Budget.ratio(figures.imbalance()), figures.memory())
                        .map(String::valueOf)
                        .toList();
        return String.join(
                        ",",
                        text(file),
                        grade.passed() ? "pass" : "fail",
                        String.join(",", numbers),
                        text(String.join(" | ", grade.reasons())))
                + "\r\n";
    }

    private static String text(String text) {
        String line = text.replaceAll("\\R|\\p{Cc}", " ");
        // A name such as 007 or 1-2 would otherwise become a number or a date.
        boolean misread = FORMULA.matcher(line).find() || line.matches("[0-9][0-9 .,:/eE%+-]*");
        String inert = FORMULA_AFTER_SEMICOLON.matcher(line).replaceAll(";'");
        return '"' + (misread ? "'" : "") + inert.replace("\"", "\"\"") + '"';
    }
}
