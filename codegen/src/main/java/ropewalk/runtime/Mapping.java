package ropewalk.runtime;

import java.math.BigInteger;
import java.util.Arrays;

/** How virtual processors are dealt to the ranks: in one block each, or round and round in blocks of a fixed size. */
public final class Mapping {
    private final int rank;
    private final int ranks;
    private final int cycleBlock;
    private int growth;
    private int[] grid = {};
    private int[] weights = {};

    /** A {@code cycleBlock} of 0 means one block for each rank. */
    Mapping(int rank, int ranks, int cycleBlock) {
        this.rank = rank;
        this.ranks = ranks;
        this.cycleBlock = cycleBlock;
    }

    /** Balances blocks for work that grows as this power of the position, or shrinks so if it is negative. */
    public Mapping balanced(int power) {
        growth = power;
        return this;
    }

    /** Uses this grid if it has the run's number of ranks, instead of the squarest. */
    public Mapping grid(int... extents) {
        grid = extents.clone();
        return this;
    }

    /** Gives the first ranks these shares of the work; the others have a share of 1. */
    public Mapping weighted(int... shares) {
        weights = shares.clone();
        return this;
    }

    /** The template over the virtual processors from a low to a high end in each dimension. */
    public Template over(long... ends) {
        int[] extents = extents(ends.length / 2);
        Axis[] axes = new Axis[extents.length];
        int stride = ranks;
        for (int d = 0; d < axes.length; d++) {
            stride /= extents[d];
            axes[d] = axis(ends[2 * d], ends[2 * d + 1], extents[d], stride);
        }
        return new Template(rank, axes, ends);
    }

    Axis axis(long low, long high, int places, int stride) {
        long[] starts = cycleBlock > 0 ? new long[0] : cut(low, high, weightsAlong(places, stride));
        return new Axis(low, high, places, stride, cycleBlock, starts);
    }

    private int[] extents(int dimensions) {
        if (grid.length == dimensions && Arrays.stream(grid).asLongStream().reduce(1, (a, b) -> a * b) == ranks) {
            return grid;
        }
        int[] extents = new int[dimensions];
        int left = ranks;
        for (int d = 0; d < dimensions; d++) {
            extents[d] = side(left, dimensions - d);
            left /= extents[d];
        }
        return extents;
    }

    /** The first side of the squarest grid. */
    static int side(int ranks, int dimensions) {
        int side = dimensions == 1 ? ranks : 1;
        while (ranks % side != 0 || Math.pow(side, dimensions) < ranks) {
            side++;
        }
        return side;
    }

    private long[] weightsAlong(int extent, int stride) {
        long[] along = new long[extent];
        for (int r = 0; r < ranks; r++) {
            along[r / stride % extent] += r < weights.length ? weights[r] : 1;
        }
        return along;
    }

    /** Where each block starts, and last where the range ends. */
    private long[] cut(long low, long high, long[] shares) {
        long length = Math.max(0, high - low + 1);
        long total = 0;
        boolean even = growth == 0;
        for (long share : shares) {
            total += share;
            even &= share == shares[0];
        }
        long[] starts = new long[shares.length + 1];
        starts[0] = low;
        long before = 0;
        for (int z = 1; z <= shares.length; z++) {
            before += shares[z - 1];
            if (even) {
                starts[z] = low + Math.min(length, z * ((length + shares.length - 1) / shares.length));
            } else {
                starts[z] = low
                        + (growth >= 0 ? root(before, total, length) : length - root(total - before, total, length));
            }
        }
        return starts;
    }

    /** The shortest stretch at the light end of the range that holds part / whole of the work. */
    private long root(long part, long whole, long length) {
        int power = Math.abs(growth) + 1;
        BigInteger wanted = BigInteger.valueOf(length).pow(power).multiply(BigInteger.valueOf(part));
        long stretch = Math.max(0, (long) (length * Math.pow((double) part / whole, 1.0 / power)) - 2);
        while (BigInteger.valueOf(stretch)
                        .pow(power)
                        .multiply(BigInteger.valueOf(whole))
                        .compareTo(wanted)
                < 0) {
            stretch++;
        }
        return stretch;
    }
}
