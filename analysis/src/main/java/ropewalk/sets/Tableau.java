package ropewalk.sets;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vertex of the rational relaxation of some inequalities, for the simplex method with Bland's rule. Each column is a
 * constraint that is tight there. The rows give every constraint, and then every variable, in terms of the columns and
 * over one denominator: the determinant of the tight constraints, which keeps all entries whole (Edmonds, 1967).
 */
final class Tableau {
    static final long UNBOUNDED = Long.MIN_VALUE;

    /** Marks a column that is a direction along which no constraint changes. */
    static final int LINE = -1;

    final int constraints;

    /** The constraint of each column from 1 on. */
    final int[] tight;

    private final long[][] rows;
    private final Budget budget;
    private long denominator;

    private Tableau(int constraints, int[] tight, long[][] rows, long denominator, Budget budget) {
        this.constraints = constraints;
        this.tight = tight;
        this.rows = rows;
        this.denominator = denominator;
        this.budget = budget;
    }

    /** Null if there is not even a rational point. */
    static @Nullable Tableau of(List<long[]> inequalities, int width, Budget budget) {
        int count = inequalities.size();
        long[][] rows = inequalities.toArray(new long[count + width - 1][]);
        int[] tight = new int[width];
        for (int column = 1; column < width; column++) {
            rows[count + column - 1] = Rows.unit(width, column);
            tight[column] = LINE;
        }
        Tableau tableau = new Tableau(count, tight, rows, 1, budget);
        for (int column = 1; column < width; column++) {
            tableau.makeTight(column);
        }
        return tableau.restoreFeasibility() ? tableau : null;
    }

    Tableau copy() {
        return new Tableau(constraints, tight.clone(), rows.clone(), denominator, budget);
    }

    long denominator() {
        return denominator;
    }

    long[] constraint(int index) {
        return rows[index];
    }

    long[] variable(int column) {
        return rows[constraints + column - 1];
    }

    /** The last variable that is not whole at this vertex: 0 if all are. */
    int fractionalColumn() {
        int column = tight.length - 1;
        while (column > 0 && variable(column)[0] % denominator == 0) {
            column--;
        }
        return column;
    }

    /** The vertex as a point, rounded down. */
    long[] floor() {
        long[] point = Rows.unit(tight.length, 0);
        for (int column = 1; column < point.length; column++) {
            point[column] = Math.floorDiv(variable(column)[0], denominator);
        }
        return point;
    }

    /** Moves to a vertex where the form is least, and returns its value there rounded up, or {@link #UNBOUNDED}. */
    long minimise(long[] form) {
        long[] objective = new long[tight.length];
        objective[0] = Checked.multiply(form[0], denominator);
        for (int column = 1; column < form.length; column++) {
            if (form[column] != 0) {
                objective = Rows.combine(1, objective, form[column], variable(column));
            }
        }
        for (int column = 1; column < tight.length; column++) {
            if (tight[column] == LINE && objective[column] != 0) {
                return UNBOUNDED;
            }
        }
        for (int column = firstColumn(objective, -1); column != 0; column = firstColumn(objective, -1)) {
            int blocking = firstBlocking(column);
            if (blocking < 0) {
                return UNBOUNDED;
            }
            objective = pivoted(objective, rows[blocking], column, denominator);
            pivot(blocking, column);
        }
        return Checked.ceilDiv(objective[0], denominator);
    }

    /** Makes a constraint tight in place of the column's. */
    void pivot(int constraint, int column) {
        budget.spend(rows.length);
        long[] pivot = rows[constraint];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = pivoted(rows[i], pivot, column, denominator);
        }
        denominator = Math.abs(pivot[column]);
        tight[column] = constraint;
    }

    /** A row once the pivot row has taken the column's place. Its new denominator is the size of the pivot entry. */
    static long[] pivoted(long[] row, long[] pivot, int column, long denominator) {
        long size = Math.abs(pivot[column]);
        if (row[column] == 0 && size == denominator) {
            return row;
        }
        long factor = pivot[column] < 0 ? -row[column] : row[column];
        long[] result = new long[row.length];
        for (int j = 0; j < row.length; j++) {
            result[j] = j == column ? factor : Checked.crossDivide(row[j], size, factor, pivot[j], denominator);
        }
        return result;
    }

    /** Compares how far the column can grow before each of two rows, worth the given amounts, falls to zero. */
    int compareRatios(long first, int firstRow, long second, int secondRow, int column) {
        return Checked.compareProducts(first, -rows[secondRow][column], second, -rows[firstRow][column]);
    }

    private void makeTight(int column) {
        int best = -1;
        for (int i = 0; i < constraints; i++) {
            if (rows[i][column] != 0 && (best < 0 || Math.abs(rows[i][column]) < Math.abs(rows[best][column]))) {
                best = i;
            }
        }
        if (best >= 0) {
            pivot(best, column);
        }
    }

    private boolean restoreFeasibility() {
        int index = 0;
        while (index < constraints) {
            if (rows[index][0] >= 0) {
                index++;
                continue;
            }
            int column = firstColumn(rows[index], 1);
            if (column == 0) {
                return false;
            }
            pivot(index, column);
            index = 0;
        }
        return true;
    }

    /** Among the columns where the row has this sign, that of the earliest constraint: 0 if there is none. */
    private int firstColumn(long[] row, int sign) {
        int best = 0;
        for (int column = 1; column < row.length; column++) {
            if (Long.signum(row[column]) == sign && (best == 0 || tight[column] < tight[best])) {
                best = column;
            }
        }
        return best;
    }

    private int firstBlocking(int column) {
        int best = -1;
        for (int i = 0; i < constraints; i++) {
            if (rows[i][column] < 0 && (best < 0 || compareRatios(rows[i][0], i, rows[best][0], best, column) < 0)) {
                best = i;
            }
        }
        return best;
    }
}
