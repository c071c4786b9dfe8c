package ropewalk.c.translate;

import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Integers;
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
        if ((operation == Primitive.ADD || operation == Primitive.SUBTRACT) && Exprs.equalsConstant(last, 0)) {
            return first;
        } else if (operation == Primitive.CHOOSE) {
            return first instanceof Expr.Constant ? Exprs.choose(first, apply.operand(1), last) : apply;
        }
        if (!(first instanceof Expr.Constant left && last instanceof Expr.Constant right)) {
            return apply;
        } else if (operation == Primitive.CAST) {
            return cast(left.value() instanceof Boolean truth ? (truth ? 1 : 0) : (Number) left.value(), apply.type());
        } else if (Exprs.isIntegral(left.type())) {
            return Integers.fold(apply);
        }
        return switch (operation) {
            case NEGATE -> Exprs.number(apply.type(), -((Number) left.value()).doubleValue());
            case NOT -> Exprs.not(left);
            case AND -> Exprs.and(left, right);
            case OR -> Exprs.or(left, right);
            default -> apply;
        };
    }

    private static Expr cast(Number number, Type type) {
        if (type == Type.Scalar.REAL) {
            return new Expr.Constant(type, number.floatValue());
        }
        return Exprs.isIntegral(type)
                ? Exprs.constant(type, number.longValue())
                : Exprs.number(type, number.doubleValue());
    }
}
