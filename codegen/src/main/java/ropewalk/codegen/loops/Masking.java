package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Writes the choices, minima and maxima of an integer loop as arithmetic on masks, which are all ones for true and zero
 * for false, since HotSpot 17 has no vector form of a choice. Each formula is exact for all integers. Equivalent
 * spellings are not all vectorised, so measure any change.
 */
final class Masking {
    private static final Expr ALL_ONES = Expr.Constant.of(-1);

    /** The mask of a condition, or of its opposite. */
    private record Mask(Expr bits, boolean opposite) {
        Expr as(boolean wanted) {
            return wanted == opposite ? bits : of(Primitive.SUBTRACT, ALL_ONES, bits);
        }
    }

    private final List<Statement> out = new ArrayList<>();

    private Masking() {}

    /** Both arms of a choice are computed, so the result is of use only if all its operands are safe to read. */
    static List<Statement> apply(List<Statement> body) {
        Masking masking = new Masking();
        for (Statement statement : body) {
            Statement masked = Rewrite.expressions(statement, masking::value);
            masking.out.add(masked);
        }
        if (!masking.out.equals(body)) {
            masking.out.add(
                    0,
                    new Statement.Comment(
                            "Choices are made with masks of bits, which vector instructions can do.", Span.NONE));
        }
        return masking.out;
    }

    private Expr value(Expr expression) {
        if (!(expression instanceof Expr.Apply apply)
                || apply.type() != Type.Scalar.INTEGER
                || Exprs.is(apply, Primitive.ELEMENT)) {
            return expression;
        } else if (Exprs.is(apply, Primitive.CHOOSE) && comparesIntegers(apply.operand(0))) {
            Mask mask = mask((Expr.Apply) apply.operand(0));
            Expr set = value(apply.operand(mask.opposite() ? 2 : 1));
            Expr clear = named("other", value(apply.operand(mask.opposite() ? 1 : 2)));
            Expr change = Exprs.subtract(set, clear);
            return Exprs.add(clear, change.equals(ALL_ONES) ? mask.bits() : of(Primitive.BIT_AND, change, mask.bits()));
        } else if (Exprs.is(apply, Primitive.MINIMUM) || Exprs.is(apply, Primitive.MAXIMUM)) {
            Order order = order(apply.operand(0), apply.operand(1));
            Expr ifLess = of(Primitive.BIT_AND, order.gap(), order.less());
            return Exprs.is(apply, Primitive.MINIMUM)
                    ? of(Primitive.ADD, order.right(), ifLess)
                    : of(Primitive.SUBTRACT, order.left(), ifLess);
        }
        return Rewrite.operands(apply, this::value);
    }

    private static boolean comparesIntegers(Expr condition) {
        return condition instanceof Expr.Apply test
                && test.operation() instanceof Primitive primitive
                && switch (primitive) {
                    case NOT, AND, OR -> test.operands().stream().allMatch(Masking::comparesIntegers);
                    case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL -> test.operand(0).type() == Type.Scalar.INTEGER;
                    default -> false;
                };
    }

    private Mask mask(Expr.Apply test) {
        Primitive primitive = (Primitive) test.operation();
        return switch (primitive) {
            case NOT -> {
                Mask inner = mask((Expr.Apply) test.operand(0));
                yield new Mask(inner.bits(), !inner.opposite());
            }
            case AND, OR -> {
                Mask first = mask((Expr.Apply) test.operand(0));
                Expr second = mask((Expr.Apply) test.operand(1)).as(first.opposite());
                Primitive join =
                        (primitive == Primitive.AND) == first.opposite() ? Primitive.BIT_OR : Primitive.BIT_AND;
                yield new Mask(of(join, first.bits(), second), first.opposite());
            }
            case EQUAL, NOT_EQUAL -> {
                Expr distance =
                        of(Primitive.ABSOLUTE, of(Primitive.SUBTRACT, value(test.operand(0)), value(test.operand(1))));
                yield new Mask(named("differs", sign(of(Primitive.NEGATE, distance))), primitive == Primitive.EQUAL);
            }
            case LESS -> new Mask(order(test.operand(0), test.operand(1)).less(), false);
            default -> new Mask(order(test.operand(1), test.operand(0)).less(), true);
        };
    }

    /** Two values, their difference, and the mask of the first being less. */
    private record Order(Expr left, Expr right, Expr gap, Expr less) {}

    private Order order(Expr first, Expr second) {
        Expr left = named("left", value(first));
        Expr right = named("right", value(second));
        Expr gap = named("gap", of(Primitive.SUBTRACT, left, right));
        // The sign of the gap, corrected for overflow.
        Expr unlessRightIsNegative =
                of(Primitive.BIT_AND, of(Primitive.BIT_OR, left, gap), of(Primitive.SUBTRACT, ALL_ONES, right));
        Expr less = sign(of(Primitive.BIT_OR, unlessRightIsNegative, of(Primitive.BIT_AND, left, gap)));
        return new Order(left, right, gap, named("less", less));
    }

    private static Expr sign(Expr value) {
        return of(Primitive.SHIFT_RIGHT, value, Expr.Constant.of(Integer.SIZE - 1));
    }

    private static Expr of(Primitive primitive, Expr... operands) {
        return Expr.Apply.of(primitive, Type.Scalar.INTEGER, operands);
    }

    private Expr named(String name, Expr value) {
        if (!(value instanceof Expr.Apply)) {
            return value;
        }
        Variable variable = new Variable(name, value.type());
        out.add(new Statement.Let(variable, value));
        return variable;
    }
}
