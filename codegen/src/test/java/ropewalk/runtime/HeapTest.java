package ropewalk.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class HeapTest {
    private final Heap heap = new Heap();
    private final ArrayBuilder build = new ArrayBuilder(heap);

    private Array window(int origin, int length) {
        return new Array(Kind.DOUBLE, 0, 99, origin, heap.allocate(Kind.DOUBLE, length));
    }

    @Test
    void aRowThatHoldsOnlyAWindowKeepsItsBounds() {
        Array row = window(40, 10);
        row.set(49, 2.5);
        assertThat(row.getDouble(49, "here")).isEqualTo(2.5);
        assertThat(row.size()).isEqualTo(100);
        assertThat(row.covers(41, 50, -1)).isTrue();
        assertThat(row.covers(40, 50)).isFalse();
        assertThat(row.covers(39, 45)).isFalse();
        assertThatThrownBy(() -> row.getDouble(100, "here"))
                .hasMessage("here: error: subscript 100 is outside the bounds 0..99");
    }

    @Test
    void aSharedEmptyRowIsCountedOnceForEachSlot() {
        Array absent = window(0, 0);
        Array grid = build.fill(1, 5, absent, "here");
        heap.set(grid, 2, window(40, 10));
        assertThat(absent.owners).isEqualTo(4);
        assertThat(grid.peek(1).covers(0, 0)).isFalse();
        assertThat(grid.peek(6).peek(1).covers(1, 1)).isFalse();
        heap.release(grid);
        assertThat(absent.owners).isZero();
        assertThat(heap.liveBytes()).isZero();
    }

    @Test
    void aLongListIsReleasedOnASmallStack() {
        Compound list = Compound.union(0, false);
        for (int k = 0; k < 300_000; k++) {
            list = Compound.record(build.of(1, k), list);
        }
        heap.release(list);
        assertThat(heap.liveBytes()).isZero();
    }

    @Test
    void sparesAreReusedButDoNotPileUp() {
        Array first = build.allocate(Kind.INTEGER, 1, 100);
        int[] buffer = first.ints();
        heap.release(first);
        Array second = build.allocate(Kind.INTEGER, 0, 99);
        assertThat(second.ints()).isSameAs(buffer);
        heap.release(second);
        heap.release(build.allocate(Kind.INTEGER, 1, 101));
        assertThat(build.allocate(Kind.INTEGER, 1, 100).ints()).isNotSameAs(buffer);
    }

    @Test
    void halosOfVaryingDepthOnALongRowReuseTheirBuffers() {
        Heap heap = new Heap();
        Rows rows = new Rows(heap);
        for (int depth = 10; depth < 500; depth++) {
            Array row = rows.bare(Kind.INTEGER, 0, 200_000);
            rows.hold(row, 100_000, 200_000);
            row.set(150_000, depth);
            rows.hold(row, 100_000 - depth, 99_999);
            assertThat(row.covers(100_000 - depth, 200_000)).isTrue();
            assertThat(row.getInt(150_000, "here")).isEqualTo(depth);
            heap.release(row);
        }
        assertThat(heap.createdBytes()).isLessThan(3L * 100_000 * Integer.BYTES);
    }
}
