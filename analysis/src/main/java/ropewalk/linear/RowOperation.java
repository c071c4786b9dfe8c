package ropewalk.linear;

import org.apache.commons.math3.fraction.BigFraction;

/** An elementary row operation. Rows count from 0 here and from 1 in the text. */
public sealed interface RowOperation {
    /** The row that changes. */
    int row();

    Matrix applyTo(Matrix matrix);

    /** The usual short form, such as {@code R2 ← R2 − 3·R1}. */
    String notation();

    /** One sentence on what the operation does for the pivot of a column. */
    String purpose(int column);

    record Swap(int row, int other) implements RowOperation {
        @Override
        public Matrix applyTo(Matrix matrix) {
            return Matrix.of(
                    matrix.rows(), matrix.columns(), (r, c) -> matrix.get(r == row ? other : r == other ? row : r, c));
        }

        @Override
        public String notation() {
            return name(row) + " ↔ " + name(other);
        }

        @Override
        public String purpose(int column) {
            return "Swap rows " + (row + 1) + " and " + (other + 1) + ", so that column " + (column + 1)
                    + " has a pivot that is not zero.";
        }
    }

    record Scale(int row, BigFraction factor) implements RowOperation {
        @Override
        public Matrix applyTo(Matrix matrix) {
            return Matrix.of(
                    matrix.rows(),
                    matrix.columns(),
                    (r, c) -> r == row ? matrix.get(r, c).multiply(factor) : matrix.get(r, c));
        }

        @Override
        public String notation() {
            return name(row) + " ← " + (factor.getNumerator().signum() < 0 ? "−" : "") + multiple(factor, row);
        }

        @Override
        public String purpose(int column) {
            return "Divide row " + (row + 1) + " by " + Matrix.text(factor.reciprocal()) + ", so that its pivot is 1.";
        }
    }

    /** Adds {@code factor} times the row {@code source}. */
    record Add(int row, int source, BigFraction factor) implements RowOperation {
        @Override
        public Matrix applyTo(Matrix matrix) {
            return Matrix.of(
                    matrix.rows(),
                    matrix.columns(),
                    (r, c) -> r == row
                            ? matrix.get(r, c).add(matrix.get(source, c).multiply(factor))
                            : matrix.get(r, c));
        }

        @Override
        public String notation() {
            return name(row) + " ← " + name(row) + (subtracts() ? " − " : " + ") + multiple(factor, source);
        }

        @Override
        public String purpose(int column) {
            String times = factor.abs().equals(BigFraction.ONE) ? "" : Matrix.text(factor.abs()) + " times ";
            return (subtracts() ? "Subtract " : "Add ") + times + "row " + (source + 1)
                    + (subtracts() ? " from" : " to") + " row " + (row + 1) + ", to clear the rest of column "
                    + (column + 1) + ".";
        }

        private boolean subtracts() {
            return factor.getNumerator().signum() < 0;
        }
    }

    private static String name(int row) {
        return "R" + (row + 1);
    }

    private static String multiple(BigFraction factor, int row) {
        return (factor.abs().equals(BigFraction.ONE) ? "" : Matrix.text(factor.abs()) + "·") + name(row);
    }
}
