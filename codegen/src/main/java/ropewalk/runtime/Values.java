package ropewalk.runtime;

import java.util.List;

/** Takes values apart and puts them together with scalars boxed, for code that learns their types only as it runs. */
public final class Values {
    private Values() {}

    /** The element so many places after the first. */
    public static Object element(Array array, int offset) {
        Object element = java.lang.reflect.Array.get(array.data, array.low - array.origin + offset);
        return element instanceof Byte code ? Character.valueOf((char) (code & 0xFF)) : element;
    }

    public static int tag(Compound union) {
        return union.tag;
    }

    /** A record's field, or at 0 a union's payload. */
    public static Object field(Compound compound, int index) {
        return compound.fields[index];
    }

    public static Array array(Heap heap, Kind kind, int low, List<Object> elements) {
        Object data = heap.allocate(kind, elements.size());
        int offset = 0;
        for (Object element : elements) {
            Object stored = element instanceof Character code ? Byte.valueOf((byte) code.charValue()) : element;
            java.lang.reflect.Array.set(data, offset++, stored);
        }
        return new Array(kind, low, low + elements.size() - 1, low, data);
    }

    /** A union with its one field, or a record with the tag 0. */
    public static Compound compound(int tag, List<Object> fields) {
        return new Compound(tag, fields.toArray());
    }
}
