package ropewalk.nest;

import java.util.Locale;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Primitive;
import ropewalk.source.Span;

/** Short text for an expression, for use in a message. */
final class Spelling {
    private static final int LONGEST = 60;

    private Spelling() {}

    /** The user's own text on one line; empty when it is too long to quote or is a line of IF1. */
    static String quote(Span span) {
        if (span.source().isIf1() || span.end() - span.start() > 8 * LONGEST) {
            return "";
        }
        String text = span.text().replaceAll("%.*", "").strip().replaceAll("\\s+", " ");
        return text.length() > LONGEST ? "" : text;
    }

    static String of(Expr expression) {
        if (expression instanceof Expr.Constant constant) {
            return constant.value().toString();
        }
        if (!(expression instanceof Expr.Apply apply)) {
            return expression.toString();
        }
        String sign = apply.operation() instanceof Primitive primitive ? sign(primitive) : "";
        if (!sign.isEmpty()) {
            return operand(apply.operand(0)) + sign + operand(apply.operand(1));
        } else if (apply.operation() == Primitive.ELEMENT) {
            return (of(apply.operand(0)) + "[" + of(apply.operand(1)) + "]").replace("][", ",");
        }
        String name = apply.operation() == Primitive.MODULO
                ? "mod"
                : apply.operation().toString();
        return apply.operands().stream()
                .map(Spelling::of)
                .collect(Collectors.joining(",", name.toLowerCase(Locale.ROOT) + "(", ")"));
    }

    private static String operand(Expr expression) {
        boolean infix = expression instanceof Expr.Apply apply
                && apply.operation() instanceof Primitive primitive
                && !sign(primitive).isEmpty();
        return infix ? "(" + of(expression) + ")" : of(expression);
    }

    private static String sign(Primitive primitive) {
        return switch (primitive) {
            case ADD -> "+";
            case SUBTRACT -> "-";
            case MULTIPLY -> "*";
            case DIVIDE -> "/";
            default -> "";
        };
    }
}
