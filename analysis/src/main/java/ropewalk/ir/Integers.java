package ropewalk.ir;

import ropewalk.types.Type;

/** Works out operations on INTEGER and LONG constants, wrapping as their types do. */
public final class Integers {
    private Integers() {}

    /** The value of an operation whose operands are such constants. Any other is left as it is, as is a division by zero. */
    public static Expr fold(Expr expression) {
        if (!(expression instanceof Expr.Apply apply && apply.operation() instanceof Primitive primitive)
                || apply.operands().isEmpty()
                || !apply.operands().stream()
                        .allMatch(operand -> Exprs.valueOf(operand).isPresent())
                || primitive.canFault(apply.operands())) {
            return expression;
        }
        long left = Exprs.valueOf(apply.operand(0)).orElseThrow();
        long right = Exprs.valueOf(apply.operand(apply.operands().size() - 1)).orElseThrow();
        Type type = apply.type();
        return switch (primitive) {
            case ADD -> Exprs.constant(type, left + right);
            case SUBTRACT -> Exprs.constant(type, left - right);
            case MULTIPLY -> Exprs.constant(type, left * right);
            case DIVIDE -> Exprs.constant(type, left / right);
            case REMAINDER -> Exprs.constant(type, left % right);
            case MODULO -> Exprs.constant(type, Math.floorMod(left, right));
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
