package ropewalk.practice;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import ropewalk.linear.RowOperation;

/** Reads a row operation as a student writes it, such as {@code R1 <-> R2}, {@code R2 = R2 - 3R1} or {@code R1/2 -> R1}. */
final class TypedOperation {
    static final String EXAMPLES = "R1 <-> R2, R2 = R2 - 3 R1 or R1 = R1/2";

    private static final String ROW = "r(\\d{1,4})";
    private static final Pattern SWAP = Pattern.compile("(?:swap)?" + ROW + "(?:<->|<>|↔|,|and|with)" + ROW);
    private static final Pattern TARGET_FIRST = Pattern.compile("(?<target>r\\d{1,4})(?:<-|←|:=|=)(?<sum>.+)");
    private static final Pattern TARGET_LAST = Pattern.compile("(?<sum>.+)(?:->|→)(?<target>r\\d{1,4})");
    private static final Pattern TERM = Pattern.compile(
            "\\G(^-?|[-+]|\\+-)(?:\\(?(\\d{1,4})(?:/([1-9]\\d{0,3}))?\\)?[*·×]?)?" + ROW + "(?:/([1-9]\\d{0,3}))?");

    private TypedOperation() {}

    /** The elementary operations that the text stands for. Throws {@link IllegalArgumentException} with advice. */
    static List<RowOperation> parse(String text, int rows) {
        String plain = text.toLowerCase(Locale.ROOT).replace('−', '-').replaceAll("\\s", "");
        Matcher swap = SWAP.matcher(plain);
        if (swap.matches()) {
            return List.of(new RowOperation.Swap(row(swap.group(1), rows), row(swap.group(2), rows)));
        }
        Matcher assignment = Stream.of(TARGET_FIRST, TARGET_LAST)
                .map(form -> form.matcher(plain))
                .filter(Matcher::matches)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Say which row changes, as in " + EXAMPLES + "."));
        int target = row(assignment.group("target").substring(1), rows);
        Map<Integer, BigFraction> terms = terms(assignment.group("sum"), rows);
        BigFraction own = terms.remove(target);
        if (own == null) {
            throw new IllegalArgumentException("That would throw away the equation in row " + (target + 1)
                    + ". The new row must hold a multiple of the old that is not zero.");
        }
        List<RowOperation> operations = new ArrayList<>();
        if (!own.equals(BigFraction.ONE) || terms.isEmpty()) {
            operations.add(new RowOperation.Scale(target, own));
        }
        terms.forEach((source, factor) -> operations.add(new RowOperation.Add(target, source, factor)));
        return operations;
    }

    /** The factor of each row, but for those that come to zero. */
    private static Map<Integer, BigFraction> terms(String sum, int rows) {
        Map<Integer, BigFraction> factors = new TreeMap<>();
        Matcher term = TERM.matcher(sum);
        int end = 0;
        while (term.find()) {
            int sign = term.group(1).contains("-") ? -1 : 1;
            factors.merge(
                    row(term.group(4), rows),
                    new BigFraction(sign * factor(term.group(2)), factor(term.group(3)) * factor(term.group(5))),
                    BigFraction::add);
            end = term.end();
        }
        if (end < sum.length()) {
            throw new IllegalArgumentException("A new row is a sum of multiples of rows, as in " + EXAMPLES + ".");
        }
        factors.values().removeIf(BigFraction.ZERO::equals);
        return factors;
    }

    private static int factor(@Nullable String digits) {
        return digits == null ? 1 : Integer.parseInt(digits);
    }

    private static int row(String digits, int rows) {
        int number = Integer.parseInt(digits);
        if (number < 1 || number > rows) {
            throw new IllegalArgumentException(
                    "There is no row " + number + ": the last is R" + rows + ", and the first R1.");
        }
        return number - 1;
    }
}
