package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a piece, without splitting it or searching, into one with the same points and fewer hidden variables.
 * Existentials are eliminated or become floors; those that remain are in no equality.
 */
final class Simplifier {
    private final int free;
    private final List<long[]> floors;
    private final Budget budget;
    private Polyhedron body;

    private Simplifier(Piece piece, Budget budget) {
        this.free = piece.free();
        this.floors = new ArrayList<>(piece.floors());
        this.body = piece.body().copy();
        this.budget = budget;
    }

    /** Null if the piece turns out to be empty, which does not happen to every empty piece. */
    static @Nullable Piece simplify(Piece piece, Budget budget) {
        budget.spend(32 + (long) piece.body().size() * piece.body().width);
        Simplifier simplifier = new Simplifier(piece, budget);
        while (simplifier.body.normalise(budget)) {
            if (!simplifier.rewrite()) {
                return new Piece(piece.free(), simplifier.floors, simplifier.body);
            }
        }
        return null;
    }

    static void addSimplified(Piece piece, List<Piece> pieces, Budget budget) {
        Piece simple = simplify(piece, budget);
        if (simple != null) {
            pieces.add(simple);
        }
    }

    private boolean rewrite() {
        return (hasExistentials()
                        && (dropUnused() || recogniseFloor() || solveEquality() || eliminateExactly() || roundBound()))
                || substituteEquality()
                || reduceFloor()
                || eliminateFloor();
    }

    private int firstExistential() {
        return 1 + free + floors.size();
    }

    private boolean hasExistentials() {
        return body.width > firstExistential();
    }

    private boolean dropUnused() {
        int width = body.width;
        for (int column = width - 1; column >= firstExistential(); column--) {
            if (!body.uses(column)) {
                removeColumn(column);
            }
        }
        return body.width < width;
    }

