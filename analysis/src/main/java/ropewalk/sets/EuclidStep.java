package ropewalk.sets;

import java.util.List;

/**
 * A change of one variable that keeps the integer points in one-to-one correspondence and brings an equality nearer to
 * being solved. A variable with a unit coefficient is solved for; otherwise the smallest coefficient reduces the others.
 */
final class EuclidStep {
    final int column;

    /** The old variable in terms of the new ones. */
    final long[] value;

    /** Changes only variables from a column on, of which the equality must have one. */
    EuclidStep(long[] equality, int from) {
        column = smallest(equality, from);
        value = new long[equality.length];
        for (int j = 0; j < value.length; j++) {
            value[j] = -Checked.nearestQuotient(equality[j], equality[column]);
        }
        value[column] = Math.abs(equality[column]) == 1 ? 0 : 1;
    }

    /** The step for the equality with the smallest coefficient. Repeated on normalised rows, it solves them all. */
    static EuclidStep best(List<long[]> equalities) {
        long[] best = equalities.get(0);
        for (long[] row : equalities) {
            if (Math.abs(row[smallest(row, 1)]) < Math.abs(best[smallest(best, 1)])) {
                best = row;
            }
        }
        return new EuclidStep(best, 1);
    }

    boolean removesVariable() {
        return value[column] == 0;
    }

    private static int smallest(long[] row, int from) {
        int best = Rows.last(row);
        for (int j = best - 1; j >= from; j--) {
            if (row[j] != 0 && Math.abs(row[j]) < Math.abs(row[best])) {
                best = j;
            }
        }
        return best;
    }
}
