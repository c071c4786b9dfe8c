package ropewalk.runtime;

/** Copies neighbouring columns of a grid of numbers in one pass over its rows, for loops that would each go down one. */
final class Columns {
    private static final int FEWEST = 4;
    private static final int MOST = 64;

    /** The rows of a smaller grid stay in the cache from one column to the next. */
    private static final int FEWEST_ROWS = 64;

    private final Heap heap;
    private final ArrayBuilder build;

    Columns(Heap heap) {
        this.heap = heap;
        this.build = new ArrayBuilder(heap);
    }

    /**
     * The columns first..last, each with the bounds of the grid, and with the elements that this rank holds. There are
     * none if a row lacks one of them, or if they would not pay for a loop that reads so many rows.
     */
    Array copy(Array grid, int first, int last, int reads) {
        long count = (long) last - first + 1;
        if (count < FEWEST || count > MOST || reads < FEWEST_ROWS || reads < grid.size() / 4 || grid.size() <= 0) {
            return build.empty(Kind.COUNTED, first);
        }
        Kind kind = grid.peek(grid.low).kind;
        Array strip = build.allocate(Kind.COUNTED, first, last);
        Object[] buffers = new Object[(int) count];
        for (int k = 0; k < count; k++) {
            Array column = build.allocate(kind, grid.low, grid.high);
            heap.set(strip, first + k, column);
            buffers[k] = column.data;
        }
        for (int place = 0; place < grid.size(); place++) {
            Array row = grid.peek(grid.low + place);
            if (first < row.low || last > row.high || row.size() <= 0) {
                heap.release(strip);
                return build.empty(Kind.COUNTED, first);
            }
            long shift = (long) first - row.origin;
            int from = (int) Math.min(count, Math.max(0, -shift));
            int end = (int) Math.max(0, Math.min(count, row.capacity - shift));
            deal(row.data, (int) shift, buffers, from, end, place);
        }
        return strip;
    }

    private static void deal(Object row, int shift, Object[] columns, int from, int end, int place) {
        if (row instanceof double[] doubles) {
            for (int k = from; k < end; k++) {
                ((double[]) columns[k])[place] = doubles[k + shift];
            }
        } else if (row instanceof float[] floats) {
            for (int k = from; k < end; k++) {
                ((float[]) columns[k])[place] = floats[k + shift];
            }
        } else {
            for (int k = from; k < end; k++) {
                ((int[]) columns[k])[place] = ((int[]) row)[k + shift];
            }
        }
    }
}
