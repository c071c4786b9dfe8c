package ropewalk.runtime;

/** How the elements of an array are stored. */
public enum Kind {
    /** In a {@code boolean[]}; also the null type, whose one value is false. */
    BOOLEAN(1),
    /** In a {@code byte[]}. */
    CHARACTER(1),
    INTEGER(4),
    REAL(4),
    DOUBLE(8),
    /** Arrays, records and unions, in a {@code Counted[]}. */
    COUNTED(0);

    private final int bytes;

    Kind(int bytes) {
        this.bytes = bytes;
    }

    /** The payload of one element. */
    public int bytes() {
        return bytes;
    }

    /** Reflection would tell it too, but slowly until the JIT has finished. */
    static int lengthOf(Object buffer) {
        if (buffer instanceof double[] doubles) {
            return doubles.length;
        } else if (buffer instanceof int[] ints) {
            return ints.length;
        }
        return buffer instanceof Counted[] rows ? rows.length : java.lang.reflect.Array.getLength(buffer);
    }

    Object newBuffer(int length) {
        return switch (this) {
            case BOOLEAN -> new boolean[length];
            case CHARACTER -> new byte[length];
            case INTEGER -> new int[length];
            case REAL -> new float[length];
            case DOUBLE -> new double[length];
            case COUNTED -> new Counted[length];
        };
    }
}
