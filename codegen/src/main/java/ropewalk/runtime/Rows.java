package ropewalk.runtime;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The storage of distributed arrays. Every rank has the whole tree of rows with their bounds, but of each innermost row
 * only a window. Rows of which a rank holds nothing may all be one shared object, copied when it is first written.
 */
final class Rows {
    /** Room on each side of a window, so that a narrow halo along the rows fits without moving them. */
    private static final int MARGIN = 4;

    private static final int LONG_WINDOW = 16_384;
    private static final int GRAINS = 64;

    private final Heap heap;

    Rows(Heap heap) {
        this.heap = heap;
    }

    static Array child(Array array, int index) {
        return (Array) ((Counted[]) array.data)[index - array.origin];
    }

    /** The row at a path of indices, or null if one of them is outside its bounds. */
    static @Nullable Array find(Array array, int[] path) {
        Array row = array;
        for (int index : path) {
            if (index < row.low || index > row.high) {
                return null;
            }
            row = child(row, index);
        }
        return row;
    }

    /** Visits in order what lies {@code depth} subscripts down, with its path. The path is reused. */
    static void forEach(Array array, int depth, BiConsumer<int[], Array> visitor) {
        visit(array, new int[depth], 0, visitor);
    }

    private static void visit(Array array, int[] path, int level, BiConsumer<int[], Array> visitor) {
        if (level == path.length) {
            visitor.accept(path, array);
            return;
        }
        for (int k = 0; k < array.size(); k++) {
            path[level] = array.low + k;
            visit(child(array, path[level]), path, level + 1, visitor);
        }
    }

    /** A row with these bounds and, if it is one of scalars, no storage. */
    Array bare(Kind kind, int low, int high) {
        long size = Math.max(0, (long) high - low + 1);
        if (size > Integer.MAX_VALUE - 8) {
            throw new OutOfMemoryError("an array of " + size + " elements");
        }
        return new Array(
                kind, low, (int) (low + size - 1), low, heap.allocate(kind, kind == Kind.COUNTED ? (int) size : 0));
    }

    /** A rectangular array with the low and high bounds {@code bounds[from]} onwards, and no elements. */
    Array hollow(Kind innermost, int[] bounds, int from) {
        boolean last = from + 2 == bounds.length;
        Array array = bare(last ? innermost : Kind.COUNTED, bounds[from], bounds[from + 1]);
        if (!last && array.size() > 0) {
            Array row = hollow(innermost, bounds, from + 2);
            row.owners = array.size();
            fill((Counted[]) array.data, row);
        }
        return array;
    }

    /** By doubling, since a copy checks no types and is quick before the JIT has seen it. */
    private static void fill(Counted[] slots, Array row) {
        slots[0] = row;
        for (long done = 1; done < slots.length; done *= 2) {
            System.arraycopy(slots, 0, slots, (int) done, (int) Math.min(done, slots.length - done));
        }
    }

    /** An array with the same bounds throughout, and no elements. */
    Array hollowCopy(Array array) {
        Array copy = bare(array.kind, array.low, array.high);
        for (int k = 0; array.kind == Kind.COUNTED && k < array.size(); k++) {
            ((Counted[]) copy.data)[k] = hollowCopy(child(array, array.low + k));
        }
        return copy;
    }

    /** An array with one owner and the same contents, sharing any rows. */
    Array copy(Array array) {
        Object data = heap.allocate(array.kind, array.capacity);
        System.arraycopy(array.data, 0, data, 0, array.capacity);
        if (data instanceof Counted[] rows) {
            for (Counted row : rows) {
                if (row != null) {
                    row.retain();
                }
            }
        }
        return new Array(array.kind, array.low, array.high, array.origin, data);
    }

    /** What lies at the first {@code depth} indices of a path, made this array's alone so that it can be changed. */
    Array own(Array array, int[] path, int depth) {
        Array row = array;
        for (int level = 0; level < depth; level++) {
            Array next = child(row, path[level]);
            if (next.owners > 1) {
                next = copy(next);
                heap.set(row, path[level], next);
            }
            row = next;
        }
        return row;
    }

    /** Widens the window of a row that has one owner, so that it has room for the elements from..to. */
    void hold(Array row, int from, int to) {
        if (from > to || row.covers(from, to)) {
            return;
        }
        int held = row.capacity;
        long margin = growth(MARGIN, (long) to - from);
        long first = Math.max(row.low, from - margin);
        long last = Math.min(row.high, to + margin);
        if (held > 0) {
            long end = (long) row.origin + held - 1;
            first = Math.max(row.low, row.origin - growth(row.origin - first, held));
            last = Math.min(row.high, end + growth(last - end, held));
        }
        Object data = heap.allocate(row.kind, (int) (last - first + 1));
        if (held > 0) {
            System.arraycopy(row.data, 0, data, (int) (row.origin - first), held);
        }
        heap.free(row.kind, row.data);
        row.data = data;
        row.capacity = (int) (last - first + 1);
        row.origin = (int) first;
    }

    /** A long window has a whole grain as its margin and grows by grains, so that a deep halo seldom moves it. */
    private static long growth(long needed, long held) {
        long grain = held < LONG_WINDOW ? 1 : held / GRAINS;
        return needed <= 0 ? 0 : (needed + grain - 1) / grain * grain;
    }
}
