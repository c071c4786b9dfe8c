package ropewalk.runtime;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One transfer of an array's elements. For each {@link #nextPair pair} of a reader's block and an owner, of which this
 * rank is one, the generated code {@link #add}s the elements that the block reads and the owner owns. Both sides work
 * out the same elements, so a message holds nothing but values. All sends start before any rank waits, so there is no
 * deadlock.
 */
public final class Exchange {
    private static final int RECENT = 4;

    /** A reader's block in one dimension, which moves on with the rounds. */
    private static final class Block {
        final Axis axis;
        final int place;
        final long low;
        final long high;
        final long firstRound;
        final long lastRound;
        long round;
        long first;
        long last;

        Block(Template readers, int dimension, int reader) {
            this.axis = readers.axes[dimension];
            this.place = axis.placeOfRank(reader);
            this.low = readers.coveredLow(dimension);
            this.high = readers.coveredHigh(dimension);
            this.firstRound = readers.firstRound(dimension);
            this.lastRound = readers.lastRound(dimension);
            this.round = firstRound;
        }

        boolean find() {
            first = Math.max(low, axis.first(place, round));
            last = Math.min(high, axis.last(place, round));
            return first <= last;
        }
    }

    private final Channel channel;
    private final Parcels parcels;
    private final Totals totals;
    private final Purpose purpose;
    private final Array array;
    private final Ownership ownership;
    private final @Nullable Template readers;
    private final Map<Integer, Runs.Builder> outgoing = new TreeMap<>();
    private final Map<Integer, Runs.Builder> incoming = new TreeMap<>();
    private final Block[] blocks;
    /** The latest parts of rows that were added for this pair. */
    private final long[][] recent = new long[RECENT][];

    private int added;

    /** Twice the peer, plus one when this rank is the reader. */
    private int pair;

    private boolean started;

    /** An exchange that is not {@code needed} has no pairs. */
    Exchange(
            Channel channel,
            Parcels parcels,
            Totals totals,
            int number,
            Array array,
            @Nullable Template readers,
            boolean needed) {
        this.channel = channel;
        this.parcels = parcels;
        this.totals = totals;
        this.purpose = Purpose.exchange(number);
        this.array = array;
        this.ownership = Ownership.of(array);
        this.readers = readers;
        this.blocks = new Block[readers == null ? 0 : readers.axes.length];
        this.pair = needed ? 0 : 2 * channel.size();
    }

    public boolean nextPair() {
        while (pair < 2 * channel.size()) {
            started = pair / 2 != channel.rank() && (started ? nextRound() : startPair());
            if (!started) {
                pair++;
            } else if (findBlock()) {
                return true;
            }
        }
        return false;
    }

    private boolean startPair() {
        Arrays.fill(recent, null);
        for (int d = 0; readers != null && d < blocks.length; d++) {
            blocks[d] = new Block(readers, d, reader());
        }
        return true;
    }

    private boolean nextRound() {
        for (int d = blocks.length - 1; d >= 0; d--) {
            if (++blocks[d].round <= blocks[d].lastRound) {
                return true;
            }
            blocks[d].round = blocks[d].firstRound;
        }
        return false;
    }

    /** False if the reader has nothing in this round. */
    private boolean findBlock() {
        boolean found = true;
        for (Block block : blocks) {
            found &= block.find();
        }
        return found;
    }

    private int reader() {
        return pair % 2 == 0 ? pair / 2 : channel.rank();
    }

    private int owner() {
        return pair % 2 == 0 ? channel.rank() : pair / 2;
    }

    /** The reader's block runs from this virtual processor to {@link #last}. */
    public long first(int dimension) {
        return readers == null ? -Axis.FAR : blocks[dimension].first;
    }

    public long last(int dimension) {
        return readers == null ? Axis.FAR : blocks[dimension].last;
    }

    /** The owner's virtual processors lie between this one and {@link #to}; a cyclic owner's are picked out by add. */
    public long from(int dimension) {
        Axis axis = ownership.template.axes[dimension];
        return axis.isCyclic() ? -Axis.FAR : axis.first(axis.placeOfRank(owner()), 0);
    }

    public long to(int dimension) {
        Axis axis = ownership.template.axes[dimension];
        return axis.isCyclic() ? Axis.FAR : axis.last(axis.placeOfRank(owner()), 0);
    }

    /** The lowest index that the array has in a dimension. */
    public long low(int dimension) {
        return ownership.boxOf(array).low(dimension);
    }

    public long high(int dimension) {
        return ownership.boxOf(array).high(dimension);
    }

    /** Adds part of a row: its subscripts, then the first and the last index in it. What the array lacks is left out. */
    public void add(long... indices) {
        long first = indices[indices.length - 2];
        long last = indices[indices.length - 1];
        if (first > last || isRepeat(indices)) {
            return;
        }
        int[] path = new int[indices.length - 2];
        for (int d = 0; d < path.length; d++) {
            path[d] = (int) indices[d];
            if (path[d] != indices[d]) {
                return;
            }
        }
        Array row = Rows.find(array, path);
        if (row == null || Math.max(first, row.low) > Math.min(last, row.high)) {
            return;
        }
        Runs.Builder runs = (pair % 2 == 0 ? outgoing : incoming).computeIfAbsent(pair / 2, peer -> new Runs.Builder());
        Box box = ownership.boxOf(array);
        ownership.split(path, (int) Math.max(first, row.low), (int) Math.min(last, row.high), (owner, from, to) -> {
            if (owner == owner()) {
                runs.add(box.number(path, from), box.number(path, to) + 1);
            }
        });
    }

    /** Under a cyclic mapping each of a reader's many blocks may ask for the same row. */
    private boolean isRepeat(long[] indices) {
        for (long[] earlier : recent) {
            if (Arrays.equals(earlier, indices)) {
                return true;
            }
        }
        recent[added++ & (RECENT - 1)] = indices;
        return false;
    }

    /** Visits the first subscript of each run that this rank has for another. */
    void forEachRowSent(IntConsumer visitor) {
        for (Runs.Builder builder : outgoing.values()) {
            Runs runs = builder.build();
            Box box = ownership.boxOf(array);
            int[] path = new int[box.rank() - 1];
            for (int run = 0; run < runs.count(); run++) {
                box.locate(runs.start(run), path);
                visitor.accept(path[0]);
            }
        }
    }

    /** Sends and receives what was added, but for elements that an earlier exchange has already brought. */
    public void run() {
        fresh(outgoing, ownership.sentTo)
                .forEach((peer, runs) -> parcels.send(peer, array, ownership.boxOf(array), runs, purpose));
        if (!incoming.isEmpty()) {
            parcels.receive(array, ownership.boxOf(array), fresh(incoming, ownership.receivedFrom), purpose);
        }
    }

    /** The other way round: each reader sends its partial totals to their owners, who combine them with their own. */
    public void combine(String reduction) {
        incoming.forEach((peer, runs) -> parcels.send(peer, array, ownership.boxOf(array), runs.build(), purpose));
        Map<Integer, Runs> expected = new TreeMap<>();
        outgoing.forEach((peer, runs) -> expected.put(peer, runs.build()));
        expected.values().removeIf(runs -> runs.count() == 0);
        totals.collect(reduction, array, expected, purpose);
        // No rank has gained a valid copy of anything.
        ownership.lastEntry = -1;
    }

    private static Map<Integer, Runs> fresh(Map<Integer, Runs.Builder> wanted, Map<Integer, Runs> past) {
        Map<Integer, Runs> fresh = new TreeMap<>();
        wanted.forEach((peer, builder) -> {
            Runs runs = builder.build().minus(past.getOrDefault(peer, Runs.NONE));
            past.merge(peer, runs, Runs::union);
            fresh.put(peer, runs);
        });
        return fresh;
    }
}
