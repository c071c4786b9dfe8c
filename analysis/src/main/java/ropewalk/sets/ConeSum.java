package ropewalk.sets;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A signed sum of the generating functions z^p / ∏(1 − z^g) of unimodular cones with apex p and rays g. Its value at
 * z = 1 is a count. With z = e^(λt) for a λ orthogonal to no ray, that is the sum of the constant terms in t. They are
 * large fractions, so the sum is taken modulo enough primes to determine it, and put together by Chinese remainders.
 */
final class ConeSum {
    /** The largest primes below 2³¹. */
    private static final long[] PRIMES = {
        2147483647,
        2147483629,
        2147483587,
        2147483579,
        2147483563,
        2147483549,
        2147483543,
        2147483497,
        2147483489,
        2147483477,
        2147483423,
        2147483399,
        2147483353,
        2147483323,
        2147483269,
        2147483249,
        2147483237,
        2147483179,
        2147483171,
        2147483137
    };

    private static final class Cone {
        final int sign;
        final long[] apex;

        /** Row i holds coordinate i of each ray, from column 1 on. */
        final long[][] rays;

        Cone(int sign, long[] apex, long[][] rays) {
            this.sign = sign;
            this.apex = apex;
            this.rays = rays;
        }
    }

    private final int dimension;
    private final List<Cone> cones = new ArrayList<>();

    ConeSum(int dimension) {
        this.dimension = dimension;
    }

    void add(int sign, long[] apex, long[][] rays) {
        cones.add(new Cone(sign, apex, rays));
    }

    /** The count, which must be known to fit in the given number of bits. */
    BigInteger count(int bits, Budget budget) {
        BigInteger count = BigInteger.ZERO;
        BigInteger modulus = BigInteger.ONE;
        for (long prime : PRIMES) {
            long residue = countModulo(prime, budget);
            if (residue >= 0) {
                BigInteger big = BigInteger.valueOf(prime);
                long missing = Math.floorMod(residue - count.mod(big).longValue(), prime);
                long digit = missing * inverse(modulus.mod(big).longValue(), prime) % prime;
                count = count.add(modulus.multiply(BigInteger.valueOf(digit)));
                modulus = modulus.multiply(big);
            }
            if (modulus.bitLength() > bits) {
                return count;
            }
        }
        throw new BudgetExceeded("the set has too many points to count");
    }

    /** Negative if λ happens to be orthogonal to a ray modulo this prime. */
    private long countModulo(long prime, Budget budget) {
        SplittableRandom random = new SplittableRandom(prime);
        long[] direction = new long[dimension];
        for (int i = 0; i < dimension; i++) {
            direction[i] = random.nextLong(prime);
        }
        long[] overFactorial = new long[dimension + 2];
        overFactorial[0] = 1;
        for (int k = 1; k < overFactorial.length; k++) {
            overFactorial[k] = overFactorial[k - 1] * inverse(k, prime) % prime;
        }
        long numerator = 0;
        long denominator = 1;
        long[] series = new long[dimension + 1];
        long[] divisor = new long[dimension + 1];
        for (Cone cone : cones) {
            budget.spend(dimension);
            // With 1 − e^(at) = −at · Σ (at)^k / (k + 1)!, the constant term is a coefficient of t^dimension.
            long exponent = 0;
            for (int i = 0; i < dimension; i++) {
                exponent = (exponent + direction[i] * Math.floorMod(cone.apex[i + 1], prime)) % prime;
            }
            fillSeries(series, exponent, overFactorial, 0, prime);
            long scale = cone.sign > 0 ? 1 : prime - 1;
            for (int ray = 1; ray <= dimension; ray++) {
                long slope = 0;
                for (int i = 0; i < dimension; i++) {
                    if (cone.rays[i][ray] != 0) {
                        slope = (slope + direction[i] * Math.floorMod(cone.rays[i][ray], prime)) % prime;
                    }
                }
                scale = scale * (prime - slope) % prime;
                fillSeries(divisor, slope, overFactorial, 1, prime);
                divideSeries(series, divisor, prime);
            }
            numerator = (numerator * scale + series[dimension] * denominator) % prime;
            denominator = denominator * scale % prime;
        }
        return denominator == 0 ? -1 : numerator * inverse(denominator, prime) % prime;
    }

    /** Sets the coefficient of each t^k to a^k / (k + offset)!. */
    private static void fillSeries(long[] series, long a, long[] overFactorial, int offset, long prime) {
        long power = 1;
        series[0] = 1;
        for (int k = 1; k < series.length; k++) {
            power = power * a % prime;
            series[k] = power * overFactorial[k + offset] % prime;
        }
    }

    /** Divides in place by a series whose constant is 1. */
    private static void divideSeries(long[] series, long[] divisor, long prime) {
        for (int k = 1; k < series.length; k++) {
            for (int i = 1; i <= k; i++) {
                series[k] = (series[k] + (prime - divisor[i]) * series[k - i]) % prime;
            }
        }
    }

    /** By the extended algorithm of Euclid. */
    private static long inverse(long value, long prime) {
        long remainder = prime;
        long nextRemainder = value;
        long factor = 0;
        long nextFactor = 1;
        while (nextRemainder != 0) {
            long quotient = remainder / nextRemainder;
            long newRemainder = remainder - quotient * nextRemainder;
            long newFactor = factor - quotient * nextFactor;
            remainder = nextRemainder;
            nextRemainder = newRemainder;
            factor = nextFactor;
            nextFactor = newFactor;
        }
        return Math.floorMod(factor, prime);
    }
}
