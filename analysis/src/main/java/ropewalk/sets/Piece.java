package ropewalk.sets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One conjunction in a union. Its columns are the constant, the free variables (parameters, then dimensions), the
 * floors and the existentials, in that order. The free variables and the floors are the known columns, and a piece
 * without existentials is explicit.
 *
 * <p>The floor q = ⌊f / d⌋ of a form f over earlier columns is kept as the row f − d·q, which ends at q's own column.
 * The body need not repeat what the floors' definitions say, and is never changed once it is in a piece.
 */
record Piece(int free, List<long[]> floors, Polyhedron body) {
    /** A piece with the floors and existentials of another added, and the other's body in those same columns. */
    record Joint(Piece first, Polyhedron second) {}

    static Piece universe(int free) {
        return new Piece(free, List.of(), new Polyhedron(1 + free));
    }

    static long denominator(long[] floor) {
        return -floor[floor.length - 1];
    }

    /** Adds 0 ≤ f − d·q ≤ d − 1. */
    static void define(long[] floor, Polyhedron polyhedron) {
        long[] remainder = Rows.resize(floor, polyhedron.width);
        polyhedron.inequalities.add(remainder);
        polyhedron.inequalities.add(Rows.plus(Rows.negate(remainder), denominator(floor) - 1));
    }

    int firstExistential() {
        return 1 + free + floors.size();
    }

    boolean isExplicit() {
        return body.width == firstExistential();
    }

    boolean uses(int column) {
        return body.uses(column) || Polyhedron.anyUses(floors, column);
    }

    Piece with(Polyhedron newBody) {
        return new Piece(free, floors, newBody);
    }

    Polyhedron definitions() {
        Polyhedron definitions = new Polyhedron(body.width);
        for (long[] floor : floors) {
            define(floor, definitions);
        }
        return definitions;
    }

    /** A fresh polyhedron of the body and the definitions. In an explicit piece, it has one point for each of ours. */
    Polyhedron lifted() {
        return floors.isEmpty() ? body.copy() : body.and(definitions());
    }

    boolean isEmpty(Budget budget) {
        return Omega.isEmpty(lifted(), budget);
    }

    /** The point gives the constant's column and the free ones. */
    boolean contains(long[] point, Budget budget) {
        long[] known = Arrays.copyOf(point, firstExistential());
        for (long[] floor : floors) {
            known[floor.length - 1] = Math.floorDiv(Rows.evaluate(floor, known), denominator(floor));
        }
        if (isExplicit()) {
            return body.contains(known);
        }
        Polyhedron rest = body.copy();
        for (int column = 1; column < known.length; column++) {
            rest.substitute(column, new long[] {known[column]});
        }
        return !Omega.isEmpty(rest, budget);
    }

    /** Puts a value in place of a free variable, whose column is then unused. */
    Piece fix(int column, long value) {
        long[] constant = {value};
        List<long[]> newFloors = new ArrayList<>(floors);
        Polyhedron.substitute(newFloors, column, constant);
        Polyhedron newBody = body.copy();
        newBody.substitute(column, constant);
        return new Piece(free, newFloors, newBody);
    }

    /**
     * Moves free column j to column places[j] among a new number of free ones. Where that is negative the variable
     * becomes existential, and so does every floor that depends on it.
     */
    Piece rearrange(int[] places, int newFree) {
        int[] target = new int[body.width];
        Arrays.fill(target, -1);
        System.arraycopy(places, 0, target, 0, 1 + free);
        List<long[]> newFloors = new ArrayList<>();
        Polyhedron newBody = body.copy();
        int next = 1 + newFree;
        for (long[] floor : floors) {
            if (hasPlaces(floor, target)) {
                target[floor.length - 1] = next++;
                newFloors.add(Rows.move(floor, target, next));
            } else {
                define(floor, newBody);
            }
        }
        for (int column = 1; column < target.length; column++) {
            if (target[column] < 0 && newBody.uses(column)) {
                target[column] = next++;
            }
        }
        return new Piece(newFree, newFloors, newBody.moved(target, next));
    }

    private static boolean hasPlaces(long[] floor, int[] target) {
        for (int column = 1; column < floor.length - 1; column++) {
            if (floor[column] != 0 && target[column] < 0) {
                return false;
            }
        }
        return true;
    }

    /** Brings two pieces over the same free variables into the same columns. Equal floors share one. */
    Joint join(Piece other) {
        if (body.width == 1 + free && other.body.width == 1 + free) {
            return new Joint(this, other.body);
        }
        List<long[]> all = new ArrayList<>(floors);
        int[] target = Rows.shift(other.body.width, 0, 0);
        for (long[] floor : other.floors) {
            target[floor.length - 1] = 1 + free + all.size();
            long[] moved = Rows.move(floor, target, 2 + free + all.size());
            long[] twin = findSibling(all, moved, true);
            if (twin == null) {
                all.add(moved);
            } else {
                target[floor.length - 1] = twin.length - 1;
            }
        }
        int added = all.size() - floors.size();
        int width = body.width + added;
        for (int column = other.firstExistential(); column < target.length; column++) {
            target[column] = width++;
        }
        Polyhedron widened = body.moved(Rows.shift(body.width, firstExistential(), added), width);
        return new Joint(new Piece(free, all, widened), other.body.moved(target, width));
    }

    Piece intersect(Piece other) {
        Joint joint = join(other);
        return joint.first.with(joint.first.body.and(joint.second));
    }

    /** An earlier floor of the same quotient, whose constant may be allowed to differ. */
    static long @Nullable [] findSibling(List<long[]> floors, long[] floor, boolean sameConstant) {
        int from = sameConstant ? 0 : 1;
        for (long[] earlier : floors) {
            int column = earlier.length - 1;
            if (earlier.length < floor.length
                    && denominator(earlier) == denominator(floor)
                    && Arrays.equals(earlier, from, column, floor, from, column)
                    && Rows.variablesFrom(floor, column) == 1) {
                return earlier;
            }
        }
        return null;
    }
}
