package ropewalk.sets;

import java.util.List;
import java.util.OptionalLong;

/** Minimises a form over integer points: the rational minimum bounds it, and bisection with the Omega test finds it. */
final class Optimiser {
    private Optimiser() {}

    /** Empty if there is no point. Throws IllegalArgumentException if there is no least value. */
    static OptionalLong minimum(List<Piece> pieces, long[] form, Budget budget) {
        OptionalLong least = OptionalLong.empty();
        for (Piece piece : pieces) {
            OptionalLong value = minimum(piece.lifted(), Rows.resize(form, piece.body().width), budget);
            if (value.isPresent() && (least.isEmpty() || value.getAsLong() < least.getAsLong())) {
                least = value;
            }
        }
        return least;
    }

    /** Whether the form falls without end along a direction that stays inside and keeps the columns before one fixed. */
    static boolean descendsForever(Polyhedron polyhedron, long[] form, int firstMoving, Budget budget) {
        Polyhedron directions = polyhedron.and(form);
        for (int column = 1; column < firstMoving; column++) {
            directions.substitute(column, new long[1]);
        }
        long[] moving = directions.inequalities.remove(directions.inequalities.size() - 1);
        List<long[]> rows = directions.halfSpaces();
        rows.replaceAll(row -> Rows.plus(row, -row[0]));
        Tableau cone = Tableau.of(rows, polyhedron.width, budget);
        return cone != null && cone.minimise(moving) == Tableau.UNBOUNDED;
    }

    private static OptionalLong minimum(Polyhedron polyhedron, long[] form, Budget budget) {
        budget.spend(polyhedron.size());
        Box box = Box.of(polyhedron);
        if (box != null) {
            return box.isEmpty() ? OptionalLong.empty() : OptionalLong.of(box.minimum(form));
        }
        Tableau tableau =
                polyhedron.normalise(budget) ? Tableau.of(polyhedron.halfSpaces(), polyhedron.width, budget) : null;
        if (tableau == null) {
            return OptionalLong.empty();
        }
        long low = tableau.minimise(form);
        if (low != Tableau.UNBOUNDED && tableau.fractionalColumn() == 0) {
            return OptionalLong.of(low);
        }
        long[] point = Omega.point(polyhedron, budget);
        if (point == null) {
            return OptionalLong.empty();
        }
        if (low == Tableau.UNBOUNDED) {
            throw new IllegalArgumentException("the set is unbounded");
        }
        // The answer is usually near the rational one, so the probes start there and double their stride.
        long high = Rows.evaluate(form, point);
        long stride = 0;
        while (low < high) {
            long probe = low + Math.min(stride, Checked.add(high, -low) / 2);
            point = Omega.point(polyhedron.and(Rows.plus(Rows.negate(form), probe)), budget);
            if (point == null) {
                stride = 2 * (probe - low) + 1;
                low = probe + 1;
            } else {
                high = Rows.evaluate(form, point);
            }
        }
        return OptionalLong.of(high);
    }
}
