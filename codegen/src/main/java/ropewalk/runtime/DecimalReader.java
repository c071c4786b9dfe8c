package ropewalk.runtime;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/**
 * Turns FIBRE's numerals into numbers, correctly rounded and several times as fast as the JDK does.
 *
 * <p>The digits are multiplied by the leading 64 bits of a power of ten, as in Lemire, "Number parsing at a gigabyte
 * per second" (2021). Where the product's error could change the rounding, the JDK decides.
 */
final class DecimalReader {
    private static final int MAX_DIGITS = 19;
    private static final int MAX_POWER = 330;
    /** In units of the product's last place, a bound on what truncating the digits and the power has lost. */
    private static final int MAX_ERROR = 48;

    /** 10^k is about {@code powerBits[MAX_POWER + k]}, unsigned, times 2 to the {@code powerShift[MAX_POWER + k]}. */
    private final long[] powerBits = new long[2 * MAX_POWER + 1];

    private final int[] powerShift = new int[2 * MAX_POWER + 1];

    private byte[] text = new byte[0];
    private int start;
    private int end;
    private boolean negative;
    private boolean whole;
    /** The first 19 significant digits, unsigned. */
    private long digits;

    private int power;

    /** Takes in a numeral, and tells whether it is one. */
    boolean parse(byte[] bytes, int from, int to) {
        text = bytes;
        start = from;
        end = to;
        int at = from;
        negative = at < to && bytes[at] == '-';
        if (negative || (at < to && bytes[at] == '+')) {
            at++;
        }
        int first = at;
        long value = 0;
        int significant = 0;
        int scale = 0;
        boolean point = false;
        for (; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                if (significant < MAX_DIGITS) {
                    value = value * 10 + digit;
                    significant += value == 0 ? 0 : 1;
                    scale -= point ? 1 : 0;
                } else {
                    scale += point ? 0 : 1;
                }
            } else if (bytes[at] == '.' && !point) {
                point = true;
            } else {
                break;
            }
        }
        digits = value;
        power = scale;
        whole = !point && at == to;
        return at - first > (point ? 1 : 0) && (at == to || parseExponent(at));
    }

    private boolean parseExponent(int from) {
        int letter = text[from] | 0x20;
        int at = from + 1;
        boolean down = at < end && text[at] == '-';
        if (down || (at < end && text[at] == '+')) {
            at++;
        }
        if ((letter != 'e' && letter != 'd') || at == end) {
            return false;
        }
        int exponent = 0;
        for (; at < end; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return false;
            }
            exponent = Math.min(exponent * 10 + text[at] - '0', 100_000_000);
        }
        power += down ? -exponent : exponent;
        return true;
    }

    /** Whether the numeral has neither a point nor an exponent. */
    boolean isWhole() {
        return whole;
    }

    /** A whole numeral's value, or the nearest long to it. */
    long asLong() {
        long magnitude = digits < 0 || power > 0 ? Long.MAX_VALUE : digits;
        return negative ? -magnitude : magnitude;
    }

    float asFloat() {
        long bits = round(24, Float.MAX_EXPONENT);
        if (bits < 0) {
            return Float.parseFloat(javaSpelling());
        }
        return Float.intBitsToFloat((int) bits | (negative ? Integer.MIN_VALUE : 0));
    }

    double asDouble() {
        long bits = round(53, Double.MAX_EXPONENT);
        if (bits < 0) {
            return Double.parseDouble(javaSpelling());
        }
        return Double.longBitsToDouble(bits | (negative ? Long.MIN_VALUE : 0));
    }

    /** The IEEE bits of the magnitude, or -1 if it is too near a tie, or not a normal number. */
    private long round(int precision, int bias) {
        if (digits == 0) {
            return 0;
        }
        if (Math.abs(power) > MAX_POWER) {
            return -1;
        }
        int index = MAX_POWER + power;
        if (powerBits[index] == 0) {
            tabulate(index);
        }
        int zeros = Long.numberOfLeadingZeros(digits);
        long left = digits << zeros;
        // Both factors have their top bit set, so this is the high half of their unsigned product.
        long product = Math.multiplyHigh(left, powerBits[index]) + left + powerBits[index];
        int spare = 64 - Long.numberOfLeadingZeros(product) - precision;
        long pastHalf = (product & ((1L << spare) - 1)) - (1L << (spare - 1));
        int exponent = powerShift[index] - zeros + 64 + spare + precision - 1 + bias;
        if ((pastHalf <= 0 && pastHalf > -MAX_ERROR) || exponent < 1 || exponent > 2 * bias) {
            return -1;
        }
        // The significand's leading one, and any carry out of it, add to the exponent.
        return ((long) (exponent - 1) << (precision - 1)) + (product >>> spare) + (pastHalf > 0 ? 1 : 0);
    }

    private void tabulate(int index) {
        BigInteger tens = BigInteger.TEN.pow(Math.abs(power));
        int raised = power < 0 ? tens.bitLength() + 64 : 0;
        BigInteger exact = power < 0 ? BigInteger.ONE.shiftLeft(raised).divide(tens) : tens;
        int dropped = exact.bitLength() - 64;
        powerBits[index] = exact.shiftRight(dropped).longValue();
        powerShift[index] = dropped - raised;
    }

    private String javaSpelling() {
        return new String(text, start, end - start, StandardCharsets.US_ASCII)
                .replace('d', 'e')
                .replace('D', 'e');
    }
}
