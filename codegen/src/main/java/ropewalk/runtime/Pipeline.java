package ropewalk.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts off the nests of a loop, as stages, and says which row of which to compute next, in an order that takes each row
 * through several stages while it is in the cache. A row of a stage reads those within the reach in earlier stages, and
 * any that were needed just before the stage.
 */
public final class Pipeline {
    private static final int FEWEST_STAGES = 8;
    private static final int MOST_STAGES = 32;
    /** Stages are added until the rows that are in use at once take this much of the cache. */
    private static final int CACHE_BYTES = 512 * 1024;
    /** Each stage also keeps tables of rows. Beyond this size they may take no more than half of what the rank's rows do. */
    private static final int TABLE_BYTES = 1024 * 1024;

    /** An array of which the pipeline is an owner. Once it is the only one, rows that no stage will read can go. */
    private static final class Holding {
        final Array array;
        /** Takes the place of a row that goes; null if none may. */
        final @Nullable Array hollow;

        int lastStage;
        /** The rows that were needed for any stage from the first that reads the array to the last. */
        int[] needed = {};

        Holding(Array array, @Nullable Array hollow) {
            this.array = array;
            this.hollow = hollow;
        }

        /** Whether no later stage reads a row, and nothing else can if the array has just so many owners. */
        boolean isSpent(int stage, long row, int owners) {
            if (lastStage != stage || array.owners != owners || hollow == null || row < array.low || row > array.high) {
                return false;
            }
            for (int index : needed) {
                if (index == row) {
                    return false;
                }
            }
            return true;
        }
    }

    private static final class Stage {
        final int nest;
        final int[] needed;
        double[] numbers = {};
        Holding[] arrays = {};

        Stage(int nest, int[] needed) {
            this.nest = nest;
            this.needed = needed;
        }
    }

    private final Heap heap;
    private final Rows rows;
    private final Wavefront wavefront;
    private final int reach;
    private final Stage[] stages = new Stage[MOST_STAGES];
    private final List<Holding> holdings = new ArrayList<>();
    private final Set<Integer> needed = new HashSet<>();
    private int count;
    private long rowBytes;
    private long tableBytes;
    private boolean running;

    Pipeline(Heap heap, Rows rows, int reach) {
        this.heap = heap;
        this.rows = rows;
        this.reach = reach;
        this.wavefront = new Wavefront(reach, MOST_STAGES);
    }

    /** Asks for a row of all stages so far. */
    public void need(int row) {
        needed.add(row);
        wavefront.want(row);
    }

    /** Asks for the rows that an exchange is about to send. */
    public void needFor(Exchange exchange) {
        exchange.forEachRowSent(wavefront::want);
    }

    public void needAll() {
        wavefront.wantAll();
    }

    /** Adds a stage that runs the nest with this number, and returns how many rows of it this rank has. */
    public int defer(int nest, Template template) {
        if (count == 0) {
            wavefront.start(template);
        }
        int[] neededHere = new int[needed.size()];
        int at = 0;
        for (int row : needed) {
            neededHere[at++] = row;
        }
        stages[count++] = new Stage(nest, neededHere);
        needed.clear();
        if (count == MOST_STAGES || (count >= FEWEST_STAGES && rowBytes * (2 * reach + 1) >= CACHE_BYTES)) {
            needAll();
        }
        return wavefront.ownRows();
    }

    /** Gives the latest stage a number as its next operand. */
    public void keepNumber(double number) {
        Stage stage = stages[count - 1];
        stage.numbers = Arrays.copyOf(stage.numbers, stage.numbers.length + 1);
        stage.numbers[stage.numbers.length - 1] = number;
    }

    /** Gives it an array that it builds, or reads within the reach. */
    public void keepRows(Array array) {
        for (Holding held : holdings) {
            if (held.array == array) {
                keep(held);
                return;
            }
        }
        Box box = Ownership.of(array).boxOf(array);
        keep(hold(array, box.isRagged() ? null : hollowRow(array, box)));
    }

    /** Gives it any other array. */
    public void keepWhole(Array array) {
        keep(hold(array, null));
    }

