package ropewalk.sets;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A product of finite intervals, indexed by column. Counting and optimising need no search here. */
final class Box {
    private final long[] low;
    private final long[] high;

    private Box(long[] low, long[] high) {
        this.low = low;
        this.high = high;
    }

    /** Null unless each row has one variable and each variable has both bounds. */
    static @Nullable Box of(Polyhedron polyhedron) {
        long[] low = new long[polyhedron.width];
        long[] high = new long[polyhedron.width];
        Arrays.fill(low, 1, low.length, Long.MIN_VALUE);
        Arrays.fill(high, 1, high.length, Long.MAX_VALUE);
        for (long[] row : polyhedron.halfSpaces()) {
            if (Rows.variablesFrom(row, 1) != 1) {
                return null;
            }
            int column = Rows.last(row);
            if (row[column] > 0) {
                low[column] = Math.max(low[column], Checked.ceilDiv(-row[0], row[column]));
            } else {
                high[column] = Math.min(high[column], Math.floorDiv(row[0], -row[column]));
            }
        }
        for (int column = 1; column < low.length; column++) {
            if (low[column] == Long.MIN_VALUE || high[column] == Long.MAX_VALUE) {
                return null;
            }
        }
        return new Box(low, high);
    }

    static BigInteger countUnion(List<Box> boxes, Budget budget) {
        BigInteger total = BigInteger.ZERO;
        for (int i = 0; i < boxes.size(); i++) {
            List<Box> rest = List.of(boxes.get(i));
            for (int earlier = 0; earlier < i; earlier++) {
                budget.spend(64L * rest.size());
                List<Box> next = new ArrayList<>();
                for (Box box : rest) {
                    box.addDifference(boxes.get(earlier), next);
                }
                rest = next;
            }
            for (Box box : rest) {
                total = total.add(box.count());
            }
        }
        return total;
    }

    boolean isEmpty() {
        return !meets(this);
    }

    BigInteger count() {
        if (isEmpty()) {
            return BigInteger.ZERO;
        }
        BigInteger product = BigInteger.ONE;
        for (int column = 1; column < low.length; column++) {
            product = product.multiply(BigInteger.valueOf(Checked.add(Checked.add(high[column], -low[column]), 1)));
        }
        return product;
    }

    /** The least value of a form on a box that is not empty. */
    long minimum(long[] form) {
        long sum = form[0];
        for (int column = 1; column < form.length; column++) {
            sum = Checked.add(sum, Checked.multiply(form[column], form[column] > 0 ? low[column] : high[column]));
        }
        return sum;
    }

    private boolean meets(Box other) {
        for (int column = 1; column < low.length; column++) {
            if (Math.max(low[column], other.low[column]) > Math.min(high[column], other.high[column])) {
                return false;
            }
        }
        return true;
    }

    private void addDifference(Box taken, List<Box> result) {
        if (!meets(taken)) {
            result.add(this);
            return;
        }
        Box inside = copy();
        for (int column = 1; column < low.length; column++) {
            if (low[column] < taken.low[column]) {
                Box below = inside.copy();
                below.high[column] = taken.low[column] - 1;
                result.add(below);
                inside.low[column] = taken.low[column];
            }
            if (high[column] > taken.high[column]) {
                Box above = inside.copy();
                above.low[column] = taken.high[column] + 1;
                result.add(above);
                inside.high[column] = taken.high[column];
            }
        }
    }

    private Box copy() {
        return new Box(low.clone(), high.clone());
    }
}
