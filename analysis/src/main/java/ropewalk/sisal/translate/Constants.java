package ropewalk.sisal.translate;

import static ropewalk.types.Type.Scalar.BOOLEAN;
import static ropewalk.types.Type.Scalar.CHARACTER;
import static ropewalk.types.Type.Scalar.DOUBLE;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.Type.Scalar.REAL;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.source.Span;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/** Checks constants. IF1 keeps their spelling, except that it holds only printable ASCII and the usual escapes. */
final class Constants {
    private static final Pattern CHARACTER_TEXT = Pattern.compile("\\\\([0-7]{1,3})|\\\\?.", Pattern.DOTALL);
    private static final String ESCAPED = "nrtfb\\\"'";

    private Constants() {}

    static Value one(Span span) {
        return Value.literal("1", INTEGER, span);
    }

    static Value error(Type type, Span span) {
        return Value.literal("error", type, span);
    }

    static Value nil(Span span) {
        return Value.literal("nil", Type.Scalar.NULL, span);
    }

    static Value of(Token token, Checker checker) {
        Span span = checker.span(token, token);
        return switch (token.getType()) {
            case SisalLexer.WHOLE -> whole(span, checker);
            case SisalLexer.SINGLE -> floating(REAL, Float.parseFloat(span.text()), span, checker);
            case SisalLexer.DOUBLE ->
                floating(DOUBLE, Double.parseDouble(span.text().replaceFirst("[dD]", "e")), span, checker);
            case SisalLexer.CHAR -> character(span, checker);
            case SisalLexer.STRING ->
                Value.literal('"' + String.join("", characters(span, checker)) + '"', Types.STRING, span);
            case SisalLexer.NIL -> nil(span);
            default -> Value.literal(span.text().toLowerCase(Locale.ROOT), BOOLEAN, span);
        };
    }

    private static Value whole(Span span, Checker checker) {
        if (new BigInteger(span.text()).bitLength() >= Integer.SIZE) {
            throw checker.refuse(span, "this number is too large for an integer, which ends at " + Integer.MAX_VALUE);
        }
        return Value.literal(span.text(), INTEGER, span);
    }

    private static Value floating(Type type, double number, Span span, Checker checker) {
        if (Double.isInfinite(number)) {
            String advice = type.equals(REAL) ? "; a double_real has d in place of e, as in 1d50" : "";
            throw checker.refuse(span, "this number is too large for a " + TypeText.of(type) + advice);
        }
        return Value.literal(span.text(), type, span);
    }

    private static Value character(Span span, Checker checker) {
        List<String> characters = characters(span, checker);
        if (characters.size() != 1) {
            throw checker.refuse(
                    span,
                    "a character constant holds one byte, but this has " + characters.size()
                            + "; a string is written in double quotes");
        }
        return Value.literal("'" + characters.get(0) + "'", CHARACTER, span);
    }

    /** The spelling of each byte between the quotes. */
    private static List<String> characters(Span span, Checker checker) {
        List<String> spellings = new ArrayList<>();
        Matcher next = CHARACTER_TEXT.matcher(span.source().text()).region(span.start() + 1, span.end() - 1);
        while (next.find()) {
            String text = next.group();
            String plain = text.startsWith("\\") ? text.substring(1) : text;
            if (next.group(1) != null) {
                int code = Integer.parseInt(plain, 8);
                if (code > 0377) {
                    throw checker.refuse(
                            span, "the escape " + text + " is too large for a character, which ends at \\377");
                }
                spellings.add(octal((byte) code));
            } else if (text.startsWith("\\") && ESCAPED.contains(plain)) {
                spellings.add(text);
            } else {
                for (byte code : plain.getBytes(StandardCharsets.UTF_8)) {
                    spellings.add(code >= ' ' && code <= '~' ? plain : octal(code));
                }
            }
        }
        return spellings;
    }

    private static String octal(byte code) {
        return String.format(Locale.ROOT, "\\%03o", code);
    }
}
