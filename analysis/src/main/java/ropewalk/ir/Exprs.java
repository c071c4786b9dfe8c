package ropewalk.ir;

import java.util.List;
import java.util.OptionalLong;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Builds expressions, folding constants and trivial cases. Arithmetic is on INTEGER and LONG and wraps as they do; where
 * the two are mixed, the INTEGER is widened. An operand that can fault or has an effect is never folded away.
 */
public final class Exprs {
    public static final Expr TRUE = Expr.Constant.of(true);
    public static final Expr FALSE = Expr.Constant.of(false);

    private Exprs() {}

    /** An INTEGER or LONG constant. */
    public static Expr constant(Type type, long value) {
        return type == Type.Scalar.LONG ? new Expr.Constant(type, value) : Expr.Constant.of((int) value);
    }

    /** The constant of a scalar type that is nearest to a number. As a boolean, a positive number is true. */
    public static Expr number(Type type, double value) {
        return switch ((Type.Scalar) type) {
            case BOOLEAN -> Expr.Constant.of(value > 0);
            case CHARACTER -> new Expr.Constant(type, (char) Math.max(0, Math.min(value, 255)));
            case INTEGER -> Expr.Constant.of((int) value);
            case LONG -> constant(type, (long) value);
            case REAL -> new Expr.Constant(type, (float) value);
            case DOUBLE -> new Expr.Constant(type, value);
            case NULL -> Expr.Constant.NIL;
        };
    }

    /** The value of an INTEGER or LONG constant. */
    public static OptionalLong valueOf(Expr expression) {
        return expression instanceof Expr.Constant constant && isIntegral(constant.type())
                ? OptionalLong.of(((Number) constant.value()).longValue())
                : OptionalLong.empty();
    }

    public static boolean isIntegral(Type type) {
        return type == Type.Scalar.INTEGER || type == Type.Scalar.LONG;
    }

    public static boolean isFloating(Type type) {
        return type == Type.Scalar.REAL || type == Type.Scalar.DOUBLE;
    }

    /** Whether values of the type have owners: arrays, streams, records and unions. */
    public static boolean isCounted(Type type) {
        return type instanceof Type.ArrayOf
                || type instanceof Type.StreamOf
                || type instanceof Type.RecordOf
                || type instanceof Type.UnionOf;
    }

    /** Whether an expression applies the primitive at its top. */
    public static boolean is(Expr expression, Primitive primitive) {
        return expression instanceof Expr.Apply apply && apply.operation() == primitive;
    }

    /** Whether an expression calls the support library at its top. */
    public static boolean isSupport(Expr expression) {
        return expression instanceof Expr.Apply apply && apply.operation() instanceof Operation.Support;
    }

    /** Whether evaluating an expression can neither fault nor have an effect, so that it may be moved or dropped. */
    public static boolean isHarmless(Expr expression) {
        return !(expression instanceof Expr.Apply apply)
                || ((apply.operation() instanceof MathFunction
                                || (apply.operation() instanceof Primitive primitive
                                        && !primitive.canFault(apply.operands())
                                        && !primitive.hasEffect()))
                        && apply.operands().stream().allMatch(Exprs::isHarmless));
    }

    /** Whether two expressions are equal but for their spans. */
    public static boolean same(Expr left, Expr right) {
        return withoutSpans(left).equals(withoutSpans(right));
    }

    public static Expr withoutSpans(Expr expression) {
        return Rewrite.bottomUp(
                expression,
                part -> part instanceof Expr.Apply apply
                        ? new Expr.Apply(apply.operation(), apply.operands(), apply.type(), Span.NONE)
                        : part);
    }

    public static Expr add(Expr left, Expr right) {
        Type type = wider(left, right);
        if (valueOf(right).isPresent()) {
            return add(cast(left, type), valueOf(right).getAsLong());
        } else if (valueOf(left).isPresent()) {
            return add(cast(right, type), valueOf(left).getAsLong());
        }
        return binary(Primitive.ADD, type, left, right);
    }

