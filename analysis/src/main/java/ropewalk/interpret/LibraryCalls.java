package ropewalk.interpret;

import ropewalk.if1.Library;

/** The math and bit globals. */
final class LibraryCalls {
    private LibraryCalls() {}

    static Value apply(Library function, Value[] arguments) {
        double x = Arithmetic.number(arguments[0]);
        double y = Arithmetic.number(arguments[arguments.length - 1]);
        double result = switch (function) {
            case SQRT -> Math.sqrt(x);
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case TAN -> Math.tan(x);
            case ASIN -> Math.asin(x);
            case ACOS -> Math.acos(x);
            case ATAN -> Math.atan(x);
            case ATAN2 -> Math.atan2(x, y);
            case LOG -> Math.log(x);
            case LOG10 -> Math.log10(x);
            case ETOTHE -> Math.exp(x);
            case AND -> (int) x & (int) y;
            case OR -> (int) x | (int) y;
            case XOR -> (int) x ^ (int) y;
            case NOT -> ~(int) x;
            case SHIFTL -> (int) x << (int) y;
            case SHIFTR -> (int) x >> (int) y;
        };
        return function.isBitwise() ? new Value.Int((int) result) : Arithmetic.like(arguments[0], result);
    }
}
