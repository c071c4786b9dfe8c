package ropewalk.runtime;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What generated code asks of the rank that runs it. Methods borrow the arrays that they are given, and an array that
 * one returns has the caller as an owner. A matrix D is given as text, such as {@code "1 0; 0 1"}, with δ after it.
 */
public final class Rank {
    private final Heap heap = new Heap();
    private final Rows rows = new Rows(heap);
    private final Journal journal = new Journal();
    private final Map<String, Projection> projections = new HashMap<>();
    private final Channel channel;
    private final Collectives collectives;
    private final Parcels parcels;
    private final Dealer dealer;
    private final Totals totals;
    private final Messages messages;
    private final Regions regions;

    final Recorder recorder;
    final Loader loader;
    final Saver saver;

    public Rank(Transport transport) {
        this(transport, ProgramOptions.NONE);
    }

    Rank(Transport transport, ProgramOptions options) {
        Tracer tracer = options.trace() ? new Tracer() : null;
        this.channel = new Channel(transport, tracer);
        this.recorder = new Recorder(channel, heap, journal, tracer);
        this.loader = new Loader(channel, heap, rows);
        this.saver = new Saver(channel, options.arrays());
        this.collectives = new Collectives(channel);
        this.parcels = new Parcels(channel, rows);
        this.dealer = new Dealer(channel, heap, rows, parcels);
        this.messages = new Messages(channel, heap);
        this.regions = new Regions(channel, journal, recorder);
        this.totals = new Totals(channel, rows);
    }

    public int number() {
        return channel.rank();
    }

    public int count() {
        return channel.size();
    }

    /** What a program that calls the {@code sm_} globals sends and receives through. */
    public Messages messages() {
        return messages;
    }

    /** What the loop regions of an imperative program run through. */
    public Regions regions() {
        return regions;
    }

    public Heap heap() {
        return heap;
    }

    /** The mapping that gives each rank one block. */
    public Mapping blocks() {
        return new Mapping(number(), count(), 0);
    }

    public Mapping cyclic(int blockSize) {
        return new Mapping(number(), count(), blockSize);
    }

    /** Rank 0's value of an input, on every rank. */
    @SuppressWarnings("unchecked") // The value that is read is the one that was written.
    public <T> T share(T input) {
        return (T) (loader.isUnread(input) ? loader.whole(input) : fromRankZero(input, true));
    }

    /** Rank 0's array there, and elsewhere one with the same bounds and no elements. */
    public Array shareShape(Array input) {
        if (loader.isUnread(input)) {
            input.retain();
            return input;
        }
        return (Array) fromRankZero(input, false);
    }

    private Object fromRankZero(Object input, boolean withElements) {
        boolean isPayload = withElements && input instanceof Counted;
        byte[] message = collectives.broadcast(
                number() == 0 && count() > 1
                        ? Wire.writer(withElements).write(input).message()
                        : new byte[0],
                isPayload ? Purpose.BROADCAST : Purpose.CONTROL);
        if (number() != 0) {
            return Wire.reader(withElements, message).read(rows);
        }
        if (isPayload) {
            journal.broadcast(message.length);
        }
        if (input instanceof Counted counted) {
            counted.retain();
        }
        return input;
    }

    /** Gives each element of an input, whose shape has been shared, to its owner. */
    public Array scatter(Array input, Template template, String matrix, long... offset) {
        Ownership ownership = ownership(template, matrix, offset);
        return loader.isUnread(input) ? loader.part(input, ownership) : dealer.scatter(input, ownership);
    }

    /** Makes a distributed result whole on rank 0, unless it goes to a file. Its position among the results is counted from 1. */
    public void gather(Array result, int position) {
        if (!saver.takesParts(position)) {
            dealer.gather(result);
        }
    }

    /** An array with a low and a high bound in each dimension, of which this rank holds no element yet. */
    public Array hollow(String innermostKind, int... bounds) {
        return rows.hollow(Kind.valueOf(innermostKind), bounds, 0);
    }

    /** Says who owns the elements of an array that is about to be built. */
    public void layOut(Array array, Template template, String matrix, long... offset) {
        array.ownership = ownership(template, matrix, offset);
    }

    private Ownership ownership(Template template, String matrix, long[] offset) {
        return new Ownership(template, projections.computeIfAbsent(matrix, Projection::new), offset);
    }

