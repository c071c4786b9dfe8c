package ropewalk.sets;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.OptionalLong;

/** Walks a bounded union without parameters in lexicographic order. It jumps over gaps, with a budget for each point. */
final class PointIterator implements Iterator<long[]> {
    /** Testing this many neighbours costs about as much as one search for the next point. */
    private static final int NEIGHBOURS = 32;

    /** For each column, the pieces with the columns before it fixed to those of the point. */
    private final List<List<Piece>> slices = new ArrayList<>();

    private final long[] point;
    private final long[] greatest;
    /** For each of the last columns whose value follows from those before, the row that bounds it from below. */
    private final Deque<long[]> following = new ArrayDeque<>();
    /** The last column that is searched. */
    private final int last;

    private boolean ready = true;
    private boolean finished;

    /** There must be a point. */
    PointIterator(List<Piece> pieces, int dimensions) {
        point = Rows.unit(1 + dimensions, 0);
        greatest = new long[1 + dimensions];
        for (int column = 0; column <= dimensions; column++) {
            slices.add(pieces);
        }
        int column = dimensions;
        while (column > 1 && pieces.size() == 1 && noteIfFollowing(pieces.get(0).body(), column)) {
            column--;
        }
        last = column;
        descend(1, new Budget());
    }

    /** As in the graph of a function: two opposite rows, with no later column, leave room for one value. */
    private boolean noteIfFollowing(Polyhedron body, int column) {
        List<long[]> rows = body.endingIn(column, column).halfSpaces();
        for (long[] lower : rows) {
            for (long[] upper : rows) {
                if (lower[column] > 0
                        && Rows.parallel(lower, upper, -1)
                        && Math.addExact(lower[0], upper[0]) < lower[column]) {
                    following.addFirst(Arrays.copyOf(lower, column + 1));
                    return true;
                }
            }
        }
        return false;
    }

    private void follow() {
        int column = last;
        for (long[] lower : following) {
            point[++column] = 0;
            point[column] = Math.negateExact(Math.floorDiv(Rows.evaluate(lower, point), lower[column]));
        }
    }

    @Override
    public boolean hasNext() {
        if (!ready && !finished) {
            ready = advance(new Budget());
            finished = !ready;
        }
        return ready;
    }

    @Override
    public long[] next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        ready = false;
        return Arrays.copyOfRange(point, 1, point.length);
    }

    private boolean advance(Budget budget) {
        budget.spend(1);
        int column = last;
        while (column > 0 && point[column] == greatest[column]) {
            column--;
        }
        if (column == 0) {
            return false;
        }
        if (column < last || !stepToNeighbour(column, budget)) {
            List<Piece> beyond = new ArrayList<>();
            for (Piece piece : slices.get(column)) {
                long[] later = Rows.plus(Rows.unit(piece.body().width, column), -point[column] - 1);
                beyond.add(piece.with(piece.body().and(later)));
            }
            point[column] = extreme(beyond, column, 1, budget);
            descend(column + 1, budget);
        }
        return true;
    }

    private boolean stepToNeighbour(int column, Budget budget) {
        for (int tried = 0; tried < NEIGHBOURS; tried++) {
            point[column]++;
            follow();
            for (Piece piece : slices.get(column)) {
                if (piece.contains(point, budget)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Gives the columns from this one on their least values. */
    private void descend(int from, Budget budget) {
        for (int column = from; column <= last; column++) {
            if (column > 1) {
                List<Piece> slice = new ArrayList<>();
                for (Piece piece : slices.get(column - 1)) {
                    long[] fixed = Rows.plus(Rows.unit(piece.body().width, column - 1), -point[column - 1]);
                    Simplifier.addSimplified(piece.with(piece.body().andZero(fixed)), slice, budget);
                }
                slices.set(column, slice);
            }
            point[column] = extreme(slices.get(column), column, 1, budget);
            greatest[column] = extreme(slices.get(column), column, -1, budget);
        }
        follow();
    }

    private long extreme(List<Piece> pieces, int column, int sign, Budget budget) {
        long[] form = new long[point.length];
        form[column] = sign;
        OptionalLong least = Optimiser.minimum(pieces, form, budget);
        return sign * least.orElseThrow();
    }
}
