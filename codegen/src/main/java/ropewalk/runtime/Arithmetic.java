package ropewalk.runtime;

/** The operations on scalars that can fault, or that Java has no operator for. */
public final class Arithmetic {
    private Arithmetic() {}

    public static int divide(int dividend, int divisor, String position) {
        if (divisor == 0) {
            throw divisionByZero(dividend + " / 0", position);
        }
        return dividend / divisor;
    }

    public static long divide(long dividend, long divisor, String position) {
        if (divisor == 0) {
            throw divisionByZero(dividend + " / 0", position);
        }
        return dividend / divisor;
    }

    /** Takes the sign of the divisor. */
    public static int mod(int dividend, int divisor, String position) {
        if (divisor == 0) {
            throw modByZero(dividend, position);
        }
        return Math.floorMod(dividend, divisor);
    }

    public static long mod(long dividend, long divisor, String position) {
        if (divisor == 0) {
            throw modByZero(dividend, position);
        }
        return Math.floorMod(dividend, divisor);
    }

    /** Takes the sign of the dividend. */
    public static int remainder(int dividend, int divisor, String position) {
        return dividend - divide(dividend, divisor, position) * divisor;
    }

    public static long remainder(long dividend, long divisor, String position) {
        return dividend - divide(dividend, divisor, position) * divisor;
    }

    public static int power(int base, int exponent, String position) {
        return (int) power((long) base, (long) exponent, position);
    }

    /** Wraps as repeated multiplication does. A negative power is 1 divided by the positive one, truncated. */
    public static long power(long base, long exponent, String position) {
        if (exponent < 0 && base == 0) {
            throw divisionByZero("exp(0, " + exponent + ")", position);
        } else if (exponent < 0 && base != 1 && base != -1) {
            return 0;
        }
        long result = 1;
        long square = base;
        for (long bits = exponent; bits != 0; bits >>>= 1) {
            if ((bits & 1) != 0) {
                result *= square;
            }
            square *= square;
        }
        return result;
    }

    /** Faults unless the two ranges of a dot are equally long. */
    public static void requireSameLength(int low, int high, int otherLow, int otherHigh, String position) {
        long length = Math.max(0, (long) high - low + 1);
        long other = Math.max(0, (long) otherHigh - otherLow + 1);
        if (length != other) {
            throw new Fault(position, "the generators of a dot have different lengths: " + length + " and " + other);
        }
    }

    /** Faults unless an array of the input has as many elements as its declaration says. */
    public static void fit(int size, long extent, String position) {
        if (size != extent) {
            throw new Fault(position, "the input has " + size + " elements where this array needs " + extent);
        }
    }

    public static int bufferLength(long elements, String position) {
        if (elements > Integer.MAX_VALUE - 8) {
            throw new Fault(position, "this array would have " + elements + " elements, more than Java's arrays hold");
        }
        return (int) elements;
    }

    /** Marks the end of a buffer's life, for which the collector needs no help. */
    public static void free(Object buffer) {}

    /** Stands for {@code error[T]}, and never returns. */
    @SuppressWarnings("DoNotCallSuggester") // Generated code calls it where it needs an expression.
    public static Object error(String position) {
        throw new Fault(position, "an error value was reached");
    }

    private static Fault divisionByZero(String operation, String position) {
        return new Fault(position, "integer division by zero: " + operation);
    }

    private static Fault modByZero(long dividend, String position) {
        return new Fault(position, "mod by zero: mod(" + dividend + ", 0)");
    }
}
