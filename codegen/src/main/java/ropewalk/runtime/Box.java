package ropewalk.runtime;

import java.util.Arrays;

/** The least box around the elements of an array, which numbers them in order with a gap after each row. */
final class Box {
    private final int[] low;
    private final int[] high;
    private boolean ragged;

    private Box(int rank) {
        low = new int[rank];
        high = new int[rank];
        Arrays.fill(low, 1);
    }

    /** The box of the leading {@code rank} dimensions. A dimension with no elements is 1..0. */
    static Box around(Array array, int rank) {
        Box box = new Box(rank);
        box.include(array, 0);
        return box;
    }

    private void include(Array array, int dimension) {
        if (array.size() == 0) {
            ragged = true;
            return;
        }
        boolean first = low[dimension] > high[dimension];
        ragged |= !first && (array.low != low[dimension] || array.high != high[dimension]);
        low[dimension] = first ? array.low : Math.min(low[dimension], array.low);
        high[dimension] = first ? array.high : Math.max(high[dimension], array.high);
        if (dimension + 1 < low.length) {
            for (int k = 0; k < array.size(); k++) {
                Array row = Rows.child(array, array.low + k);
                if (k == 0 || row != Rows.child(array, array.low + k - 1)) {
                    include(row, dimension + 1);
                }
            }
        }
    }

    /** Whether some elements of the box may be missing from the array. */
    boolean isRagged() {
        return ragged;
    }

    int rank() {
        return low.length;
    }

    int low(int dimension) {
        return low[dimension];
    }

    int high(int dimension) {
        return high[dimension];
    }

    long number(int[] path, int last) {
        long number = 0;
        for (int d = 0; d < low.length; d++) {
            number = Math.addExact(
                    Math.multiplyExact(number, width(d)), (long) (d < path.length ? path[d] : last) - low[d]);
        }
        return number;
    }

    /** Puts the row of a numbered element in {@code path}, and returns the element's last index. */
    int locate(long number, int[] path) {
        long rest = number / width(path.length);
        for (int d = path.length - 1; d >= 0; d--) {
            path[d] = (int) (low[d] + rest % width(d));
            rest /= width(d);
        }
        return (int) (low[path.length] + number % width(path.length));
    }

    private long width(int dimension) {
        return (long) high[dimension] - low[dimension] + 2;
    }
}
