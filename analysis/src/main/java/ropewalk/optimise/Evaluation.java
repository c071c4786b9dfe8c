package ropewalk.optimise;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Literals;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand.Literal;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Use;
import ropewalk.types.Type;
import ropewalk.types.Type.Scalar;

/**
 * Scalar arithmetic on literals. It is kept apart from the interpreter's, which checks it. Powers and library calls
 * are left to the target, as are faults and results that no literal spells.
 */
final class Evaluation {
    private Evaluation() {}

    static Optional<Literal> of(Operation operation) {
        List<Use> inputs = operation.uses();
        double[] values = new double[inputs.size()];
        for (int i = 0; i < values.length; i++) {
            Literal literal = inputs.get(i).literal();
            if (literal == null || Literals.isError(literal) || !(literal.type() instanceof Scalar scalar)) {
                return Optional.empty();
            }
            values[i] = number(literal, scalar);
        }
        return values.length == 0
                ? Optional.empty()
                : Optional.ofNullable(
                        apply(operation.opcode(), inputs.get(0).type(), values[0], values[values.length - 1]));
    }

    private static double number(Literal literal, Scalar type) {
        return switch (type) {
            case BOOLEAN -> Literals.booleanValue(literal) ? 1 : 0;
            case CHARACTER -> Literals.characterValue(literal);
            case INTEGER, LONG -> Literals.integerValue(literal);
            case REAL -> Literals.realValue(literal);
            case DOUBLE -> Literals.doubleValue(literal);
            case NULL -> 0;
        };
    }

    private static @Nullable Literal apply(Opcode opcode, Type type, double x, double y) {
        return switch (opcode) {
            case EQUAL -> Literals.of(x == y);
            case NOT_EQUAL -> Literals.of(x != y);
            case LESS -> Literals.of(x < y);
            case LESS_EQUAL -> Literals.of(x <= y);
            case NOT -> Literals.of(x == 0);
            case INT -> Literals.of((int) Math.floor(x + 0.5));
            case FLOOR -> Literals.of((int) Math.floor(x));
            case TRUNC -> Literals.of((int) x);
            case SINGLE -> rounded(Scalar.REAL, x);
            case DOUBLE -> rounded(Scalar.DOUBLE, x);
            default -> {
                if (type.equals(Scalar.BOOLEAN)) {
                    yield logical(opcode, x != 0, y != 0);
                }
                yield type.equals(Scalar.INTEGER) ? integer(opcode, (int) x, (int) y) : floating(opcode, type, x, y);
            }
        };
    }

    private static @Nullable Literal logical(Opcode opcode, boolean a, boolean b) {
        return switch (opcode) {
            case PLUS -> Literals.of(a || b);
            case TIMES -> Literals.of(a && b);
            default -> null;
        };
    }

    private static @Nullable Literal integer(Opcode opcode, int a, int b) {
        return switch (opcode) {
            case PLUS -> Literals.of(a + b);
            case MINUS -> Literals.of(a - b);
            case TIMES -> Literals.of(a * b);
            case DIV -> b == 0 ? null : Literals.of(a / b);
            case MOD -> b == 0 ? null : Literals.of(Math.floorMod(a, b));
            case MIN -> Literals.of(Math.min(a, b));
            case MAX -> Literals.of(Math.max(a, b));
            case NEG -> Literals.of(-a);
            case ABS -> Literals.of(Math.abs(a));
            default -> null;
        };
    }

    /** Rounding the double result of these operations to a real gives what single precision would. */
    private static @Nullable Literal floating(Opcode opcode, Type type, double x, double y) {
        return switch (opcode) {
            case PLUS -> rounded(type, x + y);
            case MINUS -> rounded(type, x - y);
            case TIMES -> rounded(type, x * y);
            case DIV -> rounded(type, x / y);
            case MIN -> rounded(type, Math.min(x, y));
            case MAX -> rounded(type, Math.max(x, y));
            case NEG -> rounded(type, -x);
            case ABS -> rounded(type, Math.abs(x));
            default -> null;
        };
    }

    private static @Nullable Literal rounded(Type type, double value) {
        if (type.equals(Scalar.REAL)) {
            return Float.isFinite((float) value) ? Literals.of((float) value) : null;
        }
        return Double.isFinite(value) ? Literals.of(value) : null;
    }
}
