package ropewalk.c.syntax;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of numbers and character constants. */
public final class Literals {
    private static final Pattern INTEGER = Pattern.compile(
            "(?i)(?:0x(?<hex>[0-9a-f]{1,40})|0b(?<binary>[01]{1,64})|(?<octal>0[0-7]{0,40})|(?<decimal>[1-9][0-9]{0,40}))"
                    + "(?<suffix>u?l{0,2}|l{1,2}u)");
    private static final Pattern FLOATING =
            Pattern.compile("(?i)(?:(?:\\d++\\.\\d*+|\\.\\d++)(?:e[+-]?\\d+)?|\\d++e[+-]?\\d+"
                    + "|0x(?:[0-9a-f]++\\.?[0-9a-f]*+|\\.[0-9a-f]++)p[+-]?\\d+)[fl]?");
    private static final Pattern CHARACTER = Pattern.compile(
            "'(?:(?<plain>[ -~\t])|\\\\(?<octal>[0-7]{1,3})|\\\\x(?<hex>[0-9a-fA-F]{1,2})|\\\\(?<escape>[ntrabfv\\\\'\"?]))'");

    /** An integer with the type that C gives it, where a long has 64 bits. */
    public record Whole(long value, boolean unsigned, boolean wide) {}

    private Literals() {}

    public static boolean isFloating(String text) {
        return FLOATING.matcher(text).matches();
    }

    /** An integer that fits in 64 bits, or a constant of one ASCII character or one escape. */
    public static Optional<Whole> integer(String text) {
        Matcher number = INTEGER.matcher(text);
        if (!number.matches()) {
            return character(text);
        }
        boolean decimal = number.group("decimal") != null;
        BigInteger value;
        if (decimal) {
            value = new BigInteger(number.group("decimal"));
        } else if (number.group("octal") != null) {
            value = new BigInteger(number.group("octal"), 8);
        } else {
            value = number.group("hex") != null
                    ? new BigInteger(number.group("hex"), 16)
                    : new BigInteger(number.group("binary"), 2);
        }
        String suffix = number.group("suffix").toLowerCase(Locale.ROOT);
        int bits = value.bitLength();
        boolean wide = suffix.contains("l") || bits > (decimal && !suffix.contains("u") ? 31 : 32);
        boolean unsigned = suffix.contains("u") || bits == (wide ? 64 : 32);
        return bits > 64 ? Optional.empty() : Optional.of(new Whole(value.longValue(), unsigned, wide));
    }

    private static Optional<Whole> character(String text) {
        Matcher character = CHARACTER.matcher(text);
        if (!character.matches()) {
            return Optional.empty();
        }
        int code;
        if (character.group("plain") != null) {
            code = text.charAt(1);
        } else if (character.group("escape") != null) {
            code = "\n\t\r\007\b\f\013\\'\"?".charAt("ntrabfv\\'\"?".indexOf(text.charAt(2)));
        } else {
            code = character.group("octal") != null
                    ? Integer.parseInt(character.group("octal"), 8)
                    : Integer.parseInt(character.group("hex"), 16);
        }
        return Optional.of(new Whole((byte) code, false, false));
    }
}
