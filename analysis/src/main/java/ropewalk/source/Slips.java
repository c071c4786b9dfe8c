package ropewalk.source;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Explains an error by what a word processor, an old editor or a national habit has left in the text. */
public final class Slips {
    private static final Pattern ODD =
            Pattern.compile("[\\p{Zs}\\p{Cf}\u2010-\u2015\u2212\u2018-\u201F\u00D7\r&&[^ ]]");
    private static final Pattern COMMA_BEFORE = Pattern.compile("(?<![\\w.])(\\d+),(\\d+)\\s*$");
    private static final Pattern COMMA_AT = Pattern.compile("(?<![\\w.])(\\d+),(\\d+)");

    private Slips() {}

    /** A clause to add to the message of an error, starting with a semicolon, or nothing. */
    public static String behind(Span error) {
        String text = error.source().text();
        // Only UTF-16 has a zero among its first two bytes. With a byte-order mark it is not read at all.
        if (text.substring(0, Math.min(2, text.length())).indexOf(0) >= 0) {
            return "; the file looks like UTF-16: save it as UTF-8";
        }
        Span line = error.source().line(error.line());
        if (error.source().language() == Language.FREE_FORTRAN
                && line.text().matches("(?s)([cC*]\\s.*|[cC])")
                && !line.text().contains("=")) {
            return "; if the file is in fixed form, end its name in .f";
        }
        int end = Math.max(line.start(), Math.min(line.end(), Math.max(error.end(), error.start() + 1)));
        Matcher odd = ODD.matcher(text).region(line.start(), end);
        String last = "";
        while (odd.find() && (last.isEmpty() || odd.start() <= error.start())) {
            last = "; column " + (odd.start() - line.start() + 1) + " holds "
                    + described(odd.group().codePointAt(0));
        }
        return last.isEmpty() ? decimalComma(error, line) : last;
    }

    /** For a number that is known to be meant as one. */
    public static String decimalComma(String whole, String fraction) {
        return "; if " + whole + "," + fraction + " is one number, write " + whole + "." + fraction;
    }

    private static String decimalComma(Span error, Span line) {
        String text = error.source().text();
        int start = Math.max(line.start(), Math.min(line.end(), error.start()));
        Matcher before = COMMA_BEFORE.matcher(text).region(line.start(), start);
        if (before.find()) {
            return decimalComma(before.group(1), before.group(2));
        }
        Matcher around = COMMA_AT.matcher(text).region(line.start(), line.end());
        while (around.find()) {
            if (around.end(1) == start) {
                return decimalComma(around.group(1), around.group(2));
            }
        }
        return "";
    }

    private static String described(int character) {
        String code = String.format(Locale.ROOT, " (U+%04X): ", character);
        return switch (character) {
            case '\r' -> "a carriage return alone: save the file with LF or CRLF line ends";
            case '\u00A0', '\u202F' -> "a non-breaking space" + code + "type a plain space";
            case '\u2018', '\u2019', '\u201A', '\u201B' -> "a curly quote" + code + "type '";
            case '\u201C', '\u201D', '\u201E', '\u201F' -> "a curly quote" + code + "type \"";
            case '\u00D7' -> "a multiplication sign" + code + "type *";
            default ->
                switch (Character.getType(character)) {
                    case Character.SPACE_SEPARATOR -> "a typographer's space" + code + "type a plain space";
                    case Character.FORMAT -> "an invisible character" + code + "delete it";
                    default -> "a typographer's dash" + code + "type -";
                };
        };
    }
}
