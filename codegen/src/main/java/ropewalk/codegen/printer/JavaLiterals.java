package ropewalk.codegen.printer;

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
            text = "'" + Code.escaped(character, '\'') + "'";
        } else if (value instanceof Float real) {
            text = Float.isFinite(real) ? real + "f" : "Float." + unspellable(real);
        } else if (value instanceof Double real) {
            text = Double.isFinite(real) ? real.toString() : "Double." + unspellable(real);
        } else if (value.equals(Integer.MAX_VALUE) || value.equals(Integer.MIN_VALUE)) {
            text = value.equals(Integer.MAX_VALUE) ? "Integer.MAX_VALUE" : "Integer.MIN_VALUE";
        } else {
            text = value + (value instanceof Long ? "L" : "");
        }
        return Code.literal(text);
    }

    static String string(String text) {
        return text.chars().mapToObj(c -> Code.escaped((char) c, '"')).collect(Collectors.joining("", "\"", "\""));
    }

    private static String unspellable(double value) {
        return Double.isNaN(value) ? "NaN" : value > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
    }
}
