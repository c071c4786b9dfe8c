package ropewalk.viz.space;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cells of a space in lexicographic order, in twelve bytes each. */
public final class Cells extends AbstractList<Space.Cell> implements RandomAccess {
    /** Is given two cells by their indices. */
    interface PairVisitor {
        void visit(int cell, int next);
    }

    private final Lattice lattice;
    private final long[] keys;
    private final int[] kinds;
    private final List<Holding> holdings;

    /** {@code keys} rise, and {@code kinds} are numbers from the register. */
    Cells(Lattice lattice, long[] keys, int[] kinds, Holding.Register register) {
        this.lattice = lattice;
        this.keys = keys;
        this.kinds = kinds;
        holdings = register.compact(kinds);
    }

    public static Cells none(int dimensions) {
        Lattice point = new Lattice(Collections.nCopies(dimensions, new Extent(0, 0)));
        return new Cells(point, new long[0], new int[0], new Holding.Register());
    }

    @Override
    public int size() {
        return keys.length;
    }

    @Override
    public Space.Cell get(int cell) {
        List<Integer> at = IntStream.range(0, lattice.extents().size())
                .mapToObj(axis -> coordinate(cell, axis))
                .toList();
        return new Space.Cell(at, holding(cell).rank(), holding(cell).borrowers());
    }

    /** As for any list, but without unpacking a million cells. */
    @Override
    public boolean equals(@Nullable Object other) {
        return (other instanceof Cells packed && packed.lattice.extents().equals(lattice.extents()))
                ? Arrays.equals(keys, packed.keys)
                        && Arrays.equals(kinds, packed.kinds)
                        && holdings.equals(packed.holdings)
                : super.equals(other);
    }

    @Override
    public int hashCode() {
        return super.hashCode();
    }

    Lattice lattice() {
        return lattice;
    }

    int coordinate(int cell, int axis) {
        return lattice.coordinate(keys[cell], axis);
    }

    /** The place of a cell's holding among the {@link #holdings}. */
    int kind(int cell) {
        return kinds[cell];
    }

    Holding holding(int cell) {
        return holdings.get(kinds[cell]);
    }

    List<Holding> holdings() {
        return holdings;
    }

    /** The index of the cell with a key, or a negative number. */
    int find(long key) {
        return Arrays.binarySearch(keys, key);
    }

    /** The index of the cell one step, 1 or −1, along an axis, or a negative number. */
    int beside(int cell, int axis, int step) {
        return find(keys[cell] + step * lattice.step(axis));
    }

    /** Gives each cell that has a next one along an axis, with that one, in linear time. */
    void neighbours(int axis, PairVisitor visitor) {
        long step = lattice.step(axis);
        int next = 0;
        for (int cell = 0; cell < keys.length; cell++) {
            while (next < keys.length && keys[next] < keys[cell] + step) {
                next++;
            }
            if (next < keys.length && keys[next] == keys[cell] + step) {
                visitor.visit(cell, next);
            }
        }
    }
}