    /** The same array under new owners, each of which already holds its elements. */
    public Array handOver(Array array, Template template, String matrix, long... offset) {
        Array moved = rows.copy(array);
        layOut(moved, template, matrix, offset);
        return moved;
    }

    /** A row of an array that is being built, with room for some elements: the row's subscripts, then their range. */
    public Array hold(Array array, int... indices) {
        int depth = indices.length - 2;
        Array row = rows.own(array, indices, depth);
        boolean wholeRow =
                indices[depth] <= indices[depth + 1] && Ownership.of(array).interleavesRows();
        rows.hold(row, wholeRow ? row.low : indices[depth], wholeRow ? row.high : indices[depth + 1]);
        row.retain();
        return row;
    }

    /** Puts a finished part of an array at its subscripts. */
    public void place(Array array, Array part, int... path) {
        part.retain();
        heap.set(rows.own(array, path, path.length - 1), path[path.length - 1], part);
    }

    /** Tells all ranks the bounds of the parts that each has placed with this many subscripts. */
    public void shareBounds(Array array, int depth) {
        dealer.shareBounds(array, depth);
    }

    /** The lowest index that any row of an array has in a dimension, counted from 0. */
    public int lowest(Array array, int dimension) {
        return Box.around(array, dimension + 1).low(dimension);
    }

    public int highest(Array array, int dimension) {
        return Box.around(array, dimension + 1).high(dimension);
    }

    /** Copies of some columns of a grid, for a loop that reads about so many rows of each; or none. */
    public Array columns(Array grid, int first, int last, int reads) {
        return new Columns(heap).copy(grid, first, last, reads);
    }

    /** Starts to put off the nests of a loop, whose rows read those within the reach of their own. */
    public Pipeline beginPipeline(int reach) {
        return new Pipeline(heap, rows, reach);
    }

    /** Starts an exchange for the blocks of a nest. Its number and its sizes determine its elements. */
    public Exchange exchange(int number, Array array, Template readers, long... sizes) {
        return begin(number, array, readers, sizes);
    }

    /** Starts an exchange in which every rank needs the same elements. */
    public Exchange exchangeWithAll(int number, Array array, long... sizes) {
        return begin(number, array, null, sizes);
    }

    private Exchange begin(int number, Array array, @Nullable Template readers, long[] sizes) {
        Ownership ownership = Ownership.of(array);
        long[] readerEnds = readers == null ? new long[0] : readers.ends;
        Numbers identity = new Numbers(new long[] {number}, readerEnds, sizes);
        boolean needed = count() > 1 && ownership.exchanges.add(identity);
        if (needed && number() == 0) {
            journal.exchange(number, array, readerEnds, sizes);
        }
        return new Exchange(channel, parcels, totals, number, array, readers, needed);
    }

    /** Combines every rank's partial {@code "sum"}, {@code "product"}, {@code "least"} or {@code "greatest"}. */
    public int combine(String reduction, int part) {
        return (int) collectives.combine(new Reduction(reduction, Kind.INTEGER), part);
    }

    public float combine(String reduction, float part) {
        return (float) collectives.combine(new Reduction(reduction, Kind.REAL), part);
    }

    public double combine(String reduction, double part) {
        return collectives.combine(new Reduction(reduction, Kind.DOUBLE), part);
    }

    public boolean combine(String reduction, boolean part) {
        return collectives.combine(new Reduction(reduction, Kind.BOOLEAN), part ? 1 : 0) != 0;
    }

    /** Takes a term into this rank's partial total for one element of an array. */
    public void accumulate(String reduction, Array array, double term, int... element) {
        totals.accumulate(reduction, array, term, element);
    }

    public void accumulate(String reduction, Array array, boolean term, int... element) {
        totals.accumulate(reduction, array, term ? 1 : 0, element);
    }

    /** For the statistics: the nest with this number, which has reductions, is running. */
    public void countRun(int nest) {
        recorder.countRun(nest);
    }

    /** For the statistics: this rank runs the iterations between a low and a high bound in each loop. */
    public void countIterations(int... bounds) {
        recorder.countIterations(bounds);
    }

    /** The same for a sequential nest. Every rank runs it, and rank 0 counts it. */
    public void countSequential(int... bounds) {
        if (number() == 0) {
            countIterations(bounds);
        }
    }
}
