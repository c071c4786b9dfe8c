package ropewalk.runtime;

import java.util.Arrays;

/** An immutable set of numbered elements, as runs of consecutive numbers in rising order, none touching the next. */
final class Runs {
    static final Runs NONE = new Builder().build();

    /** Collects runs in any order, overlapping or not. */
    static final class Builder {
        private long[] starts = new long[4];
        private long[] ends = new long[4];
        private int count;

        /** Adds the numbers from {@code start} up to but not including {@code end}. */
        void add(long start, long end) {
            if (count == starts.length) {
                starts = Arrays.copyOf(starts, 2 * count);
                ends = Arrays.copyOf(ends, 2 * count);
            }
            starts[count] = start;
            ends[count++] = end;
        }

        void addAll(Runs runs) {
            for (int run = 0; run < runs.count(); run++) {
                add(runs.starts[run], runs.ends[run]);
            }
        }

        /** A union depends only on where runs start and end, not on which end belongs to which start. */
        Runs build() {
            Arrays.sort(starts, 0, count);
            Arrays.sort(ends, 0, count);
            int merged = 0;
            for (int k = 0; k < count; k++) {
                if (merged == 0 || starts[k] > ends[merged - 1]) {
                    starts[merged++] = starts[k];
                }
                ends[merged - 1] = ends[k];
            }
            count = merged;
            return new Runs(Arrays.copyOf(starts, merged), Arrays.copyOf(ends, merged));
        }
    }

    private final long[] starts;
    private final long[] ends;

    private Runs(long[] starts, long[] ends) {
        this.starts = starts;
        this.ends = ends;
    }

    int count() {
        return starts.length;
    }

    long start(int run) {
        return starts[run];
    }

    int length(int run) {
        return (int) (ends[run] - starts[run]);
    }

    int elements() {
        long elements = 0;
        for (int run = 0; run < count(); run++) {
            elements += length(run);
        }
        if (elements > Integer.MAX_VALUE - 8) {
            throw new OutOfMemoryError("a message of " + elements + " elements");
        }
        return (int) elements;
    }

    Runs union(Runs other) {
        if (count() == 0 || other.count() == 0) {
            return count() == 0 ? other : this;
        }
        Builder both = new Builder();
        both.addAll(this);
        both.addAll(other);
        return both.build();
    }

    Runs minus(Runs other) {
        if (other.count() == 0) {
            return this;
        }
        Builder rest = new Builder();
        int next = 0;
        for (int run = 0; run < count(); run++) {
            long start = starts[run];
            while (next < other.count() && other.ends[next] <= start) {
                next++;
            }
            for (int cut = next; cut < other.count() && other.starts[cut] < ends[run]; cut++) {
                if (other.starts[cut] > start) {
                    rest.add(start, other.starts[cut]);
                }
                start = other.ends[cut];
            }
            if (start < ends[run]) {
                rest.add(start, ends[run]);
            }
        }
        return rest.build();
    }
}
