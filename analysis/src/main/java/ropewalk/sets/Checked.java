package ropewalk.sets;

import java.math.BigInteger;

/** Arithmetic that throws {@link BudgetExceeded} on overflow. No result is Long.MIN_VALUE, so all can be negated. */
final class Checked {
    private Checked() {}

    static long add(long a, long b) {
        long sum = a + b;
        if (((a ^ sum) & (b ^ sum)) < 0 || sum == Long.MIN_VALUE) {
            throw overflow();
        }
        return sum;
    }

    static long multiply(long a, long b) {
        long product = a * b;
        if (((Math.abs(a) | Math.abs(b)) >>> 31) != 0
                && (Math.multiplyHigh(a, b) != product >> 63 || product == Long.MIN_VALUE)) {
            throw overflow();
        }
        return product;
    }

    static long narrow(BigInteger value) {
        if (value.abs().bitLength() > 63) {
            throw overflow();
        }
        return value.longValue();
    }

    static long gcd(long a, long b) {
        long x = Math.abs(a);
        long y = Math.abs(b);
        while (y != 0) {
            long rest = x % y;
            x = y;
            y = rest;
        }
        return x;
    }

    static long ceilDiv(long a, long b) {
        return -Math.floorDiv(-a, b);
    }

    private static BudgetExceeded overflow() {
        return new BudgetExceeded("a number in an integer set does not fit in 64 bits");
    }
}
