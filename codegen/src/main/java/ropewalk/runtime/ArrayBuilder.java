package ropewalk.runtime;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Makes new arrays. One of rows, records or unions takes over those that it is given. */
public final class ArrayBuilder {
    private final Heap heap;

    public ArrayBuilder(Heap heap) {
        this.heap = heap;
    }

    /** An array whose elements are yet to be set. It is empty, and starts at low, if high is less than low. */
    public Array allocate(Kind kind, int low, int high) {
        return sized(kind, low, Math.max(0, (long) high - low + 1));
    }

    public Array empty(Kind kind, int low) {
        return sized(kind, low, 0);
    }

    private Array sized(Kind kind, int low, long size) {
        return new Array(kind, low, (int) (low + size - 1), low, heap.allocate(kind, length(size)));
    }

    /** A size as the length of a buffer. */
    static int length(long size) {
        if (size > Integer.MAX_VALUE) {
            throw new OutOfMemoryError("an array of " + size + " elements");
        }
        return (int) size;
    }

    /** The characters of the text, each of which is one byte. */
    public Array string(String text) {
        return copyOf(Kind.CHARACTER, 1, text.getBytes(StandardCharsets.ISO_8859_1), text.length());
    }

    public Array of(int low, boolean... elements) {
        return copyOf(Kind.BOOLEAN, low, elements, elements.length);
    }

    public Array of(int low, char... elements) {
        return copyOf(Kind.CHARACTER, low, new String(elements).getBytes(StandardCharsets.ISO_8859_1), elements.length);
    }

    public Array of(int low, int... elements) {
        return copyOf(Kind.INTEGER, low, elements, elements.length);
    }

    public Array of(int low, float... elements) {
        return copyOf(Kind.REAL, low, elements, elements.length);
    }

    public Array of(int low, double... elements) {
        return copyOf(Kind.DOUBLE, low, elements, elements.length);
    }

    public Array of(int low, Counted... elements) {
        return copyOf(Kind.COUNTED, low, elements, elements.length);
    }

    private Array copyOf(Kind kind, int low, Object elements, int size) {
        Array array = sized(kind, low, size);
        System.arraycopy(elements, 0, array.data, 0, size);
        return array;
    }

    public Array fill(int low, int high, boolean value, String position) {
        Array array = toFill(Kind.BOOLEAN, low, high, position);
        Arrays.fill((boolean[]) array.data, value);
        return array;
    }

    public Array fill(int low, int high, char value, String position) {
        Array array = toFill(Kind.CHARACTER, low, high, position);
        Arrays.fill((byte[]) array.data, (byte) value);
        return array;
    }

    public Array fill(int low, int high, int value, String position) {
        Array array = toFill(Kind.INTEGER, low, high, position);
        Arrays.fill((int[]) array.data, value);
        return array;
    }

    public Array fill(int low, int high, float value, String position) {
        Array array = toFill(Kind.REAL, low, high, position);
        Arrays.fill((float[]) array.data, value);
        return array;
    }

    public Array fill(int low, int high, double value, String position) {
        Array array = toFill(Kind.DOUBLE, low, high, position);
        Arrays.fill((double[]) array.data, value);
        return array;
    }

    public Array fill(int low, int high, Counted value, String position) {
        Array array = toFill(Kind.COUNTED, low, high, position);
        Arrays.fill((Counted[]) array.data, value);
        value.owners += array.size();
        heap.release(value);
        return array;
    }

    private Array toFill(Kind kind, int low, int high, String position) {
        if ((long) high - low >= Integer.MAX_VALUE) {
            throw new Fault(position, "an array with the bounds " + low + ".." + high + " is too large");
        }
        return allocate(kind, low, high);
    }
}