    private Array hollowRow(Array array, Box box) {
        int[] bounds = new int[2 * box.rank()];
        double elements = 1;
        Array innermost = array;
        for (int d = 1; d < box.rank(); d++) {
            bounds[2 * d] = box.low(d);
            bounds[2 * d + 1] = box.high(d);
            innermost = Rows.child(innermost, innermost.low);
            elements *= innermost.size();
        }
        long bytes = (long) Math.min(CACHE_BYTES, elements * innermost.kind.bytes());
        rowBytes += bytes;
        wavefront.noteRowOf(bytes);
        return rows.hollow(innermost.kind, bounds, 2);
    }

    private Holding hold(Array array, @Nullable Array hollow) {
        array.retain();
        tableBytes += (long) array.capacity * (array.kind == Kind.COUNTED ? Long.BYTES : array.kind.bytes());
        // Rows that cannot go one by one must not pile up.
        if ((hollow == null && array.kind == Kind.COUNTED)
                || tableBytes > Math.max(TABLE_BYTES, wavefront.ownBytes() / 2)) {
            needAll();
        }
        Holding held = new Holding(array, hollow);
        holdings.add(held);
        return held;
    }

    private void keep(Holding held) {
        Stage stage = stages[count - 1];
        stage.arrays = Arrays.copyOf(stage.arrays, stage.arrays.length + 1);
        stage.arrays[stage.arrays.length - 1] = held;
        held.lastStage = count - 1;
        int known = held.needed.length;
        held.needed = Arrays.copyOf(held.needed, known + stage.needed.length);
        System.arraycopy(stage.needed, 0, held.needed, known, stage.needed.length);
    }

    /** Moves to the next row that must be computed now, if there is one. */
    public boolean next() {
        if (running && wavefront.finishRow()) {
            recycle(wavefront.stage(), (long) wavefront.row() - reach);
        }
        running = wavefront.next(count);
        if (!running && wavefront.hasEnded()) {
            empty();
        }
        return running;
    }

    /** Lets go of a row that has been left behind, so that the next row is built in its warm buffer. */
    private void recycle(int stage, long row) {
        for (Holding held : stages[stage].arrays) {
            Array hollow = held.hollow;
            if (hollow != null
                    && held.isSpent(stage, row, 1)
                    && Rows.child(held.array, (int) row).capacity > 0) {
                hollow.retain();
                heap.set(held.array, (int) row, hollow);
            }
        }
    }

    private void empty() {
        for (Holding held : holdings) {
            heap.release(held.array);
            if (held.hollow != null) {
                heap.release(held.hollow);
            }
        }
        holdings.clear();
        count = 0;
        rowBytes = 0;
        tableBytes = 0;
    }

    /** The nest of the row that is to be computed. */
    public int nest() {
        return stages[wavefront.stage()].nest;
    }

    public int row() {
        return wavefront.row();
    }

    /** One of the numbers that the row's stage was given, counted from 0. */
    public double number(int which) {
        return stages[wavefront.stage()].numbers[which];
    }

    /** One of its arrays, which are counted after the numbers. */
    public Array array(int which) {
        Stage stage = stages[wavefront.stage()];
        Array array = stage.arrays[which - stage.numbers.length].array;
        array.retain();
        return array;
    }

    /**
     * Moves an operand's row to the stage's last operand, which it builds, if the bounds fit and nothing else will read
     * the row. The stage must read no other row of that operand within the reach, and the caller own it once.
     */
    public boolean takeOver(int which) {
        Stage stage = stages[wavefront.stage()];
        Holding held = stage.arrays[which - stage.numbers.length];
        int index = row();
        // The caller has one count for each operand that is this array.
        if (!held.isSpent(wavefront.stage(), index, 2)) {
            return false;
        }
        Array built = stage.arrays[stage.arrays.length - 1].array;
        Array row = Rows.child(held.array, index);
        Array hollow = Rows.child(built, index);
        if (row.owners > 1 || row.low != hollow.low || row.high != hollow.high || !row.covers(row.low, row.high)) {
            return false;
        }
        ((Counted[]) built.data)[index - built.origin] = row;
        ((Counted[]) held.array.data)[index - held.array.origin] = hollow;
        return true;
    }

    /** Ends a pipeline that has no stages left. */
    public void end() {
        if (count > 0) {
            throw new IllegalStateException("a pipeline ended with stages that have not run");
        }
    }
}
