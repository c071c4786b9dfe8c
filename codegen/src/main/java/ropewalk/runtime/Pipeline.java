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

    private final Heap heap;
    private final Rows rows;
    private final Wavefront wavefront;
    private final int reach;
    private final Stage[] stages = new Stage[MOST_STAGES];
    private final List<Holding> holdings = new ArrayList<>();
    private final Set<Integer> needed = new HashSet<>();
    private final Stage idle = new Stage(0, new int[0]);
    private int count;
    private long rowBytes;
    private long tableBytes;

    /** The stage of the row that is being computed, or else one that has nothing. */
    private Stage current = idle;

    /** How many of its spent arrays may still have that row. */
    private int leaving;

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
        if (held.hollow != null) {
            if (held.lastStage >= 0) {
                stages[held.lastStage].spent--;
            }
            stage.spent++;
        }
        held.lastStage = count - 1;
        int known = held.needed.length;
        held.needed = Arrays.copyOf(held.needed, known + stage.needed.length);
        System.arraycopy(stage.needed, 0, held.needed, known, stage.needed.length);
    }

    /** Moves to the next row that must be computed now, if there is one. */
    public boolean next() {
        if (current != idle && wavefront.finishRow() && leaving > 0) {
            recycle(wavefront.stage(), (long) wavefront.row() - reach);
        }
        boolean found = wavefront.next(count);
        current = found ? stages[wavefront.stage()] : idle;
        leaving = current.spent;
        if (!found && wavefront.hasEnded()) {
            empty();
        }
        return found;
    }

    /** Lets go of a row that has been left behind, so that the next row is built in its warm buffer. */
    private void recycle(int stage, long row) {
        for (Holding held : stages[stage].arrays) {
            Array hollow = held.hollow;
            if (hollow != null && held.isSpent(stage, row, 1) && Rows.child(held.array, (int) row).capacity > 0) {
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
        return current.nest;
    }

    public int row() {
        return wavefront.row();
    }

    /** One of the numbers that the row's stage was given, counted from 0. */
    public double number(int which) {
        return current.numbers[which];
    }

    /** One of its arrays, which are counted after the numbers. */
    public Array array(int which) {
        Array array = current.arrays[which - current.numbers.length].array;
        array.retain();
        return array;
    }

    /**
     * Moves an operand's row to the stage's last operand, which it builds, if the bounds fit and nothing else will read
     * the row. The stage must read no other row of that operand within the reach, and the caller own it once.
     */
    public boolean takeOver(int which) {
        boolean moved = moveRow(which, current.result().array);
        leaving -= moved && reach == 0 ? 1 : 0;
        return moved;
    }

    /** A number of the stage that follows the row's, or 0 if none does. */
    public double nextNumber(int which) {
        int next = wavefront.stage() + 1;
        return next < count ? stages[next].numbers[which] : 0;
    }

    /**
     * For a pipeline of one nest, with no reach. Moves the row straight to what the following stage builds, if that
     * takes this stage's result as the same operand and no other, and then makes it the row's stage.
     */
    public boolean takeOverTwice(int which) {
        int number = wavefront.stage() + 1;
        if (number == count || leaving > 1) {
            return false;
        }
        Stage next = stages[number];
        Holding between = current.result();
        Array built = next.result().array;
        if (!next.readsOnlyAs(which, between.array)
                || !between.isSpent(number, row(), 2)
                || !fits(Rows.child(between.array, row()), Rows.child(built, row()))
                || !moveRow(which, built)) {
            return false;
        }
        wavefront.skipStage();
        current = next;
        leaving = next.spent - 1;
        return true;
    }

    private boolean moveRow(int which, Array built) {
        Holding held = current.arrays[which - current.numbers.length];
        int index = row();
        // The caller has one count for each operand that is this array.
        if (!held.isSpent(wavefront.stage(), index, 2)) {
            return false;
        }
        Array row = Rows.child(held.array, index);
        Array hollow = Rows.child(built, index);
        if (row.owners > 1 || !fits(row, hollow) || !row.covers(row.low, row.high)) {
            return false;
        }
        ((Counted[]) built.data)[index - built.origin] = row;
        ((Counted[]) held.array.data)[index - held.array.origin] = hollow;
        return true;
    }

    private static boolean fits(Array row, Array hollow) {
        return row.low == hollow.low && row.high == hollow.high;
    }

    /** Ends a pipeline that has no stages left. */
    public void end() {
        if (count > 0) {
            throw new IllegalStateException("a pipeline ended with stages that have not run");
        }
    }
}
