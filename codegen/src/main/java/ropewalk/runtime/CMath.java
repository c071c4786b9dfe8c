package ropewalk.runtime;

/** The functions of C's mathematics library that Java lacks, or defines otherwise. */
public final class CMath {
    private static final double LN_2 = Math.log(2);

    private CMath() {}

    public static double exp2(double x) {
        return Math.pow(2, x);
    }

    /** Exact for a power of two. */
    public static double log2(double x) {
        int exponent = Math.getExponent(x);
        return x == Math.scalb(1.0, exponent) ? exponent : Math.log(x) / LN_2;
    }

    public static double trunc(double x) {
        return Math.copySign(Math.floor(Math.abs(x)), x);
    }

    /** A half goes away from zero. */
    public static double round(double x) {
        double whole = trunc(x);
        return Math.abs(x - whole) >= 0.5 ? whole + Math.signum(x) : whole;
    }

    public static double pow(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    public static double fmod(double x, double y) {
        return x % y;
    }

    /** NaN counts as missing. */
    public static double fmin(double x, double y) {
        return y < x || Double.isNaN(x) ? y : x;
    }

    public static double fmax(double x, double y) {
        return y > x || Double.isNaN(x) ? y : x;
    }
}
