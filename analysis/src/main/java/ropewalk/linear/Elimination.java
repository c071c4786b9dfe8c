package ropewalk.linear;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * The record of reducing [A | B] to solve A·X = B.
 *
 * @param start the augmented matrix before the first step
 * @param unknowns the number of columns of A, which is where the bar stands
 * @param pivotColumns the column of the pivot of each of the leading rows
 */
public record Elimination(Matrix start, int unknowns, List<Step> steps, List<Integer> pivotColumns) {
    /** One row operation, the pivot that it serves, and the augmented matrix after it. */
    public record Step(RowOperation operation, int pivotRow, int pivotColumn, Matrix after) {
        public String explanation() {
            return operation.purpose(pivotColumn);
        }
    }

    public Matrix reduced() {
        return steps.isEmpty() ? start : steps.get(steps.size() - 1).after();
    }

    /** One of the augmented matrices, with a bar in each row. */
    public String text(Matrix augmented) {
        return augmented.entries().stream()
                .map(row -> text(row.subList(0, unknowns)) + " | " + text(row.subList(unknowns, row.size())))
                .collect(Collectors.joining("; ", "[", "]"));
    }

    private static String text(List<BigFraction> entries) {
        return entries.stream().map(Matrix::text).collect(Collectors.joining(" "));
    }

    public int rank() {
        return pivotColumns.size();
    }

    /** The first row of the form (0 … 0 | α ≠ 0), if there is one. */
    public OptionalInt failingRow() {
        Matrix reduced = reduced();
        return IntStream.range(rank(), reduced.rows())
                .filter(row -> !reduced.row(row).isZero())
                .findFirst();
    }

    /** The X whose free unknowns are zero. */
    public Optional<Matrix> solution() {
        if (failingRow().isPresent()) {
            return Optional.empty();
        }
        Matrix reduced = reduced();
        return Optional.of(Matrix.of(unknowns, start.columns() - unknowns, (unknown, column) -> {
            int row = pivotColumns.indexOf(unknown);
            return row < 0 ? BigFraction.ZERO : reduced.get(row, unknowns + column);
        }));
    }

    /** A basis of the solutions of A·x = 0, one in each row. */
    public Matrix nullSpace() {
        Matrix reduced = reduced();
        int[] free = IntStream.range(0, unknowns)
                .filter(column -> !pivotColumns.contains(column))
                .toArray();
        return Matrix.of(free.length, unknowns, (vector, unknown) -> {
            int row = pivotColumns.indexOf(unknown);
            if (row >= 0) {
                return reduced.get(row, free[vector]).negate();
            }
            return unknown == free[vector] ? BigFraction.ONE : BigFraction.ZERO;
        });
    }
}
