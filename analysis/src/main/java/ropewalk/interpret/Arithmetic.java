package ropewalk.interpret;

import ropewalk.if1.Opcode;
import ropewalk.interpret.Value.Bool;
import ropewalk.interpret.Value.Char;
import ropewalk.interpret.Value.DoubleReal;
import ropewalk.interpret.Value.Int;
import ropewalk.interpret.Value.Real;
import ropewalk.source.Span;

/**
 * The operations on scalars. A real is computed as a double and then rounded, which for {@code + - * /} gives exactly
 * the single-precision result, since a double has more than twice a real's digits.
 */
final class Arithmetic {
    private Arithmetic() {}

    static Value unary(Opcode opcode, Value operand) {
        double x = number(operand);
        return switch (opcode) {
            case NOT -> new Bool(x == 0);
            case BOOL -> new Bool(x != 0);
            case CHAR -> new Char((int) x & 0xFF);
            case SINGLE -> new Real((float) x);
            case DOUBLE -> new DoubleReal(x);
            case INT -> new Int((int) Math.floor(x + 0.5));
            case FLOOR -> new Int((int) Math.floor(x));
            case TRUNC -> new Int((int) x);
            case NEG -> operand instanceof Int integer ? new Int(-integer.value()) : like(operand, -x);
            case ABS ->
                operand instanceof Int integer ? new Int(Math.abs(integer.value())) : like(operand, Math.abs(x));
            default -> throw notApplicable(opcode, operand);
        };
    }

    static Value binary(Opcode opcode, Value left, Value right, Span span) {
        return switch (opcode) {
            case EQUAL -> new Bool(number(left) == number(right));
            case NOT_EQUAL -> new Bool(number(left) != number(right));
            case LESS -> new Bool(number(left) < number(right));
            case LESS_EQUAL -> new Bool(number(left) <= number(right));
            default -> {
                if (left instanceof Int a && right instanceof Int b) {
                    yield new Int(integer(opcode, a.value(), b.value(), span));
                }
                if (left instanceof Bool a && right instanceof Bool b) {
                    yield new Bool(opcode == Opcode.PLUS ? a.value() || b.value() : a.value() && b.value());
                }
                yield like(left, floating(opcode, number(left), number(right)));
            }
        };
    }

    /** Any scalar as a double, which holds each of them exactly. */
    static double number(Value value) {
        if (value instanceof Int integer) {
            return integer.value();
        } else if (value instanceof DoubleReal real) {
            return real.value();
        } else if (value instanceof Real real) {
            return real.value();
        } else if (value instanceof Char character) {
            return character.code();
        }
        return ((Bool) value).value() ? 1 : 0;
    }

    /** A floating-point result in the precision of {@code operand}. */
    static Value like(Value operand, double result) {
        return operand instanceof Real ? new Real((float) result) : new DoubleReal(result);
    }

    private static double floating(Opcode opcode, double x, double y) {
        return switch (opcode) {
            case PLUS -> x + y;
            case MINUS -> x - y;
            case TIMES -> x * y;
            case DIV -> x / y;
            case MIN -> Math.min(x, y);
            case MAX -> Math.max(x, y);
            case EXP -> Math.pow(x, y);
            default -> throw notApplicable(opcode, x);
        };
    }

    private static int integer(Opcode opcode, int a, int b, Span span) {
        if (b == 0 && opcode == Opcode.DIV) {
            throw new ProgramFault(span, "integer division by zero: " + a + " / 0");
        }
        if (b == 0 && opcode == Opcode.MOD) {
            throw new ProgramFault(span, "mod by zero: mod(" + a + ", 0)");
        }
        return switch (opcode) {
            case PLUS -> a + b;
            case MINUS -> a - b;
            case TIMES -> a * b;
            case DIV -> a / b;
            case MOD -> Math.floorMod(a, b);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case EXP -> power(a, b, span);
            default -> throw notApplicable(opcode, a);
        };
    }

    /** Wraps as repeated multiplication does. A negative power is 1 divided by the positive one, truncated. */
    private static int power(int base, int exponent, Span span) {
        if (exponent < 0 && base == 0) {
            throw new ProgramFault(span, "integer division by zero: exp(0, " + exponent + ")");
        }
        if (exponent < 0) {
            return Math.abs(base) == 1 ? power(base, exponent & 1, span) : 0;
        }
        if (exponent == 0) {
            return 1;
        }
        return (exponent % 2 == 0 ? 1 : base) * power(base * base, exponent / 2, span);
    }

    private static IllegalArgumentException notApplicable(Opcode opcode, Object operand) {
        return new IllegalArgumentException(opcode.title() + " does not apply to " + operand);
    }
}
