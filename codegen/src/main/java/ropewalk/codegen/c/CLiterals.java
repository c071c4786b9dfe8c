package ropewalk.codegen.c;

import java.nio.charset.StandardCharsets;
import ropewalk.codegen.printer.Code;
import ropewalk.ir.Expr;
import ropewalk.types.Type;

/** Constants and comments as C spells them. */
public final class CLiterals {
    private CLiterals() {}

    /** A scalar, or a string as a C string. */
    static Code of(Expr.Constant constant) {
        Object value = constant.value();
        String text;
        if (constant.type() == Type.Scalar.NULL) {
            text = "false";
        } else if (value instanceof String string) {
            text = string(string.getBytes(StandardCharsets.ISO_8859_1));
        } else if (value instanceof Character character) {
            // A character constant beyond ASCII may be negative.
            text = character > '~' ? Integer.toString(character) : "'" + Code.escaped(character, '\'') + "'";
        } else if (value instanceof Float real) {
            text = Float.isFinite(real) ? real + "f" : unspellable(real);
        } else if (value instanceof Double real) {
            return Double.isFinite(real)
                    ? Code.literal(real.toString())
                    : Code.literal(unspellable(real)).cast("double");
        } else if (value.equals(Integer.MAX_VALUE) || value.equals(Integer.MIN_VALUE)) {
            text = value.equals(Integer.MAX_VALUE) ? "INT32_MAX" : "INT32_MIN";
        } else {
            text = value + (value instanceof Long ? "LL" : "");
        }
        return Code.literal(text);
    }

    /** Text for people, in UTF-8. */
    static String text(String text) {
        return string(text.getBytes(StandardCharsets.UTF_8));
    }

    /** No question mark follows another, since that could start a trigraph. */
    public static String string(byte[] bytes) {
        StringBuilder text = new StringBuilder("\"");
        for (int at = 0; at < bytes.length; at++) {
            boolean secondMark = at > 0 && bytes[at] == '?' && bytes[at - 1] == '?';
            text.append(secondMark ? "\\?" : Code.escaped((char) (bytes[at] & 0xFF), '"'));
        }
        return text.append('"').toString();
    }

    /** Text for a line comment, which neither a backslash nor a trigraph can carry on to the next line. */
    public static String comment(String text) {
        return text.replaceAll("[\\p{Cntrl}\\p{Cf}\\p{Z}\\x85]", " ")
                .replaceAll("\\?(?=\\?)", "? ")
                .replaceAll("\\\\(?= |$)", "\\\\.");
    }

    private static String unspellable(double value) {
        return Double.isNaN(value) ? "RW_NAN" : value > 0 ? "RW_INFINITY" : "-RW_INFINITY";
    }
}
