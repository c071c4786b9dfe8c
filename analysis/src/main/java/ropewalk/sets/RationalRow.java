package ropewalk.sets;

import java.math.BigInteger;

/** A row of fractions over one positive denominator, in lowest terms. */
final class RationalRow {
    final long[] numerators;
    final long denominator;

    private RationalRow(long[] numerators, long denominator) {
        this.numerators = numerators;
        this.denominator = denominator;
    }

    static RationalRow of(long[] numerators, long denominator) {
        long common = denominator;
        for (int j = numerators.length - 1; j >= 0 && common != 1; j--) {
            common = Checked.gcd(numerators[j], common);
        }
        return new RationalRow(Rows.divide(numerators, common), denominator / common);
    }

    RationalRow plus(long factor, RationalRow other) {
        long common = Checked.lcm(denominator, other.denominator);
        long scaled = Checked.multiply(factor, common / other.denominator);
        return of(Rows.combine(common / denominator, numerators, scaled, other.numerators), common);
    }

    /** This row once the quantity that the pivot row describes has taken the column's place. */
    RationalRow pivoted(RationalRow pivot, int column) {
        if (numerators[column] == 0) {
            return this;
        }
        long common = Checked.gcd(numerators[column], pivot.numerators[column]) * Long.signum(pivot.numerators[column]);
        long scale = pivot.numerators[column] / common;
        long factor = numerators[column] / common;
        if (magnitude() * (double) scale + pivot.magnitude() * Math.abs((double) factor) >= 0x1p62) {
            return pivotedWidely(pivot, column, BigInteger.valueOf(scale), BigInteger.valueOf(factor));
        }
        long[] result = new long[numerators.length];
        for (int j = 0; j < result.length; j++) {
            result[j] = numerators[j] * scale - pivot.numerators[j] * factor;
        }
        result[column] = pivot.denominator * factor;
        return of(result, denominator * scale);
    }

    /** The same when the products may overflow: only the result in lowest terms has to fit. */
    private RationalRow pivotedWidely(RationalRow pivot, int column, BigInteger scale, BigInteger factor) {
        BigInteger below = BigInteger.valueOf(denominator).multiply(scale);
        BigInteger common = below;
        BigInteger[] above = new BigInteger[numerators.length];
        for (int j = 0; j < above.length; j++) {
            above[j] = j == column
                    ? BigInteger.valueOf(pivot.denominator).multiply(factor)
                    : BigInteger.valueOf(numerators[j])
                            .multiply(scale)
                            .subtract(BigInteger.valueOf(pivot.numerators[j]).multiply(factor));
            common = common.gcd(above[j]);
        }
        long[] result = new long[above.length];
        for (int j = 0; j < result.length; j++) {
            result[j] = Checked.narrow(above[j].divide(common));
        }
        return new RationalRow(result, Checked.narrow(below.divide(common)));
    }

    /** At least the size of every number in the row. */
    private double magnitude() {
        long bits = denominator;
        for (long numerator : numerators) {
            bits |= Math.abs(numerator);
        }
        return (double) bits;
    }
}