    /** Merges the offset with one that the expression already ends in. */
    public static Expr add(Expr base, long offset) {
        Type type = base.type();
        if (valueOf(base).isPresent()) {
            return constant(type, valueOf(base).getAsLong() + offset);
        }
        if (base instanceof Expr.Apply sum && (is(sum, Primitive.ADD) || is(sum, Primitive.SUBTRACT))) {
            OptionalLong inner = valueOf(sum.operand(1));
            if (inner.isPresent()) {
                return add(sum.operand(0), offset + (is(sum, Primitive.ADD) ? inner.getAsLong() : -inner.getAsLong()));
            }
        }
        long wrapped = type == Type.Scalar.LONG ? offset : (int) offset;
        if (wrapped == 0) {
            return base;
        }
        return wrapped < 0
                ? Expr.Apply.of(Primitive.SUBTRACT, type, base, constant(type, -wrapped))
                : Expr.Apply.of(Primitive.ADD, type, base, constant(type, wrapped));
    }

    public static Expr subtract(Expr left, Expr right) {
        Type type = wider(left, right);
        if (valueOf(right).isPresent()) {
            return add(cast(left, type), -valueOf(right).getAsLong());
        } else if (interchangeable(left, right)) {
            return constant(type, 0);
        } else if (equalsConstant(left, 0)) {
            return negate(cast(right, type));
        }
        return binary(Primitive.SUBTRACT, type, left, right);
    }

    public static Expr negate(Expr operand) {
        if (valueOf(operand).isPresent()) {
            return constant(operand.type(), -valueOf(operand).getAsLong());
        }
        return operand instanceof Expr.Apply negation && is(negation, Primitive.NEGATE)
                ? negation.operand(0)
                : Expr.Apply.of(Primitive.NEGATE, operand.type(), operand);
    }

    public static Expr multiply(Expr left, Expr right) {
        Type type = wider(left, right);
        if (valueOf(right).isPresent()) {
            return valueOf(left).isPresent()
                    ? constant(type, valueOf(left).getAsLong() * valueOf(right).getAsLong())
                    : multiply(right, left);
        } else if (equalsConstant(left, 0) && isHarmless(right)) {
            return constant(type, 0);
        } else if (equalsConstant(left, 1)) {
            return cast(right, type);
        } else if (equalsConstant(left, -1)) {
            return negate(cast(right, type));
        }
        return binary(Primitive.MULTIPLY, type, left, right);
    }

    public static Expr minimum(Expr left, Expr right) {
        return extreme(Primitive.MINIMUM, lessEqual(left, right), left, right);
    }

    public static Expr maximum(Expr left, Expr right) {
        return extreme(Primitive.MAXIMUM, lessEqual(right, left), left, right);
    }

    private static Expr extreme(Primitive primitive, Expr leftWins, Expr left, Expr right) {
        Type type = wider(left, right);
        return leftWins instanceof Expr.Constant
                ? cast(leftWins.equals(TRUE) ? left : right, type)
                : binary(primitive, type, left, right);
    }

    public static Expr lessEqual(Expr below, Expr above) {
        if (valueOf(below).isPresent() && valueOf(above).isPresent()) {
            return Expr.Constant.of(valueOf(below).getAsLong() <= valueOf(above).getAsLong());
        }
        return interchangeable(below, above) ? TRUE : binary(Primitive.LESS_EQUAL, Type.Scalar.BOOLEAN, below, above);
    }

    public static Expr less(Expr left, Expr right) {
        Expr opposite = lessEqual(right, left);
        return opposite instanceof Expr.Constant
                ? not(opposite)
                : binary(Primitive.LESS, Type.Scalar.BOOLEAN, left, right);
    }

    public static Expr equal(Expr left, Expr right) {
        Expr bothWays = and(lessEqual(left, right), lessEqual(right, left));
        return bothWays instanceof Expr.Constant ? bothWays : binary(Primitive.EQUAL, Type.Scalar.BOOLEAN, left, right);
    }

