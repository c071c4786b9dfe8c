package ropewalk.if1;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;
import ropewalk.if1.Operand.Literal;
import ropewalk.types.Type;
import ropewalk.types.Type.Scalar;

/** The values of literals, and literals for values. An accessor expects a valid literal of its type, not an error. */
public final class Literals {
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d+");
    private static final Pattern FLOATING = Pattern.compile("[-+]?\\d+(\\.\\d*)?([eEdD][-+]?\\d+)?");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:([0-7]{1,3})|(.))", Pattern.DOTALL);

    private Literals() {}

    /** Whether the operand is {@code error[T]}, which faults when it is used. */
    public static boolean isError(Operand operand) {
        return operand instanceof Literal literal
                && !(literal.type() instanceof Type.Signature)
                && spells(literal, "error");
    }

    /** Whether the text spells a value of the literal's type, or is {@code error}. */
    public static boolean isValid(Literal literal) {
        if (isError(literal)) {
            return true;
        }
        if (!(literal.type() instanceof Scalar scalar)) {
            return literal.type().equals(new Type.ArrayOf(Scalar.CHARACTER)) && isQuoted(literal, '"');
        }
        String text = literal.text();
        boolean extreme = spells(literal, "min") || spells(literal, "max");
        return switch (scalar) {
            case BOOLEAN -> spells(literal, "true") || spells(literal, "false");
            case CHARACTER -> isQuoted(literal, '\'') && stringValue(literal).length() == 1;
            // 2147483648 is let in, since the least integer is written as its negation.
            case INTEGER -> extreme || (INTEGER.matcher(text).matches() && fitsInteger(new BigInteger(text)));
            case REAL, DOUBLE -> extreme || FLOATING.matcher(text).matches();
            case NULL -> spells(literal, "nil");
            case LONG -> false;
        };
    }

    public static boolean booleanValue(Literal literal) {
        return spells(literal, "true");
    }

    /** The character's code, 0 to 255. */
    public static int characterValue(Literal literal) {
        return stringValue(literal).charAt(0);
    }

    public static int integerValue(Literal literal) {
        if (spells(literal, "min")) {
            return Integer.MIN_VALUE;
        }
        return spells(literal, "max") ? Integer.MAX_VALUE : (int) Long.parseLong(literal.text());
    }

    /** {@code min} and {@code max} are the infinities. */
    public static float realValue(Literal literal) {
        return Float.parseFloat(javaSpelling(literal));
    }

    /** {@code min} and {@code max} are the infinities. */
    public static double doubleValue(Literal literal) {
        return Double.parseDouble(javaSpelling(literal));
    }

    /** The bytes of a string, one to a {@code char}. Text beyond ASCII stands for its bytes in UTF-8. */
    public static String stringValue(Literal literal) {
        String inner = literal.text().substring(1, literal.text().length() - 1);
        String bytes = new String(inner.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        return ESCAPE.matcher(bytes).replaceAll(escape -> {
            char code = escape.group(1) != null
                    ? (char) (Integer.parseInt(escape.group(1), 8) & 0xFF)
                    : unescaped(escape.group(2).charAt(0));
            return "\\" + code;
        });
    }

    public static Literal of(boolean value) {
        return new Literal(Boolean.toString(value), Scalar.BOOLEAN, null);
    }

    public static Literal of(int value) {
        return new Literal(Integer.toString(value), Scalar.INTEGER, null);
    }

    /** The literal for a finite real. */
    public static Literal of(float value) {
        return new Literal(Float.toString(value).replace('E', 'e'), Scalar.REAL, null);
    }

    /** The literal for a finite double_real. */
    public static Literal of(double value) {
        String text = Double.toString(value);
        return new Literal(text.contains("E") ? text.replace('E', 'd') : text + "d0", Scalar.DOUBLE, null);
    }

    private static boolean spells(Literal literal, String word) {
        return literal.text().equalsIgnoreCase(word);
    }

    private static boolean fitsInteger(BigInteger value) {
        return value.abs().compareTo(BigInteger.ONE.shiftLeft(31)) <= 0;
    }

    private static boolean isQuoted(Literal literal, char quote) {
        String text = literal.text();
        return text.length() >= 2
                && text.charAt(0) == quote
                && text.charAt(text.length() - 1) == quote
                && !ESCAPE.matcher(text.substring(1, text.length() - 1))
                        .replaceAll("")
                        .contains("\\");
    }

    private static String javaSpelling(Literal literal) {
        String text = literal.text().toLowerCase(Locale.ROOT);
        return switch (text) {
            case "min" -> "-Infinity";
            case "max" -> "Infinity";
            default -> text.replace('d', 'e');
        };
    }

    private static char unescaped(char letter) {
        return switch (letter) {
            case 'n' -> '\n';
            case 't' -> '\t';
            case 'r' -> '\r';
            case 'f' -> '\f';
            case 'b' -> '\b';
            default -> letter;
        };
    }
}
