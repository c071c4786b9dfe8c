package ropewalk.runtime;

import org.jspecify.annotations.Nullable;

/**
 * An array or stream. Element i is {@code data[i - origin]}. The buffer may reach beyond the bounds, which leaves room
 * to grow; in a row of a distributed array it may cover only the part that this rank holds.
 */
public final class Array extends Counted {
    /** Covers no index. It is never counted and never changed. */
    private static final Array NOTHING = new Array(Kind.COUNTED, 1, 0, 1, new Counted[0]);

    final Kind kind;
    int low;
    int high;
    int origin;
    Object data;

    /** The length of the buffer. */
    int capacity;

    /** Set on a distributed array, and not on its rows. */
    @Nullable
    Ownership ownership;

    Array(Kind kind, int low, int high, int origin, Object data) {
        this.kind = kind;
        this.low = low;
        this.high = high;
        this.origin = origin;
        this.data = data;
        this.capacity = Kind.lengthOf(data);
    }

    public int low() {
        return low;
    }

    public int high() {
        return high;
    }

    public int size() {
        return high - low + 1;
    }

    public int origin() {
        return origin;
    }

    public boolean getBoolean(int index, String position) {
        return ((boolean[]) data)[slot(index, position)];
    }

    public char getChar(int index, String position) {
        return (char) (((byte[]) data)[slot(index, position)] & 0xFF);
    }

    public int getInt(int index, String position) {
        return ints()[slot(index, position)];
    }

    public float getFloat(int index, String position) {
        return floats()[slot(index, position)];
    }

    public double getDouble(int index, String position) {
        return doubles()[slot(index, position)];
    }

    /** Lends a row, without adding an owner to it. */
    public Array getArray(int index, String position) {
        return (Array) ((Counted[]) data)[slot(index, position)];
    }

    public Compound getCompound(int index, String position) {
        return (Compound) ((Counted[]) data)[slot(index, position)];
    }

    /** Where an element is in the buffer. */
    int slot(int index, String position) {
        if (Integer.compareUnsigned(index - low, size()) >= 0) {
            throw outside(index, position);
        }
        return index - origin;
    }

    private Fault outside(int index, String position) {
        return new Fault(position, "subscript " + index + " is outside the bounds " + low + ".." + high);
    }

    /** Whether first..last has indices, and this holds an element at each of them plus the offset. */
    public boolean covers(int first, int last, int offset) {
        long from = (long) first + offset;
        long to = (long) last + offset;
        // One branch instead of five halves the time that the JIT spends on a row's checks.
        long roomBelow = (from - low) | (from - origin);
        long roomAbove = ((long) low + size() - 1 - to) | ((long) origin + capacity - 1 - to);
        return ((to - from) | roomBelow | roomAbove) >= 0;
    }

    public boolean covers(int first, int last) {
        return covers(first, last, 0);
    }

    /** Lends a row, or one that covers nothing if this holds none at the index. */
    public Array peek(int index) {
        return covers(index, index) && ((Counted[]) data)[index - origin] instanceof Array row ? row : NOTHING;
    }

    public int[] ints() {
        return (int[]) data;
    }

    public float[] floats() {
        return (float[]) data;
    }

    public double[] doubles() {
        return (double[]) data;
    }

    /** Writes an element, known to be within bounds, of an array that has one owner. */
    public void set(int index, boolean value) {
        ((boolean[]) data)[index - origin] = value;
    }

    public void set(int index, char value) {
        ((byte[]) data)[index - origin] = (byte) value;
    }

    public void set(int index, int value) {
        ints()[index - origin] = value;
    }

    public void set(int index, float value) {
        floats()[index - origin] = value;
    }

    public void set(int index, double value) {
        doubles()[index - origin] = value;
    }
}
