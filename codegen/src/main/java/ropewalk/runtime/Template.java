package ropewalk.runtime;

/**
 * A range of virtual processors, dealt to the ranks. A nest runs on the part of it that the nest covers, in the blocks
 * from {@link #first} to {@link #last}; a cyclic mapping has such a block in each round.
 */
public final class Template {
    final Axis[] axes;

    /** The low and the high end of each dimension. */
    final long[] ends;

    private final int rank;
    private long[] covered;

    Template(int rank, Axis[] axes, long[] ends) {
        this.rank = rank;
        this.axes = axes;
        this.ends = ends.clone();
        this.covered = this.ends;
    }

    /** Says that the nest's own virtual processors are these, and not the template's. */
    public Template covering(long... nestEnds) {
        covered = nestEnds.clone();
        return this;
    }

    public int first(int dimension) {
        return first(dimension, 0);
    }

    public int last(int dimension) {
        return last(dimension, 0);
    }

    public int firstRound(int dimension) {
        return narrow(axes[dimension].roundOf(covered[2 * dimension]));
    }

    public int lastRound(int dimension) {
        return narrow(axes[dimension].roundOf(covered[2 * dimension + 1]));
    }

    public int first(int dimension, int round) {
        return isEmpty(dimension, round) ? 1 : narrow(firstOf(dimension, round));
    }

    public int last(int dimension, int round) {
        return isEmpty(dimension, round) ? 0 : narrow(lastOf(dimension, round));
    }

    long coveredLow(int dimension) {
        return covered[2 * dimension];
    }

    long coveredHigh(int dimension) {
        return covered[2 * dimension + 1];
    }

    private boolean isEmpty(int dimension, long round) {
        return firstOf(dimension, round) > lastOf(dimension, round);
    }

    private long firstOf(int dimension, long round) {
        Axis axis = axes[dimension];
        return Math.max(covered[2 * dimension], axis.first(axis.placeOfRank(rank), round));
    }

    private long lastOf(int dimension, long round) {
        Axis axis = axes[dimension];
        return Math.min(covered[2 * dimension + 1], axis.last(axis.placeOfRank(rank), round));
    }

    private static int narrow(long processor) {
        if (processor != (int) processor) {
            throw new Fault(
                    "ropewalk",
                    "C·i reaches " + processor
                            + ", which is more than an integer holds: choose a C with smaller entries");
        }
        return (int) processor;
    }
}
