package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/**
 * The loops over one piece that is bounded and not empty (Ancourt and Irigoin, 1991). Each constraint bounds the
 * innermost variable in it, which alone makes the code exact. Projections of the inner loops add the outer bounds.
 *
 * <p>A floor gets a loop just outside the last dimension that it depends on, and runs in the direction in which that
 * dimension grows. So blocks are stepped through and not searched for, and the order stays lexicographic.
 */
final class LoopNest {
    private final int firstLoop;
    private final Budget budget;

    /** The variables, outermost first: name j belongs to column j + 1 of the polyhedra. */
    private final List<String> names = new ArrayList<>();

    private final List<String> freeNames;
    private final Polyhedron constraints;
    private final Polyhedron context;

    /** The free columns before {@code firstLoop} have their values already, and satisfy the context. */
    LoopNest(Piece piece, List<String> freeNames, int firstLoop, Polyhedron context, Budget budget) {
        this.firstLoop = firstLoop;
        this.freeNames = freeNames;
        this.budget = budget;
        Polyhedron lifted = piece.lifted();
        int[] target = order(piece, lifted);
        this.constraints = lifted.moved(target, lifted.width);
        this.context = context.moved(target, lifted.width);
    }

    /** The real shadow along a column, thinned if it has grown crowded. The polyhedron must have an integer point. */
    static Polyhedron project(Polyhedron polyhedron, int column, Budget budget) {
        Polyhedron shadow = polyhedron.copy();
        for (long[] equality : polyhedron.equalities) {
            if (equality[column] != 0) {
                shadow.cancel(equality, column);
                break;
            }
        }
        shadow = FourierMotzkin.realShadow(shadow, column, budget);
        shadow.normalise(budget);
        if (shadow.size() > Redundancy.CROWDED) {
            Redundancy.thin(shadow, budget);
        }
        return shadow;
    }

    LoopTree around(LoopTree body) {
        Polyhedron[] levels = levels();
        LoopTree tree = body;
        for (int column = levels.length - 1; column >= firstLoop; column--) {
            LoopTree.Loop loop = loop(levels[column], column, tree);
            tree = freeNames.contains(loop.variable()) ? loop : Strides.fold(loop);
        }
        List<Constraint> conditions = Space.constraints(levels[0], names);
        return conditions.isEmpty() ? tree : new LoopTree.Guard(conditions, tree);
    }

    /** Names the columns in loop order and returns their places. Reverses the floors that fall as their dimension grows. */
    private int[] order(Piece piece, Polyhedron lifted) {
        int free = piece.free();
        int[] dimension = new int[lifted.width];
        for (int column = 1; column < lifted.width; column++) {
            dimension[column] = Math.min(column, free);
        }
        for (long[] floor : piece.floors()) {
            int column = floor.length - 1;
            dimension[column] = 0;
            for (int used = 1; used < column; used++) {
                dimension[column] = Math.max(dimension[column], floor[used] == 0 ? 0 : dimension[used]);
            }
            if (dimension[column] >= firstLoop && floor[dimension[column]] < 0) {
                lifted.substitute(column, Rows.negate(Rows.unit(lifted.width, column)));
            }
        }
        int[] target = Rows.shift(lifted.width, 0, 0);
        List<String> taken = new ArrayList<>(freeNames);
        names.addAll(freeNames.subList(0, firstLoop - 1));
        for (int level = firstLoop - 1; level <= free; level++) {
            for (int column = free + 1; column < lifted.width; column++) {
                if (Math.max(dimension[column], firstLoop - 1) == level) {
                    names.add(Space.addNumbered("k", taken));
                    target[column] = names.size();
                }
            }
            if (level >= firstLoop) {
                names.add(freeNames.get(level - 1));
                target[level] = names.size();
            }
        }
        return target;
    }

    /** The constraints that each loop enforces, by column, and those of the guard at 0. */
    private Polyhedron[] levels() {
        Polyhedron essential = essential();
        Polyhedron[] levels = new Polyhedron[essential.width];
        Polyhedron shadow = essential.copy();
        for (int column = essential.width - 1; column >= firstLoop; column--) {
            levels[column] = essential.endingIn(column, column).and(shadow.endingIn(column, column));
            if (column > firstLoop) {
                shadow = project(shadow, column, budget);
                Redundancy.remove(shadow, context, budget);
            }
        }
        levels[0] = essential.endingIn(0, firstLoop - 1);
        Polyhedron enforced = context.and(levels[0]);
        for (int column = firstLoop; column < levels.length; column++) {
            Redundancy.remove(levels[column], enforced, budget);
            enforced.addAll(levels[column]);
        }
        return levels;
    }

    /** The constraints without redundancy, where a variable that ends an equality ends no other row. */
    private Polyhedron essential() {
        Polyhedron rest = constraints.copy();
        Polyhedron essential = new Polyhedron(rest.width);
        for (int column = rest.width - 1; column > 0; column--) {
            rest.normalise(budget);
            Polyhedron level = rest.endingIn(column, column);
            if (column < firstLoop || level.equalities.isEmpty()) {
                essential.addAll(level);
                rest = rest.endingIn(0, column - 1);
            } else {
                essential.equalities.add(level.equalities.get(0));
                rest.cancel(level.equalities.get(0), column);
            }
        }
        // Inner rows come first and removal starts from the end, so a guard goes before a bound that would do as well.
        Redundancy.remove(essential, context, budget);
        for (int column = firstLoop; column < essential.width; column++) {
            if (!freeNames.contains(names.get(column - 1))) {
                centre(essential, column);
            }
        }
        return essential;
    }

    /** Renumbers a counter of our own, so that the loops inside it have the smallest constants. */
    private static void centre(Polyhedron polyhedron, int column) {
        long constants = 0;
        long coefficients = 0;
        for (long[] row : polyhedron.endingIn(column + 1, polyhedron.width).halfSpaces()) {
            constants = Checked.add(constants, Long.signum(row[column]) * row[0]);
            coefficients = Checked.add(coefficients, Math.abs(row[column]));
        }
        if (coefficients != 0) {
            long shift = -Checked.nearestQuotient(constants, coefficients);
            polyhedron.substitute(column, Rows.plus(Rows.unit(polyhedron.width, column), shift));
        }
    }

    private LoopTree.Loop loop(Polyhedron level, int column, LoopTree body) {
        List<Bound> lower = new ArrayList<>();
        List<Bound> upper = new ArrayList<>();
        for (long[] row : level.halfSpaces()) {
            Affine rest = Space.affine(Rows.resize(row, column), names);
            if (row[column] > 0) {
                lower.add(new Bound(rest.negate(), row[column]));
            } else {
                upper.add(new Bound(rest, -row[column]));
            }
        }
        return new LoopTree.Loop(names.get(column - 1), lower, upper, 1, body);
    }
}