    public static Expr and(Expr left, Expr right) {
        return connective(Primitive.AND, TRUE, left, right);
    }

    public static Expr or(Expr left, Expr right) {
        return connective(Primitive.OR, FALSE, left, right);
    }

    private static Expr connective(Primitive primitive, Expr identity, Expr left, Expr right) {
        if (left.equals(identity) || (right.equals(not(identity)) && isHarmless(left))) {
            return right;
        } else if (right.equals(identity) || (left.equals(not(identity)) && isHarmless(right))) {
            return left;
        }
        return Expr.Apply.of(primitive, Type.Scalar.BOOLEAN, left, right);
    }

    public static Expr not(Expr operand) {
        if (operand instanceof Expr.Constant) {
            return Expr.Constant.of(!operand.equals(TRUE));
        }
        return operand instanceof Expr.Apply negation && is(negation, Primitive.NOT)
                ? negation.operand(0)
                : Expr.Apply.of(Primitive.NOT, Type.Scalar.BOOLEAN, operand);
    }

    public static Expr choose(Expr condition, Expr then, Expr otherwise) {
        if (condition instanceof Expr.Constant) {
            return condition.equals(TRUE) ? then : otherwise;
        }
        return Expr.Apply.of(Primitive.CHOOSE, then.type(), condition, then, otherwise);
    }

    public static Expr cast(Expr operand, Type type) {
        if (operand.type().equals(type)) {
            return operand;
        } else if (isIntegral(type) && valueOf(operand).isPresent()) {
            return constant(type, valueOf(operand).getAsLong());
        } else if (type == Type.Scalar.INTEGER
                && operand.type() == Type.Scalar.LONG
                && operand instanceof Expr.Apply widening
                && is(widening, Primitive.CAST)
                && widening.operand(0).type() == type) {
            return widening.operand(0);
        }
        return Expr.Apply.of(Primitive.CAST, type, operand);
    }

    /** An element of an array or stream. A LONG index is narrowed. */
    public static Expr element(Expr array, Expr index, Span span) {
        return new Expr.Apply(
                Primitive.ELEMENT, List.of(array, cast(index, Type.Scalar.INTEGER)), elementType(array.type()), span);
    }

    /** A row at some subscripts, fetched so that it cannot fault: it covers nothing if it is not there. */
    public static Expr peeked(Expr row) {
        return row instanceof Expr.Apply element && is(element, Primitive.ELEMENT)
                ? Expr.Apply.of(Primitive.PEEK, row.type(), peeked(element.operand(0)), element.operand(1))
                : row;
    }

    /** The type of the elements of an array, a stream or a buffer. */
    public static Type elementType(Type type) {
        if (type instanceof Type.Buffer buffer) {
            return buffer.element();
        }
        return type instanceof Type.StreamOf stream ? stream.element() : ((Type.ArrayOf) type).element();
    }

    public static Expr lowerBound(Expr array) {
        return Expr.Apply.of(Primitive.LOWER_BOUND, Type.Scalar.INTEGER, array);
    }

    public static Expr upperBound(Expr array) {
        return Expr.Apply.of(Primitive.UPPER_BOUND, Type.Scalar.INTEGER, array);
    }

    public static Expr size(Expr array) {
        return Expr.Apply.of(Primitive.SIZE, Type.Scalar.INTEGER, array);
    }

    public static boolean equalsConstant(Expr expression, long value) {
        return valueOf(expression).equals(OptionalLong.of(value));
    }

    private static boolean interchangeable(Expr left, Expr right) {
        return isIntegral(left.type()) && isHarmless(left) && same(left, right);
    }

    private static Type wider(Expr left, Expr right) {
        return right.type() == Type.Scalar.LONG ? right.type() : left.type();
    }

    private static Expr binary(Primitive primitive, Type result, Expr left, Expr right) {
        Type type = wider(left, right);
        return Expr.Apply.of(primitive, result, cast(left, type), cast(right, type));
    }
}
