package ropewalk.ir;

import java.util.Locale;
import ropewalk.types.Type;

/**
 * A function of C99's mathematics library. Its operands and its result are all REAL or all DOUBLE, and in REAL it is the
 * function whose name ends in f.
 */
public enum MathFunction implements Operation {
    SQRT(1),
    CBRT(1),
    EXP(1),
    EXP2(1),
    EXPM1(1),
    LOG(1),
    LOG2(1),
    LOG10(1),
    LOG1P(1),
    SIN(1),
    COS(1),
    TAN(1),
    ASIN(1),
    ACOS(1),
    ATAN(1),
    SINH(1),
    COSH(1),
    TANH(1),
    FABS(1),
    FLOOR(1),
    CEIL(1),
    TRUNC(1),
    ROUND(1),
    RINT(1),
    POW(2),
    ATAN2(2),
    HYPOT(2),
    FMOD(2),
    FMIN(2),
    FMAX(2),
    COPYSIGN(2);

    private final int arity;

    MathFunction(int arity) {
        this.arity = arity;
    }

    public int arity() {
        return arity;
    }

    public String nameInC(Type precision) {
        return name().toLowerCase(Locale.ROOT) + (precision == Type.Scalar.REAL ? "f" : "");
    }
}
