package ropewalk.c.translate;

import java.util.List;
import java.util.OptionalLong;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Builds operations, and works out those on constants. */
final class Folding {
    private Folding() {}

    static Expr apply(Primitive operation, Type type, Span span, Expr... operands) {
        return fold(new Expr.Apply(operation, List.of(operands), type, span));
    }

    static Expr foldAll(Expr expression) {
        return Rewrite.bottomUp(expression, part -> part instanceof Expr.Apply apply ? fold(apply) : part);
    }

    private static Expr fold(Expr.Apply apply) {
        if (!(apply.operation() instanceof Primitive operation)) {
            return apply;
        }
        Expr first = apply.operand(0);
        Expr last = apply.operand(apply.operands().size() - 1);
        if ((operation == Primitive.ADD || operation == Primitive.SUBTRACT) && is(last, 0)) {
            return first;
        } else if (operation == Primitive.CHOOSE) {
            return first instanceof Expr.Constant ? Exprs.choose(first, apply.operand(1), last) : apply;
        }
        if (!(first instanceof Expr.Constant left && last instanceof Expr.Constant right)) {
            return apply;
        } else if (operation == Primitive.CAST) {
            return cast(left.value() instanceof Boolean truth ? (truth ? 1 : 0) : (Number) left.value(), apply.type());
        } else if (Exprs.isIntegral(left.type())) {
            return integers(
                    operation, ((Number) left.value()).longValue(), ((Number) right.value()).longValue(), apply);
        }
        return switch (operation) {
            case NEGATE -> Exprs.number(apply.type(), -((Number) left.value()).doubleValue());
            case NOT -> Exprs.not(left);
            case AND -> Exprs.and(left, right);
            case OR -> Exprs.or(left, right);
            default -> apply;
        };
    }

    static boolean is(Expr expression, long value) {
        return Exprs.valueOf(expression).equals(OptionalLong.of(value));
    }

    private static Expr cast(Number number, Type type) {
        if (type == Type.Scalar.REAL) {
            return new Expr.Constant(type, number.floatValue());
        }
        return Exprs.isIntegral(type)
                ? Exprs.constant(type, number.longValue())
                : Exprs.number(type, number.doubleValue());
    }

    private static Expr integers(Primitive operation, long left, long right, Expr.Apply apply) {
        Type type = apply.type();
        return switch (operation) {
            case ADD -> Exprs.constant(type, left + right);
            case SUBTRACT -> Exprs.constant(type, left - right);
            case MULTIPLY -> Exprs.constant(type, left * right);
            case DIVIDE -> right == 0 ? apply : Exprs.constant(type, left / right);
            case REMAINDER -> right == 0 ? apply : Exprs.constant(type, left % right);
            case NEGATE -> Exprs.constant(type, -left);
            case MINIMUM -> Exprs.constant(type, Math.min(left, right));
            case MAXIMUM -> Exprs.constant(type, Math.max(left, right));
            case BIT_AND -> Exprs.constant(type, left & right);
            case BIT_OR -> Exprs.constant(type, left | right);
            case BIT_XOR -> Exprs.constant(type, left ^ right);
            case BIT_NOT -> Exprs.constant(type, ~left);
            case SHIFT_LEFT -> Exprs.constant(type, left << right);
            case SHIFT_RIGHT -> Exprs.constant(type, left >> right);
            case EQUAL -> Expr.Constant.of(left == right);
            case NOT_EQUAL -> Expr.Constant.of(left != right);
            case LESS -> Expr.Constant.of(left < right);
            case LESS_EQUAL -> Expr.Constant.of(left <= right);
            default -> apply;
        };
    }
}
