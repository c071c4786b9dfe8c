package ropewalk.execute;

import java.util.List;
import ropewalk.interpret.ProgramFault;
import ropewalk.ir.Expr;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Primitive;
import ropewalk.types.Type;

/** C's and Fortran's arithmetic, on boxed scalars. */
final class Operations {
    private Operations() {}

    static Object apply(Expr.Apply apply, List<Object> in) {
        Object left = in.get(0);
        Object right = in.get(in.size() - 1);
        Object result;
        if (apply.operation() instanceof MathFunction function) {
            result = library(function, ((Number) left).doubleValue(), ((Number) right).doubleValue());
        } else if (apply.operation() == Primitive.CAST) {
            result = left;
        } else if (left instanceof Boolean p && right instanceof Boolean q) {
            result = logical((Primitive) apply.operation(), p, q);
        } else if (left instanceof Float || left instanceof Double) {
            // A float's sum, product, quotient or root is the same when it is rounded by way of a double.
            result = real((Primitive) apply.operation(), ((Number) left).doubleValue(), ((Number) right).doubleValue());
        } else {
            result = whole(apply, ((Number) left).longValue(), ((Number) right).longValue());
        }
        return convert(result, apply.type());
    }

    static Object convert(Object value, Type type) {
        Number number = value instanceof Boolean truth ? Integer.valueOf(truth ? 1 : 0) : (Number) value;
        return switch ((Type.Scalar) type) {
            case BOOLEAN -> Boolean.valueOf(number.doubleValue() != 0);
            case INTEGER, CHARACTER -> Integer.valueOf(number.intValue());
            case LONG -> Long.valueOf(number.longValue());
            case REAL -> Float.valueOf(number.floatValue());
            case DOUBLE, NULL -> Double.valueOf(number.doubleValue());
        };
    }

    private static boolean logical(Primitive primitive, boolean p, boolean q) {
        return switch (primitive) {
            case NOT -> !p;
            case AND -> p && q;
            case OR -> p || q;
            case EQUAL -> p == q;
            case NOT_EQUAL -> p != q;
            default -> throw new IllegalArgumentException(primitive + " of truth values");
        };
    }

    private static Object whole(Expr.Apply apply, long a, long b) {
        Primitive primitive = (Primitive) apply.operation();
        boolean divides =
                primitive == Primitive.DIVIDE || primitive == Primitive.REMAINDER || primitive == Primitive.MODULO;
        if ((divides && b == 0) || (primitive == Primitive.POWER && a == 0 && b < 0)) {
            throw new ProgramFault(apply.span(), "integer division by zero");
        }
        long places = b & (apply.type() == Type.Scalar.LONG ? 63 : 31);
        return switch (primitive) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case MODULO -> Math.floorMod(a, b);
            case FLOOR_DIVIDE -> Math.floorDiv(a, b);
            case POWER -> power(a, b);
            case NEGATE -> -a;
            case ABSOLUTE -> Math.abs(a);
            case MINIMUM -> Math.min(a, b);
            case MAXIMUM -> Math.max(a, b);
            case BIT_AND -> a & b;
            case BIT_OR -> a | b;
            case BIT_XOR -> a ^ b;
            case BIT_NOT -> ~a;
            case SHIFT_LEFT -> a << places;
            case SHIFT_RIGHT -> a >> places;
            case EQUAL -> a == b;
            case NOT_EQUAL -> a != b;
            case LESS -> a < b;
            case LESS_EQUAL -> a <= b;
            default -> throw new IllegalArgumentException(primitive + " of integers");
        };
    }

    private static long power(long base, long exponent) {
        if (exponent == 0 || (exponent < 0 && Math.abs(base) != 1)) {
            return exponent == 0 ? 1 : 0;
        }
        long half = power(base, Math.abs(exponent / 2));
        return half * half * (exponent % 2 == 0 ? 1 : base);
    }

    private static Object real(Primitive primitive, double x, double y) {
        return switch (primitive) {
            case ADD -> x + y;
            case SUBTRACT -> x - y;
            case MULTIPLY -> x * y;
            case DIVIDE -> x / y;
            case POWER -> Math.pow(x, y);
            case NEGATE -> -x;
            case ABSOLUTE -> Math.abs(x);
            case MINIMUM -> Math.min(x, y);
            case MAXIMUM -> Math.max(x, y);
            case FLOOR -> Math.floor(x);
            case ROUND -> Math.floor(x + 0.5);
            case EQUAL -> x == y;
            case NOT_EQUAL -> x != y;
            case LESS -> x < y;
            case LESS_EQUAL -> x <= y;
            default -> library(MathFunction.valueOf(primitive.name()), x, y);
        };
    }

    private static double library(MathFunction function, double x, double y) {
        return switch (function) {
            case SQRT -> Math.sqrt(x);
            case CBRT -> Math.cbrt(x);
            case EXP -> Math.exp(x);
            case EXP2 -> Math.pow(2, x);
            case EXPM1 -> Math.expm1(x);
            case LOG -> Math.log(x);
            case LOG2 -> Math.scalb(1.0, Math.getExponent(x)) == x ? Math.getExponent(x) : Math.log(x) / Math.log(2);
            case LOG10 -> Math.log10(x);
            case LOG1P -> Math.log1p(x);
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case TAN -> Math.tan(x);
            case ASIN -> Math.asin(x);
            case ACOS -> Math.acos(x);
            case ATAN -> Math.atan(x);
            case SINH -> Math.sinh(x);
            case COSH -> Math.cosh(x);
            case TANH -> Math.tanh(x);
            case FABS -> Math.abs(x);
            case FLOOR -> Math.floor(x);
            case CEIL -> Math.ceil(x);
            case TRUNC -> x < 0 ? Math.ceil(x) : Math.floor(x);
            case ROUND -> Math.abs(x % 1) == 0.5 ? x + x % 1 : Math.rint(x);
            case RINT -> Math.rint(x);
            case POW -> x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
            case ATAN2 -> Math.atan2(x, y);
            case HYPOT -> Math.hypot(x, y);
            case FMOD -> x % y;
            case FMIN -> Double.isNaN(x) || y < x ? y : x;
            case FMAX -> Double.isNaN(x) || y > x ? y : x;
            case COPYSIGN -> Math.copySign(x, y);
        };
    }
}
