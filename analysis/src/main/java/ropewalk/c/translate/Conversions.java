package ropewalk.c.translate;

import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.procedure.Steps;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Converts numbers as C does. */
final class Conversions {
    private static final Expr LOW_HALF = Exprs.constant(Type.Scalar.LONG, 0xFFFF_FFFFL);

    private Conversions() {}

    static Value convert(Value value, Arithmetic to) {
        Arithmetic from = value.type();
        if (from == to) {
            return value;
        } else if (to == Arithmetic.BOOL) {
            return new Value(truth(value), to);
        } else if (from == Arithmetic.BOOL) {
            return new Value(cast(cast(value.expr(), Type.Scalar.INTEGER), to.type()), to);
        } else if (from == Arithmetic.UNSIGNED_LONG && to.isFloating() && !isNatural(value.expr())) {
            return new Value(unsignedToFloating(value.expr(), to.type()), to);
        } else if (to == Arithmetic.UNSIGNED_LONG && from.isFloating()) {
            return new Value(floatingToUnsigned(value.expr()), to);
        }
        Expr cast = cast(value.expr(), to.type());
        return from.isFloating() ? new Value(cast, to) : wrap(cast, to);
    }

    /** A value to assign, which the store itself narrows. */
    static Expr stored(Value value, Arithmetic to) {
        Arithmetic held =
                to == Arithmetic.UNSIGNED ? Arithmetic.LONG : to.storage().narrows() ? Arithmetic.INT : to;
        Expr converted = convert(value, held).expr();
        return to == Arithmetic.UNSIGNED ? unwrap(converted) : converted;
    }

    static Expr truth(Value value) {
        Expr expr = value.expr();
        if (value.type() == Arithmetic.BOOL) {
            return expr;
        } else if (expr instanceof Expr.Constant constant) {
            return Expr.Constant.of(((Number) constant.value()).doubleValue() != 0);
        }
        return Folding.apply(Primitive.NOT_EQUAL, Type.Scalar.BOOLEAN, Span.NONE, expr, Exprs.number(expr.type(), 0));
    }

    /** Brings an integer into the range of a type. */
    static Value wrap(Expr integer, Arithmetic type) {
        Expr wrapped = switch (type) {
            case CHAR, SHORT -> {
                long sign = type == Arithmetic.CHAR ? 0x80 : 0x8000;
                Expr low = with(Primitive.BIT_AND, integer, 2 * sign - 1);
                yield with(Primitive.SUBTRACT, with(Primitive.BIT_XOR, low, sign), sign);
            }
            case UNSIGNED_CHAR -> with(Primitive.BIT_AND, integer, 0xFF);
            case UNSIGNED_SHORT -> with(Primitive.BIT_AND, integer, 0xFFFF);
            case UNSIGNED -> Folding.apply(Primitive.BIT_AND, integer.type(), Span.NONE, unwrap(integer), LOW_HALF);
            default -> integer;
        };
        return new Value(wrapped, type);
    }

    /** Undoes the wrapping of unsigned sums and products, which leaves the low 32 bits as they were. */
    static Expr unwrap(Expr integer) {
        if (integer instanceof Expr.Apply apply && integer.type() == Type.Scalar.LONG) {
            if (Exprs.is(apply, Primitive.BIT_AND) && apply.operand(1).equals(LOW_HALF)) {
                return apply.operand(0);
            } else if (Exprs.is(apply, Primitive.ADD)
                    || Exprs.is(apply, Primitive.SUBTRACT)
                    || Exprs.is(apply, Primitive.MULTIPLY)) {
                return apply.with(
                        apply.operands().stream().map(Conversions::unwrap).toList());
            }
        }
        return integer;
    }

    /** A subscript or a loop's bound, in which an unsigned sum is taken not to wrap, so that it stays affine. */
    static Expr index(Value value) {
        Expr expr = convert(value, value.type().promoted()).expr();
        boolean small = Trees.subexpressions(unwrap(expr))
                .allMatch(part -> Math.abs(Exprs.valueOf(part).orElse(0)) < 1 << 24);
        return value.type() == Arithmetic.UNSIGNED && small ? unwrap(expr) : expr;
    }

    /** Whether the form of an integer shows that it is not negative. */
    static boolean isNatural(Expr integer) {
        if (!(integer instanceof Expr.Apply apply && apply.operation() instanceof Primitive operation)) {
            return Exprs.valueOf(integer).orElse(-1) >= 0;
        }
        return switch (operation) {
            case BIT_AND -> apply.operands().stream().anyMatch(Conversions::isNatural);
            case REMAINDER, SHIFT_RIGHT -> isNatural(apply.operand(0));
            default -> false;
        };
    }

    /** Whether an integer is built without subtraction or negative numbers, so that it is natural if its variables are. */
    static boolean onlyGrows(Expr integer) {
        return Exprs.is(integer, Primitive.CELL)
                || (integer instanceof Expr.Apply apply
                        ? !Exprs.is(apply, Primitive.SUBTRACT)
                                && !Exprs.is(apply, Primitive.NEGATE)
                                && !Exprs.is(apply, Primitive.BIT_NOT)
                                && apply.operands().stream().allMatch(Conversions::onlyGrows)
                        : Exprs.valueOf(integer).orElse(0) >= 0);
    }

    static Expr with(Primitive operation, Expr integer, long constant) {
        return Folding.apply(operation, integer.type(), Span.NONE, integer, Exprs.constant(integer.type(), constant));
    }

    static Expr isNegative(Expr integer) {
        return Exprs.less(integer, Exprs.constant(integer.type(), 0));
    }

    /** Half of an unsigned long, rounded down. */
    static Expr half(Expr bits) {
        return with(Primitive.BIT_AND, with(Primitive.SHIFT_RIGHT, bits, 1), Long.MAX_VALUE);
    }

    /** Whether an expression has no effects, and is so short that copying it again and again does no harm. */
    static boolean isRepeatable(Expr expression) {
        return !Steps.invokes(expression) && Trees.subexpressions(expression).count() <= 40;
    }

    static Expr repeatable(Expr expression) {
        if (!isRepeatable(expression)) {
            throw new NotNumerical("unsigned 64-bit arithmetic on a call or a long expression");
        }
        return expression;
    }

    static Expr cast(Expr operand, Type type) {
        return Exprs.cast(operand, type) instanceof Expr.Apply cast && operand instanceof Expr.Constant
                ? Folding.foldAll(cast)
                : Exprs.cast(operand, type);
    }

    private static Expr unsignedToFloating(Expr bits, Type type) {
        // The lowest bit is kept so that the half rounds as the whole would.
        Expr odd = with(Primitive.BIT_AND, repeatable(bits), 1);
        Expr half = cast(Folding.apply(Primitive.BIT_OR, bits.type(), Span.NONE, half(bits), odd), type);
        Expr twice = Expr.Apply.of(Primitive.MULTIPLY, type, Exprs.number(type, 2), half);
        return Exprs.choose(isNegative(bits), twice, cast(bits, type));
    }

    private static Expr floatingToUnsigned(Expr real) {
        Expr top = Exprs.number(real.type(), 0x1p63);
        Expr excess = cast(Expr.Apply.of(Primitive.SUBTRACT, real.type(), repeatable(real), top), Type.Scalar.LONG);
        return Exprs.choose(
                Expr.Apply.of(Primitive.LESS, Type.Scalar.BOOLEAN, real, top),
                cast(real, Type.Scalar.LONG),
                with(Primitive.BIT_XOR, excess, Long.MIN_VALUE));
    }
}
