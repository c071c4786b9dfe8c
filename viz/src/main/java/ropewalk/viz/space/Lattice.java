package ropewalk.viz.space;

import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Numbers the points of a box in lexicographic order. Each axis has one spare place, so that a step off the end of a row
 * never lands on the next row.
 */
final class Lattice {
    static final long OUTSIDE = -1;

    private final List<Extent> extents;
    private final long[] steps;

    Lattice(List<Extent> extents) {
        this.extents = extents;
        steps = new long[extents.size() + 1];
        steps[extents.size()] = 1;
        for (int axis = extents.size() - 1; axis >= 0; axis--) {
            steps[axis] =
                    Math.multiplyExact(steps[axis + 1], (long) extents.get(axis).length() + 1);
        }
    }

    List<Extent> extents() {
        return extents;
    }

    /** How much greater the key of the next point along an axis is. */
    long step(int axis) {
        return steps[axis + 1];
    }

    /** The number of the point with these coordinates, or {@link #OUTSIDE}. */
    long key(IntToLongFunction coordinates) {
        long key = 0;
        for (int axis = 0; axis < extents.size(); axis++) {
            long at = coordinates.applyAsLong(axis);
            Extent extent = extents.get(axis);
            if (at < extent.least() || at > extent.greatest()) {
                return OUTSIDE;
            }
            key += (at - extent.least()) * step(axis);
        }
        return key;
    }

    int coordinate(long key, int axis) {
        return (int) (key % steps[axis] / step(axis) + extents.get(axis).least());
    }
}
