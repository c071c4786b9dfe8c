package ropewalk.runtime;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who owns each element of one distributed array, and which copies this rank has sent and received. Elements never
 * change, so a copy stays valid for as long as the array lives.
 */
final class Ownership {
    /** Takes consecutive elements of a row that have one owner. */
    interface RunVisitor {
        void visit(int owner, int from, int to);
    }

    final Template template;
    final Map<Integer, Runs> sentTo = new HashMap<>();
    final Map<Integer, Runs> receivedFrom = new HashMap<>();

    /** The exchanges that the array has been through, each with its sizes. */
    final Set<Numbers> exchanges = new HashSet<>();

    /** The last of them in the journal, or -1. */
    int lastEntry = -1;

    private final long[][] matrix;
    private final long[] divisors;
    private final long[] offset;
    private @Nullable Box box;

    /** Element a is on virtual processor (D·a + offset) / divisor. */
    Ownership(Template template, Projection projection, long[] offset) {
        this.template = template;
        this.matrix = projection.rows;
        this.divisors = projection.divisors;
        this.offset = offset.length == 0 ? new long[matrix.length] : offset.clone();
    }

    static Ownership of(Array array) {
        Ownership ownership = array.ownership;
        if (ownership == null) {
            throw new IllegalStateException("the array is not distributed");
        }
        return ownership;
    }

    Box boxOf(Array array) {
        if (box == null) {
            box = Box.around(array, matrix[0].length);
        }
        return box;
    }

    boolean isCyclic() {
        return template.axes[0].isCyclic();
    }

    /** Whether a rank's elements are strewn all along a row. */
    boolean interleavesRows() {
        boolean alongRows = false;
        for (long[] row : matrix) {
            alongRows |= row[row.length - 1] != 0;
        }
        return alongRows && isCyclic();
    }

    /** The owner of all the elements whose indices start with these, when D does not look at the others. */
    int ownerOf(int[] indices) {
        int owner = 0;
        for (int d = 0; d < matrix.length; d++) {
            Axis axis = template.axes[d];
            owner += axis.rankPart(axis.placeOf(Math.floorDiv(numerator(d, indices), divisors[d])));
        }
        return owner;
    }

    /** Splits the elements from..to of the row at {@code path} where their owner changes. */
    void split(int[] path, int from, int to, RunVisitor visitor) {
        for (long start = from; start <= to; ) {
            long end = to;
            int owner = 0;
            for (int d = 0; d < matrix.length; d++) {
                Axis axis = template.axes[d];
                long base = numerator(d, path);
                long slope = matrix[d][path.length];
                long processor = Math.floorDiv(base + slope * start, divisors[d]);
                int place = axis.placeOf(processor);
                owner += axis.rankPart(place);
                if (slope > 0) {
                    long limit = (axis.last(place, axis.roundOf(processor)) + 1) * divisors[d] - 1;
                    end = Math.min(end, Math.floorDiv(limit - base, slope));
                } else if (slope < 0) {
                    long limit = axis.first(place, axis.roundOf(processor)) * divisors[d];
                    end = Math.min(end, Math.floorDiv(base - limit, -slope));
                }
            }
            end = Math.max(start, end);
            visitor.visit(owner, (int) start, (int) end);
            start = end + 1;
        }
    }

    /** Visits the elements of the row at {@code path} that one rank owns. */
    void splitOwn(int rank, int[] path, Array row, RunVisitor visitor) {
        split(path, row.low, row.high, (owner, from, to) -> {
            if (owner == rank) {
                visitor.visit(owner, from, to);
            }
        });
    }

    private long numerator(int dimension, int[] indices) {
        long sum = offset[dimension];
        for (int k = 0; k < indices.length; k++) {
            sum += matrix[dimension][k] * indices[k];
        }
        return sum;
    }
}
