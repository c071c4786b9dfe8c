package ropewalk.sets;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vertex of the rational relaxation of some inequalities, for the simplex method with Bland's rule. Each column is a
 * constraint that is tight there. The rows give every constraint, and then every variable, in terms of the columns.
 */
final class Tableau {
    static final long UNBOUNDED = Long.MIN_VALUE;

    /** Marks a column that is a direction along which no constraint changes. */
    static final int LINE = -1;

    final int constraints;

    /** The constraint of each column from 1 on. */
    final int[] tight;

    private final RationalRow[] rows;
    private final Budget budget;

    private Tableau(int constraints, int[] tight, RationalRow[] rows, Budget budget) {
        this.constraints = constraints;
        this.tight = tight;
        this.rows = rows;
        this.budget = budget;
    }

    /** Null if there is not even a rational point. */
    static @Nullable Tableau of(List<long[]> inequalities, int width, Budget budget) {
        int count = inequalities.size();
        RationalRow[] rows = new RationalRow[count + width - 1];
        for (int i = 0; i < count; i++) {
            rows[i] = RationalRow.of(inequalities.get(i), 1);
        }
        int[] tight = new int[width];
        for (int column = 1; column < width; column++) {
            rows[count + column - 1] = RationalRow.of(Rows.unit(width, column), 1);
            tight[column] = LINE;
        }
        Tableau tableau = new Tableau(count, tight, rows, budget);
        for (int column = 1; column < width; column++) {
            tableau.makeTight(column);
        }
        return tableau.restoreFeasibility() ? tableau : null;
    }

    Tableau copy() {
        return new Tableau(constraints, tight.clone(), rows.clone(), budget);
    }

    RationalRow constraint(int index) {
        return rows[index];
    }

    RationalRow variable(int column) {
        return rows[constraints + column - 1];
    }

    /** The last variable that is not whole at this vertex: 0 if all are. */
    int fractionalColumn() {
        int column = tight.length - 1;
        while (column > 0 && variable(column).numerators[0] % variable(column).denominator == 0) {
            column--;
        }
        return column;
    }

    /** The vertex as a point, rounded down. */
    long[] floor() {
        long[] point = Rows.unit(tight.length, 0);
        for (int column = 1; column < point.length; column++) {
            point[column] = Math.floorDiv(variable(column).numerators[0], variable(column).denominator);
        }
        return point;
    }

    /** Moves to a vertex where the form is least, and returns its value there rounded up, or {@link #UNBOUNDED}. */
    long minimise(long[] form) {
        budget.spend(form.length);
        RationalRow objective = RationalRow.of(Rows.plus(new long[tight.length], form[0]), 1);
        for (int column = 1; column < form.length; column++) {
            if (form[column] != 0) {
                objective = objective.plus(form[column], variable(column));
            }
        }
        for (int column = 1; column < tight.length; column++) {
            if (tight[column] == LINE && objective.numerators[column] != 0) {
                return UNBOUNDED;
            }
        }
        for (int column = firstColumn(objective, -1); column != 0; column = firstColumn(objective, -1)) {
            int blocking = firstBlocking(column);
            if (blocking < 0) {
                return UNBOUNDED;
            }
            objective = objective.pivoted(rows[blocking], column);
            pivot(blocking, column);
        }
        return Checked.ceilDiv(objective.numerators[0], objective.denominator);
    }

    /** Makes a constraint tight in place of the column's. */
    void pivot(int constraint, int column) {
        budget.spend(rows.length);
        RationalRow pivot = rows[constraint];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = rows[i].pivoted(pivot, column);
        }
        tight[column] = constraint;
    }

    /** The numerator of a constraint's entry in a column. */
    long entry(int constraint, int column) {
        return rows[constraint].numerators[column];
    }

    /** Compares how far the column can grow before each of two rows, worth the given amounts, falls to zero. */
    int compareRatios(long first, int firstRow, long second, int secondRow, int column) {
        return Checked.compareProducts(first, -entry(secondRow, column), second, -entry(firstRow, column));
    }

    private void makeTight(int column) {
        int best = -1;
        for (int i = 0; i < constraints; i++) {
            if (entry(i, column) != 0 && (best < 0 || Math.abs(entry(i, column)) < Math.abs(entry(best, column)))) {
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
            if (entry(index, 0) >= 0) {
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
    private int firstColumn(RationalRow row, int sign) {
        int best = 0;
        for (int column = 1; column < tight.length; column++) {
            if (Long.signum(row.numerators[column]) == sign && (best == 0 || tight[column] < tight[best])) {
                best = column;
            }
        }
        return best;
    }

    private int firstBlocking(int column) {
        int best = -1;
        for (int i = 0; i < constraints; i++) {
            if (entry(i, column) < 0 && (best < 0 || compareRatios(entry(i, 0), i, entry(best, 0), best, column) < 0)) {
                best = i;
            }
        }
        return best;
    }
}
