package ropewalk.affine;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;
import ropewalk.sets.Allowance;

/**
 * The lexicographically least vector of natural numbers that meets some inequalities, by the dual simplex method with
 * Gomory's cuts, as in Feautrier's PIP. Only the unknowns' own rows are kept, and an inequality gets a row when it is
 * violated, so a pivot costs n² at most however many inequalities there are.
 */
final class LexicographicSimplex {
    private static final int MOST_PIVOTS = 4000;

    /** The work left to a problem and all its copies, in about the cost of one multiplication. */
    private static final class Effort {
        long left = 100_000_000;
    }

    /** Says that constant + Σ coefficients[k]·x[unknowns[k]] is at least zero. */
    static final class Inequality {
        private final long constant;
        private final int[] unknowns;
        private final long[] coefficients;

        Inequality(long constant, long[] dense) {
            this.constant = constant;
            int[] places = new int[dense.length];
            long[] values = new long[dense.length];
            int count = 0;
            for (int k = 0; k < dense.length; k++) {
                if (dense[k] != 0) {
                    places[count] = k;
                    values[count++] = dense[k];
                }
            }
            unknowns = Arrays.copyOf(places, count);
            coefficients = Arrays.copyOf(values, count);
        }

        /** Whether natural numbers cannot fail it. */
        boolean isTrivial() {
            for (long coefficient : coefficients) {
                if (coefficient < 0) {
                    return false;
                }
            }
            return constant >= 0;
        }

        private long times(long[] vector) {
            long sum = 0;
            for (int k = 0; k < unknowns.length; k++) {
                sum = Math.addExact(sum, Math.multiplyExact(coefficients[k], vector[unknowns[k]]));
            }
            return sum;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Inequality that
                    && constant == that.constant
                    && Arrays.equals(unknowns, that.unknowns)
                    && Arrays.equals(coefficients, that.coefficients);
        }

        @Override
        public int hashCode() {
            return 31 * Arrays.hashCode(unknowns) + Arrays.hashCode(coefficients);
        }
    }

    /** The unknowns are (column 0 + Σ y·column) / denominator, for slacks y ≥ 0. Copies share unchanged columns. */
    private final long[][] columns;

    private long denominator;
    private final Effort effort;

    LexicographicSimplex(int unknowns) {
        columns = new long[1 + unknowns][unknowns];
        for (int k = 0; k < unknowns; k++) {
            columns[1 + k][k] = 1;
        }
        denominator = 1;
        effort = new Effort();
    }

    LexicographicSimplex(LexicographicSimplex other) {
        columns = other.columns.clone();
        denominator = other.denominator;
        effort = other.effort;
    }

    /**
     * Goes on from the last solution, so the inequalities must include those given before. Returns null if there is no
     * solution, or none was found within the budget and 64 bits.
     */
    long @Nullable [] solve(List<Inequality> inequalities) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("scheduling was interrupted");
        }
        try {
            for (int pivots = 0; pivots < MOST_PIVOTS && effort.left > 0; pivots++) {
                effort.left -= 8L * inequalities.size();
                long[] row = violated(inequalities);
                if (row == null && (row = cut()) == null) {
                    return Arrays.stream(columns[0])
                            .map(value -> value / denominator)
                            .toArray();
                }
                if (!pivot(row)) {
                    return null;
                }
            }
            return null;
        } catch (ArithmeticException overflow) {
            return null;
        }
    }

    private long @Nullable [] violated(List<Inequality> inequalities) {
        for (int k = 0; k < columns[0].length; k++) {
            if (columns[0][k] < 0) {
                return rowOf(k);
            }
        }
        Inequality worst = null;
        long least = 0;
        for (Inequality inequality : inequalities) {
            long value =
                    Math.addExact(inequality.times(columns[0]), Math.multiplyExact(inequality.constant, denominator));
            if (value < least) {
                least = value;
                worst = inequality;
            }
        }
        if (worst == null) {
            return null;
        }
        long[] row = new long[columns.length];
        row[0] = least;
        for (int j = 1; j < row.length; j++) {
            row[j] = worst.times(columns[j]);
        }
        return row;
    }

    private long @Nullable [] cut() {
        for (int k = 0; k < columns[0].length; k++) {
            if (columns[0][k] % denominator != 0) {
                long[] row = rowOf(k);
                Arrays.setAll(row, j -> Math.floorMod(row[j], denominator));
                row[0] -= denominator;
                return row;
            }
        }
        return null;
    }

    private long[] rowOf(int unknown) {
        long[] row = new long[columns.length];
        Arrays.setAll(row, j -> columns[j][unknown]);
        return row;
    }

    /** Makes the row's value a slack, in place of the one that raises the unknowns least. */
    private boolean pivot(long[] row) {
        Allowance.charge((long) columns.length * columns[0].length / Directions.PRODUCTS_PER_STEP);
        int best = 0;
        for (int j = 1; j < row.length; j++) {
            if (row[j] > 0 && (best == 0 || precedes(columns[j], row[j], columns[best], row[best]))) {
                best = j;
            }
        }
        if (best == 0) {
            return false;
        }
        long[] leaving = columns[best];
        for (int j = 0; j < row.length; j++) {
            if (j != best && (row[j] != 0 || row[best] != 1)) {
                effort.left -= 2L * leaving.length;
                columns[j] = combine(row[best], columns[j], -row[j], leaving);
            }
        }
        columns[best] = combine(denominator, leaving, 0, leaving);
        denominator = Math.multiplyExact(denominator, row[best]);
        reduce();
        return true;
    }

    private void reduce() {
        long divisor = denominator;
        for (int j = 0; j < columns.length && divisor > 1; j++) {
            for (long entry : columns[j]) {
                if (entry != 0 && entry % divisor != 0) {
                    divisor = ArithmeticUtils.gcd(divisor, entry);
                }
            }
        }
        for (int j = 0; j < columns.length && divisor > 1; j++) {
            long[] column = columns[j].clone();
            for (int k = 0; k < column.length; k++) {
                column[k] = column[k] == 0 ? 0 : column[k] / divisor;
            }
            columns[j] = column;
        }
        denominator /= divisor;
    }

    private static boolean precedes(long[] first, long firstScale, long[] second, long secondScale) {
        for (int k = 0; k < first.length; k++) {
            int order =
                    Long.compare(Math.multiplyExact(first[k], secondScale), Math.multiplyExact(second[k], firstScale));
            if (order != 0) {
                return order < 0;
            }
        }
        return false;
    }

    private static long[] combine(long a, long[] first, long b, long[] second) {
        long[] sum = new long[first.length];
        for (int k = 0; k < sum.length; k++) {
            sum[k] = Math.addExact(Math.multiplyExact(a, first[k]), Math.multiplyExact(b, second[k]));
        }
        return sum;
    }
}
