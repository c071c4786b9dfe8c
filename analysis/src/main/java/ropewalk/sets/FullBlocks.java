package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds when short loops run through all of their blocks, so that their other bounds can go. */
final class FullBlocks {
    private static final long LONGEST = 64;

    /** The inequalities t − e ≥ 0 and e + c − t ≥ 0. */
    private static final class Block {
        final long[] lower;
        final long[] upper;

        Block(long[] lower, long[] upper) {
            this.lower = lower;
            this.upper = upper;
        }

        long length() {
            return lower[0] + upper[0] + 1;
        }
    }

    private FullBlocks() {}

    /** Inequalities, free of those loops' counters, under which a patch fills its blocks from a depth on. */
    static List<long[]> conditions(Patch<?, ?> patch, int from, Columns columns) {
        List<long[]> conditions = new ArrayList<>();
        for (int depth = patch.depth() - 1; depth >= from; depth--) {
            int counter = columns.counter(depth);
            Block block = patch.shapes.get(depth) == Ordering.Shape.BLOCK ? block(patch.bounds(depth), counter) : null;
            if (block != null && block.length() == 1) {
                return List.of();
            } else if (block != null) {
                conditions.addAll(patch.stated(depth + 1));
                for (int floor : columns.floorsAt(depth + 1)) {
                    conditions.removeIf(row -> row[floor] != 0);
                }
                conditions.replaceAll(row -> Rows.cancel(row, row[counter] > 0 ? block.lower : block.upper, counter));
                conditions.removeIf(row -> Rows.last(row) == 0);
            }
        }
        return conditions;
    }

    private static @Nullable Block block(List<long[]> bounds, int counter) {
        Block shortest = null;
        for (long[] lower : bounds) {
            for (long[] upper : bounds) {
                Block block = new Block(lower, upper);
                if (lower[counter] == 1
                        && Rows.parallel(lower, upper, -1)
                        && block.length() <= (shortest == null ? LONGEST : shortest.length())) {
                    shortest = block;
                }
            }
        }
        return shortest;
    }
}