    /** 0 ≤ f − d·e ≤ c with c < d leaves e no value but ⌊f / d⌋. */
    private boolean recogniseFloor() {
        for (long[] upper : body.inequalities) {
            int column = Rows.last(upper);
            if (upper[column] < -1 && Rows.variablesFrom(upper, firstExistential()) == 1) {
                for (long[] lower : body.inequalities) {
                    if (Rows.parallel(lower, upper, -1) && Checked.add(lower[0], upper[0]) < lower[column]) {
                        replaceByFloor(column, upper);
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** An equality gives an existential its value, or is reduced to f = d·e, which makes e a floor. */
    private boolean solveEquality() {
        int from = firstExistential();
        for (int i = 0; i < body.equalities.size(); i++) {
            if (Rows.last(body.equalities.get(i)) < from) {
                continue;
            }
            EuclidStep step;
            do {
                step = new EuclidStep(body.equalities.get(i), from);
                body.substitute(step.column, step.value);
            } while (Rows.variablesFrom(body.equalities.get(i), from) > 1);
            long[] stride = body.equalities.get(i);
            if (!step.removesVariable()) {
                long[] known = Rows.resize(stride, from);
                long[] row = known[Rows.last(known)] < 0 ? Rows.negate(stride) : stride;
                // The sign of an existential is ours to choose, and the floor reads best with a positive numerator.
                if (row[step.column] > 0) {
                    long[] negated = Rows.negate(Rows.unit(body.width, step.column));
                    body.substitute(step.column, negated);
                    row = Rows.substitute(row, step.column, negated);
                }
                replaceByFloor(step.column, row);
            }
            return true;
        }
        return false;
    }

    private boolean eliminateExactly() {
        int column = FourierMotzkin.bestExactColumn(body, firstExistential());
        if (column != 0) {
            project(body, column);
        }
        return column != 0;
    }

    /** Turns d·e ≤ f into e ≤ ⌊f / d⌋, where doing so to all the bounds on one side makes e's elimination exact. */
    private boolean roundBound() {
        List<Integer> best = List.of();
        for (int column = firstExistential(); column < body.width; column++) {
            for (int side = -1; side <= 1; side += 2) {
                List<Integer> bounds = roundableBounds(column, side);
                best = best.isEmpty() || (!bounds.isEmpty() && bounds.size() < best.size()) ? bounds : best;
            }
        }
        if (best.isEmpty()) {
            return false;
        }
        int index = best.get(0);
        long[] bound = body.inequalities.get(index);
        int column = Rows.last(bound);
        int floor = addFloor(bound, Math.abs(bound[column]));
        long[] rounded = Rows.unit(body.width, floor);
        rounded[column + 1] = Long.signum(bound[column]);
        body.inequalities.set(index, rounded);
        return true;
    }

    /** The bounds on one side whose coefficient is not a unit, or none if any of them has another existential. */
    private List<Integer> roundableBounds(int column, int side) {
        List<Integer> bounds = new ArrayList<>();
        for (int i = 0; i < body.inequalities.size(); i++) {
            long[] row = body.inequalities.get(i);
            if (side * row[column] > 1) {
                if (Rows.variablesFrom(row, firstExistential()) > 1) {
                    return List.of();
                }
                bounds.add(i);
            }
        }
        return bounds;
    }

    /** Gaussian elimination: each equality clears its last variable from the other rows. */
    private boolean substituteEquality() {
        for (int i = 0; i < body.equalities.size(); i++) {
            long[] equality = body.equalities.remove(i);
            int column = Rows.last(equality);
            boolean unit = equality[column] == 1;
            boolean changed = false;
            // Scaling a row would spoil its existentials' unit coefficients.
            if ((unit || !hasExistentials()) && body.uses(column)) {
                body.cancel(equality, column);
                changed = true;
            }
            if (unit && column <= free && Polyhedron.anyUses(floors, column)) {
                Polyhedron.substitute(floors, column, new EuclidStep(equality, column).value);
                changed = true;
            }
            body.equalities.add(i, equality);
            if (changed) {
                return true;
            }
        }
        return false;
    }

    /** Gives a floor its smallest coefficients, the last of them positive, so that equal floors can be merged. */
    private boolean reduceFloor() {
        for (int i = 0; i < floors.size(); i++) {
            long[] floor = Rows.divide(floors.get(i), Rows.content(floors.get(i)));
            floors.set(i, floor);
            int column = floor.length - 1;
            long[] twin = Piece.findSibling(floors, floor, true);
            long[] value =
                    twin != null ? Rows.unit(floor.length, twin.length - 1) : new EuclidStep(floor, column).value;
            if (value[column] == 0 || value[0] != 0 || Rows.variablesFrom(value, 1) > 1) {
                body.substitute(column, value);
                Polyhedron.substitute(floors, column, value);
                if (value[column] == 0) {
                    removeFloor(column);
                }
                return true;
            }
            if (floor[Rows.last(Rows.resize(floor, column))] < 0) {
                // ⌊f / d⌋ = −⌊(d − 1 − f) / d⌋
                long[] negated = Rows.negate(Rows.unit(floor.length, column));
                floors.set(i, Rows.plus(Rows.negate(floor), Piece.denominator(floor) - 1));
                body.substitute(column, negated);
                Polyhedron.substitute(floors, column, negated);
                return true;
            }
        }
        return false;
    }

    /** Drops what the body repeats of a floor's definition, and the floor itself if the body can do without it. */
    private boolean eliminateFloor() {
        for (int i = floors.size() - 1; i >= 0; i--) {
            int column = 1 + free + i;
            Polyhedron defined = new Polyhedron(body.width);
            Piece.define(floors.get(i), defined);
            for (long[] definition : defined.inequalities) {
                body.inequalities.removeIf(row -> row[0] >= definition[0] && Rows.parallel(row, definition, 1));
            }
            if (!Polyhedron.anyUses(floors.subList(i + 1, floors.size()), column)
                    && eliminateFrom(body.and(defined), column)) {
                removeFloor(column);
                return true;
            }
        }
        return false;
    }

    private boolean eliminateFrom(Polyhedron defined, int column) {
        for (long[] equality : defined.equalities) {
            if (Math.abs(equality[column]) == 1) {
                defined.cancel(equality, column);
                body = defined;
                return true;
            }
        }
        if (Polyhedron.anyUses(defined.equalities, column) || !FourierMotzkin.isExact(defined, column)) {
            return false;
        }
        project(defined, column);
        return true;
    }

    private void project(Polyhedron polyhedron, int column) {
        body = FourierMotzkin.realShadow(polyhedron, column, budget);
        if (body.size() > Math.max(Redundancy.CROWDED, polyhedron.size())) {
            Redundancy.thin(body, budget);
        }
    }

    /** The row is f − d·e, for the existential e in the column. */
    private void replaceByFloor(int column, long[] row) {
        int floor = addFloor(row, -row[column]);
        body.substitute(column + 1, Rows.unit(body.width, floor));
        removeColumn(column + 1);
    }

    /** Returns the column of the floor of the row's known part. The existentials move up by one. */
    private int addFloor(long[] row, long denominator) {
        int column = firstExistential();
        long[] floor = new long[column + 1];
        System.arraycopy(row, 0, floor, 0, column);
        floor[column] = -denominator;
        floors.add(floor);
        body = body.moved(Rows.shift(body.width, column, 1), body.width + 1);
        return column;
    }

    private void removeFloor(int column) {
        floors.remove(column - 1 - free);
        int[] target = Rows.shift(body.width, column, -1);
        for (int i = column - 1 - free; i < floors.size(); i++) {
            floors.set(i, Rows.move(floors.get(i), target, floors.get(i).length - 1));
        }
        removeColumn(column);
    }

    private void removeColumn(int column) {
        body = body.moved(Rows.shift(body.width, column, -1), body.width - 1);
    }
}
