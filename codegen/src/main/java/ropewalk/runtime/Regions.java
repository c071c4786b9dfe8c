package ropewalk.runtime;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the loop regions of an imperative program ask of their rank. Rank 0 runs the program and starts each region, and
 * the others wait for that. Scalars travel in numbered slots, which are array 0. {@code rw_regions.h} is the same for C.
 */
public final class Regions {
    private static final int DISMISSED = -1;

    private final Channel channel;
    private final Journal journal;
    private final Recorder recorder;
    private final Stretches stretches;
    private final Map<Integer, Axis> axes = new HashMap<>();
    private long[] slots = new long[0];

    Regions(Channel channel, Journal journal, Recorder recorder) {
        this.channel = channel;
        this.journal = journal;
        this.recorder = recorder;
        this.stretches = new Stretches(channel);
    }

    public int rank() {
        return channel.rank();
    }

    public int ranks() {
        return channel.size();
    }

    /** Makes room for the scalars of a region. */
    public void reserve(int count) {
        slots = new long[count];
        stretches.bind(0, slots, 0, Long.BYTES);
    }

    public void setWhole(int slot, long value) {
        slots[slot] = value;
    }

    public void setReal(int slot, double value) {
        slots[slot] = Double.doubleToRawLongBits(value);
    }

    public long whole(int slot) {
        return slots[slot];
    }

    public double real(int slot) {
        return Double.longBitsToDouble(slots[slot]);
    }

    /** Rank 0 tells the others to run a region, and gives them the slots. The first few hold its parameters. */
    public void start(int region, int parameters) {
        journal.region(region, Arrays.copyOf(slots, parameters));
        announce(region);
    }

    public void dismiss() {
        reserve(0);
        announce(DISMISSED);
    }

    private void announce(int region) {
        for (int peer = 1; peer < ranks(); peer++) {
            channel.send(peer, Kind.INTEGER, new int[] {region, slots.length}, Purpose.CONTROL);
            if (slots.length > 0) {
                stretches.add(0, 0, slots.length);
                stretches.send(peer, Purpose.CONTROL);
            }
        }
    }

    /** The next region that rank 0 starts, or a negative number when there are no more. */
    public int await() {
        int[] header = (int[]) channel.receive(0, Kind.INTEGER, 2, Purpose.CONTROL);
        reserve(header[1]);
        stretches.add(0, 0, slots.length);
        stretches.receive(0, Purpose.CONTROL);
        return header[0];
    }

    /** Gives an array its number. Its element at offset 0 is at {@code start} in the buffer. */
    public void bind(int array, Object buffer, int start, int bytes) {
        stretches.bind(array, buffer, start, bytes);
    }

    /** How many of so many ranks lie along the first of so many axes of the squarest grid. */
    public int side(int ranks, int dimensions) {
        return Mapping.side(ranks, dimensions);
    }

    /**
     * Deals the virtual processors of one axis of a template to its places in the grid of ranks.
     *
     * @param cycle the size of a cyclic block, or 0 for one block each, balanced for the {@code growth} of the work
     * @param stride the distance between the ranks of neighbouring places
     */
    public void deal(int axis, long low, long high, int cycle, int growth, int places, int stride) {
        axes.put(axis, new Mapping(rank(), ranks(), cycle).balanced(growth).axis(low, high, places, stride));
    }

    /** The round in which a virtual processor is dealt. */
    public long round(int axis, long processor) {
        return axis(axis).roundOf(processor);
    }

    public long first(int axis, int rank, long round) {
        return axis(axis).firstWithin(rank, round);
    }

    public long last(int axis, int rank, long round) {
        return axis(axis).lastWithin(rank, round);
    }

    private Axis axis(int number) {
        return Objects.requireNonNull(axes.get(number));
    }

    /** An exchange has 2·(ranks − 1) turns, counted from 1. A rank sends in the first half, so none waits too early. */
    public int sender(int turn) {
        return turn < ranks() ? rank() : (rank() + 2 * ranks() - 1 - turn) % ranks();
    }

    public int receiver(int turn) {
        return turn < ranks() ? (rank() + turn) % ranks() : rank();
    }

    /** Puts consecutive elements into the next message. Both of its ends add the same ones, in any order and any number of times. */
    public void add(int array, long offset, long count) {
        stretches.add(array, offset, count);
    }

    /**
     * Sends or receives what has been added, unless that is nothing.
     *
     * @param cause a phase's number, or that of a reduction, a scatter or a gather in a trace
     */
    public void move(int sender, int receiver, int cause) {
        Purpose purpose = Stream.of(Purpose.REDUCTION, Purpose.SCATTER, Purpose.GATHER)
                .filter(known -> known.cause() == cause)
                .findFirst()
                .orElseGet(() -> Purpose.exchange(cause));
        if (sender == rank()) {
            stretches.send(receiver, purpose);
        } else {
            stretches.receive(sender, purpose);
        }
    }

    /** In C, waits until the messages have left. A Java transport keeps them for as long as it needs to. */
    public void flush() {}

    /** Ends a region, of which this rank has run so many instances. */
    public void finish(long instances) {
        recorder.countInstances(instances, stretches.unbindArrays());
    }
}
