package ropewalk.sets;

import java.util.Arrays;

/**
 * A row is an affine form: its constant in column 0, then one coefficient per variable. A point has the same layout,
 * with 1 in column 0. Rows are shared freely, so none is changed once it has been handed on.
 */
final class Rows {
    private Rows() {}

    static long[] unit(int width, int column) {
        long[] row = new long[width];
        row[column] = 1;
        return row;
    }

    static long[] negate(long[] row) {
        long[] result = new long[row.length];
        for (int j = 0; j < row.length; j++) {
            result[j] = -row[j];
        }
        return result;
    }

    static long[] plus(long[] row, long constant) {
        long[] result = row.clone();
        result[0] = Checked.add(row[0], constant);
        return result;
    }

    /** The inequality that holds exactly where this one does not. */
    static long[] complement(long[] row) {
        long[] result = negate(row);
        result[0] = Checked.add(result[0], -1);
        return result;
    }

    static long[] times(long[] row, long factor) {
        return factor == 1 ? row : combine(factor, row, 0, row);
    }

    static long[] combine(long a, long[] first, long b, long[] second) {
        long[] result = new long[first.length];
        for (int j = 0; j < result.length; j++) {
            result[j] = Checked.add(Checked.multiply(a, first[j]), Checked.multiply(b, second[j]));
        }
        return result;
    }

    /** A positive multiple of the row, plus the multiple of the pivot that clears the column. */
    static long[] cancel(long[] row, long[] pivot, int column) {
        if (row[column] == 0) {
            return row;
        }
        long divisor = Checked.gcd(row[column], pivot[column]) * Long.signum(pivot[column]);
        return combine(pivot[column] / divisor, row, -row[column] / divisor, pivot);
    }

    /** Replaces a variable by a form, which may mention that variable itself. */
    static long[] substitute(long[] row, int column, long[] value) {
        if (column >= row.length || row[column] == 0) {
            return row;
        }
        long[] result = row.clone();
        result[column] = 0;
        for (int j = Math.min(row.length, value.length) - 1; j >= 0; j--) {
            result[j] = Checked.add(result[j], Checked.multiply(row[column], value[j]));
        }
        return result;
    }

    static long evaluate(long[] row, long[] point) {
        long sum = 0;
        for (int j = 0; j < row.length; j++) {
            sum = Checked.add(sum, Checked.multiply(row[j], point[j]));
        }
        return sum;
    }

    /** The greatest common divisor of the coefficients: 0 for a constant. */
    static long content(long[] row) {
        long divisor = 0;
        for (int j = 1; j < row.length && divisor != 1; j++) {
            divisor = Checked.gcd(row[j], divisor);
        }
        return divisor;
    }

    /** Rounds the constant down, so an inequality divided by its content keeps its integer points. */
    static long[] divide(long[] row, long divisor) {
        if (divisor == 1) {
            return row;
        }
        long[] result = new long[row.length];
        for (int j = 0; j < row.length; j++) {
            result[j] = Math.floorDiv(row[j], divisor);
        }
        return result;
    }

    /** The last column with a variable in it: 0 for a constant. */
    static int last(long[] row) {
        int column = row.length - 1;
        while (column > 0 && row[column] == 0) {
            column--;
        }
        return column;
    }

    /** How many variables the row has from a column on. */
    static int variablesFrom(long[] row, int from) {
        int count = 0;
        for (int j = from; j < row.length; j++) {
            count += row[j] == 0 ? 0 : 1;
        }
        return count;
    }

    /** Whether the coefficients of one row are those of the other times the sign. */
    static boolean parallel(long[] first, long[] second, int sign) {
        for (int j = 1; j < first.length; j++) {
            if (first[j] != sign * second[j]) {
                return false;
            }
        }
        return true;
    }

    /** Adds column j into column target[j]. Where the row has a zero, the target is ignored. */
    static long[] move(long[] row, int[] target, int width) {
        long[] result = new long[width];
        for (int j = 0; j < row.length; j++) {
            if (row[j] != 0) {
                result[target[j]] = Checked.add(result[target[j]], row[j]);
            }
        }
        return result;
    }

    /** The targets that keep the columns before {@code from} and move the others by {@code distance}. */
    static int[] shift(int width, int from, int distance) {
        int[] target = new int[width];
        for (int j = 0; j < width; j++) {
            target[j] = j < from ? j : j + distance;
        }
        return target;
    }

    static long[] resize(long[] row, int width) {
        return row.length == width ? row : Arrays.copyOf(row, width);
    }
}
