package ropewalk.codegen.printer;

import java.util.Locale;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.types.Type;

/** Constants as Java spells them. */
final class JavaLiterals {
    private JavaLiterals() {}

    /** A scalar, or a string as a Java string. */
    static Code of(Expr.Constant constant) {
        Object value = constant.value();
        String text;
        if (constant.type() == Type.Scalar.NULL) {
            text = "false";
        } else if (value instanceof String string) {
            text = string(string);
        } else if (value instanceof Character character) {
            text = "'" + escaped(character, '\'') + "'";
        } else if (value instanceof Float real) {
            text = Float.isFinite(real) ? real + "f" : "Float." + unspellable(real);
        } else if (value instanceof Double real) {
            text = Double.isFinite(real) ? real.toString() : "Double." + unspellable(real);
        } else if (value.equals(Integer.MAX_VALUE) || value.equals(Integer.MIN_VALUE)) {
            text = value.equals(Integer.MAX_VALUE) ? "Integer.MAX_VALUE" : "Integer.MIN_VALUE";
        } else {
            text = value + (value instanceof Long ? "L" : "");
        }
        return new Code(text, text.startsWith("-") ? Code.Level.PREFIX : Code.Level.PRIMARY);
    }

    static String string(String text) {
        return text.chars().mapToObj(c -> escaped((char) c, '"')).collect(Collectors.joining("", "\"", "\""));
    }

    private static String unspellable(double value) {
        return Double.isNaN(value) ? "NaN" : value > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
    }

    private static String escaped(char c, char quote) {
        if (c == quote || c == '\\') {
            return "\\" + c;
        } else if (c == '\n') {
            return "\\n";
        } else if (c >= ' ' && c <= '~') {
            return String.valueOf(c);
        }
        return c <= 0xFF
                ? String.format(Locale.ROOT, "\\%03o", (int) c)
                : String.format(Locale.ROOT, "\\u%04x", (int) c);
    }
}
