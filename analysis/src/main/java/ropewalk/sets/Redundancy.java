package ropewalk.sets;

import java.util.List;

/** Removes constraints that follow from others. The integer points stay the same. */
final class Redundancy {
    /** From this many rows on, thinning them costs less than eliminating a variable from them all. */
    static final int CROWDED = 24;

    private Redundancy() {}

    /** Drops, from the last to the first, each row that the others and the context imply at integer points. */
    static void remove(Polyhedron polyhedron, Polyhedron context, Budget budget) {
        for (int i = polyhedron.inequalities.size() - 1; i >= 0; i--) {
            long[] row = polyhedron.inequalities.remove(i);
            if (!Omega.bounds(polyhedron.and(context), row, budget)) {
                polyhedron.inequalities.add(i, row);
            }
        }
        for (int i = polyhedron.equalities.size() - 1; i >= 0; i--) {
            long[] row = polyhedron.equalities.remove(i);
            Polyhedron others = polyhedron.and(context);
            if (!Omega.bounds(others, row, budget) || !Omega.bounds(others, Rows.negate(row), budget)) {
                polyhedron.equalities.add(i, row);
            }
        }
    }

    /** Drops the inequalities that linear programming alone shows to be redundant. */
    static void thin(Polyhedron polyhedron, Budget budget) {
        Tableau tableau = Tableau.of(polyhedron.halfSpaces(), polyhedron.width, budget);
        List<long[]> rows = polyhedron.inequalities;
        if (tableau == null) {
            rows.clear();
            rows.add(Rows.complement(new long[polyhedron.width]));
            return;
        }
        // Rows that never touch the polyhedron can all go at once, and one tableau finds them.
        rows.removeIf(row -> tableau.minimise(row) > 0);
        for (int i = rows.size() - 1; i >= 0; i--) {
            long[] row = rows.set(i, Rows.complement(rows.get(i)));
            if (Tableau.of(polyhedron.halfSpaces(), polyhedron.width, budget) == null) {
                rows.remove(i);
            } else {
                rows.set(i, row);
            }
        }
    }
}
