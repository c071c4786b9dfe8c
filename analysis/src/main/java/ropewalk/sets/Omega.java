package ropewalk.sets;

import org.jspecify.annotations.Nullable;

/**
 * Finds an integer point by the Omega test (Pugh, 1991): solve the equalities, eliminate variables exactly while that
 * is possible, then try the dark shadow, the real shadow and the splinters between them. Exponential at worst. Before
 * an inexact step, the rational relaxation and a few branches on it settle most cases without multiplying coefficients.
 */
final class Omega {
    private static final int BRANCHES = 24;

    private final Budget budget;
    private int branchesLeft;

    Omega(int branches, Budget budget) {
        this.branchesLeft = branches;
        this.budget = budget;
    }

    static long @Nullable [] point(Polyhedron polyhedron, Budget budget) {
        return new Omega(BRANCHES, budget).solve(polyhedron.copy());
    }

    static boolean isEmpty(Polyhedron polyhedron, Budget budget) {
        return point(polyhedron, budget) == null;
    }

    static boolean implies(Polyhedron polyhedron, long[] inequality, Budget budget) {
        for (long[] row : polyhedron.inequalities) {
            if (row[0] <= inequality[0] && Rows.parallel(row, inequality, 1)) {
                return true;
            }
        }
        return new Omega(BRANCHES, budget).solve(polyhedron.and(Rows.complement(inequality))) == null;
    }

    /** As {@link #implies}, and quicker, for a polyhedron that has a point. Of an empty one it may say no. */
    static boolean bounds(Polyhedron polyhedron, long[] inequality, Budget budget) {
        return !polyhedron.escapes(inequality) && implies(polyhedron, inequality, budget);
    }

    /** Spoils its argument. */
    long @Nullable [] solve(Polyhedron polyhedron) {
        if (!polyhedron.normalise(budget)) {
            return null;
        }
        if (!polyhedron.equalities.isEmpty()) {
            EuclidStep step = EuclidStep.best(polyhedron.equalities);
            polyhedron.substitute(step.column, step.value);
            long[] point = solve(polyhedron);
            if (point != null) {
                point[step.column] = Rows.evaluate(step.value, point);
            }
            return point;
        }
        if (polyhedron.inequalities.isEmpty()) {
            return Rows.unit(polyhedron.width, 0);
        }
        int column = FourierMotzkin.bestExactColumn(polyhedron, 1);
        if (column != 0 && staysSmall(polyhedron, column)) {
            return solveAbove(FourierMotzkin.realShadow(polyhedron, column, budget), polyhedron, column);
        }
        return solveByRelaxation(polyhedron);
    }

    private static boolean staysSmall(Polyhedron polyhedron, int column) {
        long growth = FourierMotzkin.growth(polyhedron, column);
        return growth <= 0 || polyhedron.size() + growth <= Redundancy.CROWDED;
    }

    private long @Nullable [] solveByRelaxation(Polyhedron polyhedron) {
        Tableau tableau = Tableau.of(polyhedron.inequalities, polyhedron.width, budget);
        if (tableau == null) {
            return null;
        }
        int fractional = tableau.fractionalColumn();
        long[] rounded = tableau.floor();
        if (fractional == 0 || polyhedron.contains(rounded)) {
            return rounded;
        }
        if (branchesLeft > 0) {
            branchesLeft--;
            long[] above = Rows.plus(Rows.unit(polyhedron.width, fractional), -rounded[fractional] - 1);
            long[] point = solve(polyhedron.and(Rows.complement(above)));
            return point != null ? point : solve(polyhedron.and(above));
        }
        Redundancy.thin(polyhedron, budget);
        int column = FourierMotzkin.bestExactColumn(polyhedron, 1);
        return column != 0
                ? solveAbove(FourierMotzkin.realShadow(polyhedron, column, budget), polyhedron, column)
                : solveByCases(polyhedron, Split.cheapest(polyhedron, 1, tableau));
    }

    private long @Nullable [] solveByCases(Polyhedron polyhedron, Split split) {
        int column = split.column();
        if (column != 0) {
            long[] point = solveAbove(FourierMotzkin.darkShadow(polyhedron, column, budget), polyhedron, column);
            if (point != null || solve(FourierMotzkin.realShadow(polyhedron, column, budget)) == null) {
                return point;
            }
        }
        for (Split.Planes planes : split.planes()) {
            for (long value = 0; value < planes.count; value++) {
                long[] point = solve(polyhedron.andZero(Rows.plus(planes.form, -value)));
                if (point != null) {
                    return point;
                }
            }
        }
        return null;
    }

    /** Solves a shadow all of whose points lift, and gives the missing variable its value nearest to zero. */
    private long @Nullable [] solveAbove(Polyhedron shadow, Polyhedron polyhedron, int column) {
        long[] point = solve(shadow);
        if (point == null) {
            return null;
        }
        point[column] = 0;
        long value = 0;
        for (long[] row : polyhedron.inequalities) {
            if (row[column] > 0) {
                value = Math.max(value, Checked.ceilDiv(-Rows.evaluate(row, point), row[column]));
            }
        }
        for (long[] row : polyhedron.inequalities) {
            if (row[column] < 0) {
                value = Math.min(value, Math.floorDiv(Rows.evaluate(row, point), -row[column]));
            }
        }
        point[column] = value;
        return point;
    }
}
