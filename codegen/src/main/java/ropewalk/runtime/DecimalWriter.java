package ropewalk.runtime;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.IntStream;

/** Spells numbers as C's {@code %d} and {@code %e} do. Each method returns the offset after the text that it wrote. */
final class DecimalWriter {
    /** The longest text, as in {@code -1.000000e-100}. */
    static final int MAX_LENGTH = 14;

    private static final int MAX_POWER = 300;
    private static final double[] POWERS = IntStream.rangeClosed(-MAX_POWER, MAX_POWER)
            .mapToDouble(power -> Double.parseDouble("1e" + power))
            .toArray();
    /** Scaling to seven digits errs by less than a hundredth of this. */
    private static final double NEAR_TIE = 1e-6;

    private static final MathContext SEVEN_DIGITS = new MathContext(7, RoundingMode.HALF_EVEN);

    private DecimalWriter() {}

    static int integer(int value, byte[] out, int offset) {
        int at = offset;
        if (value < 0) {
            out[at++] = '-';
        }
        long magnitude = Math.abs((long) value);
        int length = 1;
        for (long limit = 10; limit <= magnitude; limit *= 10) {
            length++;
        }
        return digits(magnitude, length, out, at);
    }

    /** Writes a finite value. */
    static int scientific(double value, byte[] out, int offset) {
        int at = offset;
        if (Double.doubleToRawLongBits(value) < 0) {
            out[at++] = '-';
        }
        double magnitude = Math.abs(value);
        if (magnitude == 0) {
            return scientific(0, 0, out, at);
        }
        // The floor of the binary exponent times log 2: the decimal exponent, or one less.
        int exponent = (Math.getExponent(magnitude) * 78913) >> 18;
        if (Math.abs(exponent) < MAX_POWER - 7) {
            exponent += magnitude >= POWERS[MAX_POWER + exponent + 1] ? 1 : 0;
            double scaled = magnitude * POWERS[MAX_POWER + 6 - exponent];
            double rounded = Math.rint(scaled);
            if (Math.abs(scaled - rounded) < 0.5 - NEAR_TIE) {
                return rounded == 1e7
                        ? scientific(1_000_000, exponent + 1, out, at)
                        : scientific((int) rounded, exponent, out, at);
            }
        }
        BigDecimal exact = new BigDecimal(magnitude).round(SEVEN_DIGITS);
        exponent = exact.precision() - exact.scale() - 1;
        return scientific(exact.scaleByPowerOfTen(6 - exponent).intValue(), exponent, out, at);
    }

    private static int scientific(int sevenDigits, int exponent, byte[] out, int offset) {
        int at = digits(sevenDigits, 7, out, offset + 1);
        out[offset] = out[offset + 1];
        out[offset + 1] = '.';
        out[at++] = 'e';
        out[at++] = (byte) (exponent < 0 ? '-' : '+');
        return digits(Math.abs(exponent), Math.abs(exponent) < 100 ? 2 : 3, out, at);
    }

    private static int digits(long value, int length, byte[] out, int offset) {
        long rest = value;
        for (int at = offset + length - 1; at >= offset; at--) {
            out[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        return offset + length;
    }
}
