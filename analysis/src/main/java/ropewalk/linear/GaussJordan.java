package ropewalk.linear;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.fraction.BigFraction;

/** Gauss-Jordan elimination in exact fractions, taking the first usable pivot of each column as one does by hand. */
public final class GaussJordan {
    private final List<Elimination.Step> steps = new ArrayList<>();
    private Matrix current;

    private GaussJordan(Matrix start) {
        current = start;
    }

    /** Reduces [left | right], with pivots in the left part only. */
    public static Elimination reduce(Matrix left, Matrix right) {
        Matrix start = left.beside(right);
        GaussJordan work = new GaussJordan(start);
        List<Integer> pivotColumns = new ArrayList<>();
        for (int column = 0; column < left.columns(); column++) {
            if (work.pivot(pivotColumns.size(), column)) {
                pivotColumns.add(column);
            }
        }
        return new Elimination(start, left.columns(), List.copyOf(work.steps), List.copyOf(pivotColumns));
    }

    public static Elimination reduce(Matrix matrix) {
        return reduce(matrix, Matrix.zero(matrix.rows(), 0));
    }

    private boolean pivot(int row, int column) {
        int found = row;
        while (found < current.rows() && current.isZero(found, column)) {
            found++;
        }
        if (found == current.rows()) {
            return false;
        }
        if (found != row) {
            apply(new RowOperation.Swap(row, found), row, column);
        }
        if (!current.get(row, column).equals(BigFraction.ONE)) {
            apply(new RowOperation.Scale(row, current.get(row, column).reciprocal()), row, column);
        }
        for (int other = 0; other < current.rows(); other++) {
            if (other != row && !current.isZero(other, column)) {
                apply(
                        new RowOperation.Add(
                                other, row, current.get(other, column).negate()),
                        row,
                        column);
            }
        }
        return true;
    }

    private void apply(RowOperation operation, int pivotRow, int pivotColumn) {
        current = operation.applyTo(current);
        steps.add(new Elimination.Step(operation, pivotRow, pivotColumn, current));
    }
}
