package ropewalk.interpret;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * An immutable list whose changed copies take O(log n) time, so that a loop of updates is not quadratic. It is a ring
 * buffer whose slots are the leaves of a 32-way tree, and a change copies one path of the tree.
 */
final class PersistentList extends AbstractList<Value> implements RandomAccess {
    private static final int BITS = 5;
    private static final int WIDTH = 1 << BITS;

    private final Object[] root;
    /** How far to shift a slot's number to index the root. */
    private final int shift;

    private final int capacity;
    private final int start;
    private final int size;

    private PersistentList(Object[] root, int shift, int capacity, int start, int size) {
        this.root = root;
        this.shift = shift;
        this.capacity = capacity;
        this.start = start;
        this.size = size;
    }

    static PersistentList copyOf(List<Value> values) {
        return values instanceof PersistentList persistent ? persistent : withCapacity(values, values.size());
    }

    private static PersistentList withCapacity(List<Value> values, int capacity) {
        Object[] level = Arrays.copyOf(values.toArray(), capacity, Object[].class);
        int shift = 0;
        for (; level.length > WIDTH; shift += BITS) {
            Object[] parents = new Object[(level.length - 1) / WIDTH + 1];
            for (int i = 0; i < parents.length; i++) {
                parents[i] = Arrays.copyOfRange(level, i * WIDTH, (i + 1) * WIDTH);
            }
            level = parents;
        }
        return new PersistentList(level, shift, capacity, 0, values.size());
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Value get(int index) {
        int slot = slot(Objects.checkIndex(index, size));
        Object[] node = root;
        for (int level = shift; level > 0; level -= BITS) {
            node = (Object[]) node[(slot >> level) % WIDTH];
        }
        return (Value) node[slot % WIDTH];
    }

    PersistentList with(int index, Value value) {
        int slot = slot(Objects.checkIndex(index, size));
        return new PersistentList(stored(root, shift, slot, value), shift, capacity, start, size);
    }

    PersistentList withLast(Value value) {
        return withRoom().window(0, size + 1).with(size, value);
    }

    PersistentList withFirst(Value value) {
        PersistentList roomy = withRoom();
        return roomy.window(roomy.capacity - 1, size + 1).with(0, value);
    }

    PersistentList slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        return window(from, to - from);
    }

    PersistentList followedBy(List<Value> others) {
        if (others.size() < size / WIDTH) {
            PersistentList joined = this;
            for (Value value : others) {
                joined = joined.withLast(value);
            }
            return joined;
        }
        List<Value> joined = new ArrayList<>(this);
        joined.addAll(others);
        return copyOf(joined);
    }

    private PersistentList withRoom() {
        return size < capacity ? this : withCapacity(this, 2 * size + 1);
    }

    private PersistentList window(int from, int length) {
        return new PersistentList(root, shift, capacity, slot(from), length);
    }

    private int slot(int index) {
        int beforeWrap = capacity - start;
        return index < beforeWrap ? start + index : index - beforeWrap;
    }

    private static Object[] stored(Object[] node, int level, int slot, Value value) {
        Object[] copy = node.clone();
        int child = (slot >> level) % WIDTH;
        copy[child] = level == 0 ? value : stored((Object[]) node[child], level - BITS, slot, value);
        return copy;
    }
}
