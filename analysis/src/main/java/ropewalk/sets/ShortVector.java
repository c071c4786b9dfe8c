package ropewalk.sets;

/**
 * Finds a short vector in a lattice by the reduction of Lenstra, Lenstra and Lovász (1982). Floating point only chooses
 * the row operations, which are exact, so rounding can make the vector longer but never wrong.
 */
final class ShortVector {
    private static final int MOST_ROUNDS = 1000;

    private ShortVector() {}

    /**
     * The rows span a lattice that properly contains modulus·Zⁿ. Returns a vector of it with a positive entry, and none
     * larger in size than half the modulus.
     */
    static long[] find(long[][] rows, long modulus, Budget budget) {
        long[] best = new long[rows.length + 1];
        double least = Double.POSITIVE_INFINITY;
        for (long[] row : reduce(rows.clone(), budget)) {
            long[] vector = new long[row.length];
            double size = 0;
            boolean positive = false;
            for (int j = 1; j < row.length; j++) {
                vector[j] = row[j] - modulus * Checked.nearestQuotient(row[j], modulus);
                size += (double) Math.abs(vector[j]);
                positive |= vector[j] > 0;
            }
            if (size > 0 && size < least) {
                best = positive ? vector : Rows.negate(vector);
                least = size;
            }
        }
        return best;
    }

    private static long[][] reduce(long[][] basis, Budget budget) {
        double[][] orthogonal = new double[basis.length][basis.length + 1];
        double[] norms = new double[basis.length];
        int k = 0;
        for (int round = 0; k < basis.length && round < MOST_ROUNDS; round++) {
            budget.spend(k + 1);
            double[] current = orthogonal[k];
            double lastWeight = 0;
            for (int i = k - 1; i >= 0; i--) {
                double weight = dot(basis[k], orthogonal[i]) / norms[i];
                long whole = Double.isFinite(weight) ? Math.round(weight) : 0;
                if (whole != 0) {
                    basis[k] = Rows.combine(1, basis[k], -whole, basis[i]);
                }
                lastWeight = i == k - 1 ? weight - (double) whole : lastWeight;
            }
            for (int j = 1; j < current.length; j++) {
                current[j] = (double) basis[k][j];
            }
            for (int i = 0; i < k; i++) {
                double weight = dot(basis[k], orthogonal[i]) / norms[i];
                for (int j = 1; j < current.length; j++) {
                    current[j] -= weight * orthogonal[i][j];
                }
            }
            norms[k] = 0;
            for (double entry : current) {
                norms[k] += entry * entry;
            }
            if (k > 0 && norms[k] < (0.75 - lastWeight * lastWeight) * norms[k - 1]) {
                long[] shorter = basis[k];
                basis[k] = basis[k - 1];
                basis[--k] = shorter;
            } else {
                k++;
            }
        }
        return basis;
    }

    private static double dot(long[] row, double[] other) {
        double sum = 0;
        for (int j = 1; j < row.length; j++) {
            sum += (double) row[j] * other[j];
        }
        return sum;
    }
}
