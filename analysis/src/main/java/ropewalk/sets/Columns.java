package ropewalk.sets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The columns that all the pieces of one scan share: the constant, the parameters, the counters and the floors. The
 * level of a column is the number of loops that must be open for it to have a value. Polyhedra over these columns leave
 * out the floors' definitions, which the tests here supply.
 */
final class Columns {
    private final List<String> names;
    private final int firstCounter;
    private final int firstFloor;
    private final List<long[]> floors = new ArrayList<>();
    private final List<Integer> levels = new ArrayList<>();

    Columns(List<String> parameters, int depth) {
        names = new ArrayList<>(parameters);
        firstCounter = 1 + parameters.size();
        firstFloor = firstCounter + depth;
        for (int column = 0; column < firstFloor; column++) {
            levels.add(Math.max(0, column - firstCounter + 1));
        }
        for (int loop = 0; loop < depth; loop++) {
            names.add(Scanner.counter(loop));
        }
    }

    /** Gives columns to the floors of an explicit piece over the parameters and some counters, and moves its body there. */
    Polyhedron admit(Piece piece) {
        int[] target = Rows.shift(piece.body().width, 0, 0);
        piece.floors().forEach(floor -> admit(floor, target));
        return piece.body().moved(target, width());
    }

    /** Gives a floor a column, which it notes among the places of the floor's own columns. Returns the floor's name. */
    String admit(long[] floor, int[] target) {
        target[floor.length - 1] = width();
        long[] moved = Rows.move(floor, target, width() + 1);
        long[] twin = Piece.findSibling(floors, moved, true);
        if (twin == null) {
            levels.add(level(Arrays.copyOf(moved, width())));
            names.add("@floor" + floors.size());
            floors.add(moved);
        } else {
            target[floor.length - 1] = twin.length - 1;
        }
        return names.get(target[floor.length - 1] - 1);
    }

    int width() {
        return 1 + names.size();
    }

    int counter(int depth) {
        return firstCounter + depth;
    }

    int level(long[] row) {
        int level = 0;
        for (int column = firstCounter; column < row.length; column++) {
            level = row[column] == 0 ? level : Math.max(level, levels.get(column));
        }
        return level;
    }

    /** The columns of the floors of a level, last first. */
    List<Integer> floorsAt(int level) {
        List<Integer> found = new ArrayList<>();
        for (int column = width() - 1; column >= firstFloor; column--) {
            if (levels.get(column) == level) {
                found.add(column);
            }
        }
        return found;
    }

    /** Whether a row is a bound of the loop at a depth, in terms of what is known outside that loop. */
    boolean bounds(long[] row, int depth) {
        return level(row) == depth + 1 && floorsAt(depth + 1).stream().allMatch(column -> row[column] == 0);
    }

    /** A copy with the definitions of the floors that it needs, from a level on. */
    Polyhedron defined(Polyhedron polyhedron, int fromLevel) {
        Polyhedron defined = polyhedron.copy();
        for (int column = width() - 1; column >= firstFloor; column--) {
            if (levels.get(column) >= fromLevel && defined.uses(column)) {
                Piece.define(floors.get(column - firstFloor), defined);
            }
        }
        return defined;
    }

    boolean isEmpty(Polyhedron polyhedron, Budget budget) {
        return Omega.isEmpty(defined(polyhedron, 0), budget);
    }

    boolean implies(Polyhedron premise, long[] inequality, Budget budget) {
        for (long[] row : premise.inequalities) {
            if (row[0] <= inequality[0] && Rows.parallel(row, inequality, 1)) {
                return true;
            }
        }
        return isEmpty(premise.and(Rows.complement(inequality)), budget);
    }

    /** The inequalities that remain once each is dropped, last first, that the others and a context imply. */
    List<long[]> gist(List<long[]> inequalities, Polyhedron context, Budget budget) {
        List<long[]> kept = new ArrayList<>(inequalities);
        for (int i = kept.size() - 1; i >= 0; i--) {
            long[] row = kept.remove(i);
            if (!implies(with(context, kept), row, budget)) {
                kept.add(i, row);
            }
        }
        return kept;
    }

    static Polyhedron with(Polyhedron polyhedron, List<long[]> inequalities) {
        Polyhedron both = polyhedron.copy();
        both.inequalities.addAll(inequalities);
        return both;
    }

    Polyhedron polyhedron(List<Constraint> constraints) {
        return Space.polyhedron(constraints, names);
    }

    Affine affine(long[] row) {
        return Space.affine(row, names);
    }

    /** What an inequality says of the counter at a depth. */
    Bound bound(long[] row, int depth) {
        long[] rest = row.clone();
        long coefficient = row[counter(depth)];
        rest[counter(depth)] = 0;
        return new Bound(affine(coefficient > 0 ? Rows.negate(rest) : rest), Math.abs(coefficient));
    }

    /** Inequalities that can hold together, with opposite ones joined into equalities. */
    List<Constraint> conditions(List<long[]> inequalities, Budget budget) {
        Polyhedron joined = with(new Polyhedron(width()), inequalities);
        joined.normalise(budget);
        return Space.constraints(joined, names);
    }

    /** Each floor by its name, as a quotient that is rounded down. */
    Map<String, Bound> floors() {
        Map<String, Bound> named = new LinkedHashMap<>();
        for (long[] floor : floors) {
            Affine numerator = affine(Arrays.copyOf(floor, floor.length - 1));
            named.put(names.get(floor.length - 2), new Bound(numerator, Piece.denominator(floor)));
        }
        return named;
    }
}
