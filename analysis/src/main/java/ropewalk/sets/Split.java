package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cases into which a polyhedron falls when no variable can be eliminated exactly. Each integer point lies above the
 * dark shadow of {@code column}, unless that is 0, or on one of the planes, whose equality then removes a variable.
 */
record Split(int column, List<Planes> planes) {
    /** Where the form is 0, 1, … or count − 1. */
    static final class Planes {
        final long[] form;
        final long count;

        Planes(long[] form, long count) {
            this.form = form;
            this.count = count;
        }
    }

    /** The split with the fewest cases that removes a variable from a column on. The tableau is the polyhedron's. */
    static Split cheapest(Polyhedron polyhedron, int from, Tableau tableau) {
        List<Split> splits = new ArrayList<>();
        Planes slices = fewestSlices(polyhedron, from, tableau);
        if (slices != null) {
            splits.add(new Split(0, List.of(slices)));
        }
        for (int column = from; column < polyhedron.width; column++) {
            if (polyhedron.uses(column)) {
                splits.add(splinters(polyhedron, column, 1));
                splits.add(splinters(polyhedron, column, -1));
            }
        }
        Split best = splits.get(0);
        for (Split split : splits) {
            best = split.cases() < best.cases() ? split : best;
        }
        return best;
    }

    private double cases() {
        double cases = column == 0 ? 0 : 2;
        for (Planes family : planes) {
            cases += (double) family.count;
        }
        return cases;
    }

    /** All values of the variable or row, reaching a given column or beyond, that has fewest: null if none is bounded. */
    static @Nullable Planes fewestSlices(Polyhedron polyhedron, int from, Tableau tableau) {
        List<long[]> forms = new ArrayList<>();
        for (int column = from; column < polyhedron.width; column++) {
            forms.add(Rows.unit(polyhedron.width, column));
        }
        forms.addAll(polyhedron.endingIn(from, polyhedron.width).inequalities);
        Planes fewest = null;
        for (long[] form : forms) {
            long least = tableau.minimise(form);
            long negatedGreatest = tableau.minimise(Rows.negate(form));
            if (least != Tableau.UNBOUNDED && negatedGreatest != Tableau.UNBOUNDED) {
                long count = Checked.add(-Checked.add(least, negatedGreatest), 1);
                if (fewest == null || count < fewest.count) {
                    fewest = new Planes(Rows.plus(form, -least), count);
                }
            }
        }
        return fewest;
    }

    /** A point outside the dark shadow lies close to one of the bounds on either side. */
    private static Split splinters(Polyhedron polyhedron, int column, int side) {
        long steepest = 1;
        for (long[] row : polyhedron.inequalities) {
            steepest = Math.max(steepest, -side * row[column]);
        }
        List<Planes> planes = new ArrayList<>();
        for (long[] row : polyhedron.inequalities) {
            long size = side * row[column];
            if (size > 1) {
                planes.add(new Planes(row, size - Checked.ceilDiv(size, steepest)));
            }
        }
        return new Split(column, planes);
    }
}
