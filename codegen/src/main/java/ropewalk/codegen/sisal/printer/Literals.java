package ropewalk.codegen.sisal.printer;

import java.util.Locale;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.types.Type;

/** Constants as SISAL writes them. A negative number starts with its sign, and what has no literal is computed. */
final class Literals {
    private Literals() {}

    static String of(Expr.Constant constant) {
        Object value = constant.value();
        if (constant.type() instanceof Type.ArrayOf) {
            return quoted(value.toString(), '"');
        } else if (value instanceof Character) {
            return quoted(value.toString(), '\'');
        } else if (value instanceof Float number) {
            return Float.isFinite(number) ? number.toString().replace('E', 'e') : quotient(number, "");
        } else if (value instanceof Double number) {
            String digits = number.toString();
            return !Double.isFinite(number)
                    ? quotient(number, "d0")
                    : digits.contains("E") ? digits.replace('E', 'd') : digits + "d0";
        }
        return value.equals(Integer.MIN_VALUE) ? "(-2147483647 - 1)" : value.toString();
    }

    private static String quotient(double notFinite, String exponent) {
        return "(" + (Double.isNaN(notFinite) ? 0.0 : Math.signum(notFinite)) + exponent + " / 0.0" + exponent + ")";
    }

    private static String quoted(String text, char quote) {
        return text.chars()
                .mapToObj(code -> code < ' ' || code > '~' || "\\'\"%".indexOf(code) >= 0
                        ? String.format(Locale.ROOT, "\\%03o", code)
                        : Character.toString(code))
                .collect(Collectors.joining("", String.valueOf(quote), String.valueOf(quote)));
    }
}
