package ropewalk.runtime;

/**
 * A record, or a union with its payload as the one field. A field is a {@link Counted} or a boxed scalar: Boolean
 * (false for nil), Character, Integer, Float or Double.
 */
public final class Compound extends Counted {
    /** A union's tag, counted from 0; 0 in a record. */
    final int tag;

    final Object[] fields;

    Compound(int tag, Object[] fields) {
        this.tag = tag;
        this.fields = fields;
    }

    /** A record that takes over its fields. */
    public static Compound record(Object... fields) {
        return new Compound(0, fields);
    }

    /** A union that takes over its payload. */
    public static Compound union(int tag, Object payload) {
        return new Compound(tag, new Object[] {payload});
    }

    /** An entry's argument, which on ranks other than 0 is only an empty array. */
    public static Compound argument(Object value) {
        return value instanceof Compound compound ? compound : record();
    }

    public int tag() {
        return tag;
    }

    /** Lends a field, without adding an owner to it. */
    public Object field(int index) {
        return fields[index];
    }

    public Object payload() {
        return fields[0];
    }
}
