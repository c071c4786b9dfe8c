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
}
