package ropewalk.codegen.c;

import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.types.Type;

/** The operations that are right in SISAL, yet that a C compiler warns about because it can see how they come out. */
final class Foregone {
    private Foregone() {}

    static boolean is(Expr.Apply apply) {
        Type type = apply.operand(0).type();
        if (Exprs.isFloating(type) || type == Type.Scalar.LONG || !(apply.operation() instanceof Primitive primitive)) {
            return false;
        }
        return switch (primitive) {
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL ->
                Exprs.same(apply.operand(0), apply.operand(1))
                        || apply.operands().stream().anyMatch(Foregone::isOutOfReach)
                        || (apply.operands().stream().anyMatch(Foregone::isNarrow)
                                && apply.operands().stream()
                                        .anyMatch(operand -> Exprs.isIntegral(operand.type())
                                                && Trees.free(operand).isEmpty()));
            // Arithmetic on constants may overflow.
            case ADD, SUBTRACT, MULTIPLY, NEGATE -> Trees.free(apply).isEmpty();
            default -> false;
        };
    }

    /** The first and the last character. */
    private static boolean isOutOfReach(Expr operand) {
        return operand instanceof Expr.Constant constant
                && constant.value() instanceof Character code
                && (code == 0 || code == 255);
    }

    /** An integer that was a character or a boolean, or of which some bits are known. */
    private static boolean isNarrow(Expr operand) {
        return Exprs.is(operand, Primitive.CAST)
                || Exprs.is(operand, Primitive.BIT_AND)
                || Exprs.is(operand, Primitive.BIT_OR);
    }
}
