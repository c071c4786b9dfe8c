package ropewalk.ir;

import java.util.List;

/** The operations that every target provides. The operands' types select the arithmetic. */
public enum Primitive implements Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** Truncates integers toward zero, and faults on an integer divisor of zero. */
    DIVIDE,
    /** Takes the sign of the divisor, and faults on a divisor of zero. */
    MODULO,
    /** Integer division by a positive constant, rounded down. */
    FLOOR_DIVIDE,
    NEGATE,
    ABSOLUTE,
    MINIMUM,
    MAXIMUM,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,
    NOT,
    /** Evaluates both operands, as does {@link #OR}. */
    AND,
    OR,
    /** (condition, then, else), evaluating only the chosen one. */
    CHOOSE,
    /** Converts between numeric types as a cast does in C and Java. */
    CAST,

    /** (array, index), faulting when the index is outside the bounds. */
    ELEMENT,
    LOWER_BOUND,
    UPPER_BOUND,
    SIZE,

    /** The handle of the running rank, of class {@code Rank}. */
    RANK;

    /** Whether applying this to the operands can fault, whatever evaluating them does. */
    public boolean canFault(List<Expr> operands) {
        return switch (this) {
            case DIVIDE, MODULO ->
                Exprs.isIntegral(operands.get(1).type())
                        && Exprs.valueOf(operands.get(1)).orElse(0) == 0;
            case ELEMENT -> true;
            default -> false;
        };
    }

    /** Whether this changes storage or its owners. None that lowering makes does. */
    public boolean hasEffect() {
        return false;
    }
}
