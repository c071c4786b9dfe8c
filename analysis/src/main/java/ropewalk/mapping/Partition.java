package ropewalk.mapping;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.sets.Affine;
import ropewalk.sets.Range;

/**
 * A template at known sizes: which rank has each virtual processor. Under a block mapping, those outside the range
 * belong to the nearest rank that has any. The support library cuts the same blocks at run time, by its own code.
 */
public final class Partition {
    private final Mapping mapping;
    private final Grid grid;
    private final List<Range> range;

    /** For a block mapping, where each block of each dimension starts, and last where the range ends. */
    private final List<long[]> starts = new ArrayList<>();

    private Partition(Mapping mapping, Grid grid, List<Range> range, Machine machine) {
        this.mapping = mapping;
        this.grid = grid;
        this.range = range;
        if (mapping instanceof Mapping.Block block) {
            for (int d = 0; d < range.size(); d++) {
                starts.add(cut(range.get(d), weightsAlong(d, machine), block.growth()));
            }
        }
    }

    /** On the user's grid if that fits the range and the machine, and otherwise on the squarest. */
    public static Partition of(Mapping mapping, @Nullable Grid wished, List<Range> range, Machine machine) {
        return new Partition(mapping, Grid.fitting(wished, machine.ranks(), range.size()), range, machine);
    }

    public Grid grid() {
        return grid;
    }

    private long[] weightsAlong(int dimension, Machine machine) {
        long[] weights = new long[grid.extents().get(dimension)];
        for (int rank = 0; rank < machine.ranks(); rank++) {
            weights[grid.coordinate(rank, dimension)] += machine.weight(rank);
        }
        return weights;
    }

    private static long[] cut(Range range, long[] weights, int growth) {
        long length = Math.max(0, range.max() - range.min() + 1);
        long total = Arrays.stream(weights).sum();
        boolean even = growth == 0 && Arrays.stream(weights).allMatch(weight -> weight == weights[0]);
        long blockSize = (length + weights.length - 1) / weights.length;
        long[] starts = new long[weights.length + 1];
        long before = 0;
        for (int z = 0; z <= weights.length; z++) {
            long offset;
            if (even) {
                offset = Math.min(length, z * blockSize);
            } else if (growth >= 0) {
                offset = prefixHolding(before, total, length, growth + 1);
            } else {
                offset = length - prefixHolding(total - before, total, length, 1 - growth);
            }
            starts[z] = range.min() + offset;
            before += z < weights.length ? weights[z] : 0;
        }
        return starts;
    }

    /** The least c with (c / length)^power ≥ part / whole. */
    private static long prefixHolding(long part, long whole, long length, int power) {
        BigInteger wanted = BigInteger.valueOf(length).pow(power).multiply(BigInteger.valueOf(part));
        long low = 0;
        long high = length;
        while (low < high) {
            long middle = (low + high) / 2;
            if (BigInteger.valueOf(middle)
                            .pow(power)
                            .multiply(BigInteger.valueOf(whole))
                            .compareTo(wanted)
                    >= 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    public Share shareOf(int rank) {
        return new Share(IntStream.range(0, range.size())
                .mapToObj(d -> stretch(d, grid.coordinate(rank, d)))
                .toList());
    }

    private Share.Stretch stretch(int dimension, int z) {
        if (mapping instanceof Mapping.BlockCyclic cyclic) {
            int ranks = grid.extents().get(dimension);
            long first = range.get(dimension).min() + (long) z * cyclic.size();
            return ranks == 1
                    ? new Share.Stretch(null, null, 0)
                    : new Share.Stretch(
                            Affine.of(first), Affine.of(first + cyclic.size() - 1), (long) ranks * cyclic.size());
        }
        long[] cuts = starts.get(dimension);
        boolean lowest = z == coordinateOf(dimension, Long.MIN_VALUE);
        boolean highest = z == coordinateOf(dimension, Long.MAX_VALUE);
        return new Share.Stretch(lowest ? null : Affine.of(cuts[z]), highest ? null : Affine.of(cuts[z + 1] - 1), 0);
    }

    public int rankOf(long... processor) {
        int rank = 0;
        for (int d = 0; d < processor.length; d++) {
            rank = rank * grid.extents().get(d) + coordinateOf(d, processor[d]);
        }
        return rank;
    }

    private int coordinateOf(int dimension, long processor) {
        Range all = range.get(dimension);
        if (mapping instanceof Mapping.BlockCyclic cyclic) {
            return Math.floorMod(
                    Math.floorDiv(processor - all.min(), cyclic.size()),
                    grid.extents().get(dimension));
        } else if (all.max() < all.min()) {
            return 0;
        }
        long nearest = Math.max(all.min(), Math.min(all.max(), processor));
        long[] cuts = starts.get(dimension);
        int low = 0;
        int high = cuts.length - 2;
        while (low < high) {
            int middle = (low + high + 1) / 2;
            if (cuts[middle] <= nearest) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The ranks that may have a virtual processor of a box. */
    public List<Integer> ranksMeeting(List<Range> box) {
        List<Integer> ranks = List.of(0);
        for (int d = 0; d < box.size(); d++) {
            int extent = grid.extents().get(d);
            int first = coordinateOf(d, box.get(d).min());
            long span = mapping instanceof Mapping.BlockCyclic cyclic
                    ? Math.floorDiv(box.get(d).max() - range.get(d).min(), cyclic.size())
                            - Math.floorDiv(box.get(d).min() - range.get(d).min(), cyclic.size())
                    : coordinateOf(d, box.get(d).max()) - first;
            ranks = ranks.stream()
                    .flatMap(rank -> IntStream.rangeClosed(0, (int) Math.min(span, extent - 1))
                            .mapToObj(step -> rank * extent + (first + step) % extent))
                    .toList();
        }
        return ranks;
    }

    /** The block that has a virtual processor along a dimension, cut to {@code within}. */
    public Range blockAround(int dimension, long processor, Range within) {
        Share.Stretch stretch = stretch(dimension, coordinateOf(dimension, processor));
        long first = stretch.first() == null ? within.min() : stretch.first().constant();
        long last = stretch.last() == null ? within.max() : stretch.last().constant();
        long shift = stretch.period() == 0 ? 0 : Math.floorDiv(processor - first, stretch.period()) * stretch.period();
        return new Range(
                /* min= */ Math.max(first + shift, within.min()), /* max= */ Math.min(last + shift, within.max()));
    }

    /** The first {@code limit} blocks that a rank has along a dimension, cut to {@code within}. */
    public List<Range> blocks(int rank, int dimension, Range within, int limit) {
        Share.Stretch stretch = stretch(dimension, grid.coordinate(rank, dimension));
        long first = stretch.first() == null ? within.min() : stretch.first().constant();
        long last = stretch.last() == null ? within.max() : stretch.last().constant();
        List<Range> blocks = new ArrayList<>();
        long period = stretch.period();
        long shift = period == 0 ? 0 : -Math.floorDiv(last - within.min(), period) * period;
        do {
            long from = Math.max(first + shift, within.min());
            long to = Math.min(last + shift, within.max());
            if (from > to) {
                break;
            }
            blocks.add(new Range(from, to));
            shift += period;
        } while (period != 0 && blocks.size() < limit);
        return blocks;
    }
}
