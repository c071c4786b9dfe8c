package ropewalk.runtime;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/**
 * The elements of a .npy file, as in {@code <f4}.
 *
 * @param letter NumPy's: b for booleans, i and u for signed and unsigned integers, f for floating point, S for bytes
 */
record NpyType(ByteOrder order, char letter, int bytes) {
    /** Empty for a type that no SISAL array can take. */
    static Optional<NpyType> parse(String descr) {
        if (!descr.matches("[<>|=](b1|S1|[iu][1248]|f[48])")) {
            return Optional.empty();
        }
        ByteOrder order = switch (descr.charAt(0)) {
            case '<' -> ByteOrder.LITTLE_ENDIAN;
            case '>' -> ByteOrder.BIG_ENDIAN;
            default -> ByteOrder.nativeOrder();
        };
        return Optional.of(new NpyType(order, descr.charAt(1), descr.charAt(2) - '0'));
    }

    /** The type in which elements of a kind are written. */
    static NpyType of(Kind kind) {
        char letter = switch (kind) {
            case BOOLEAN -> 'b';
            case CHARACTER -> 'S';
            case INTEGER -> 'i';
            case REAL, DOUBLE -> 'f';
            case COUNTED -> throw new IllegalArgumentException("not a scalar");
        };
        return new NpyType(ByteOrder.LITTLE_ENDIAN, letter, kind.bytes());
    }

    String descr() {
        return (bytes == 1 ? "|" : order.equals(ByteOrder.LITTLE_ENDIAN) ? "<" : ">") + letter + bytes;
    }

    /** Whether values of this type can be elements of a kind, provided that each of them fits. */
    boolean suits(Kind kind) {
        boolean integer = letter == 'i' || letter == 'u';
        return switch (kind) {
            case BOOLEAN -> letter == 'b';
            case CHARACTER -> letter == 'S' || (letter == 'u' && bytes == 1);
            case INTEGER -> integer;
            case REAL, DOUBLE -> integer || letter == 'f';
            case COUNTED -> false;
        };
    }

    /** Stores the value at a place of the buffer in a slot of an array, and says whether it is still the same value. */
    boolean convert(ByteBuffer buffer, int at, Object data, int slot) {
        if (data instanceof float[] reals && letter == 'f' && bytes == 4) {
            reals[slot] = buffer.getFloat(at);
        } else if (data instanceof boolean[] truths) {
            truths[slot] = buffer.get(at) != 0;
        } else if (data instanceof byte[] characters) {
            characters[slot] = buffer.get(at);
        } else if (letter == 'f') {
            return store(floating(buffer, at), data, slot);
        } else {
            long value = integer(buffer, at);
            // The greatest long rounds up to a double that no long can hold, and the cast back hides that.
            boolean exact = (long) (double) value == value && value != Long.MAX_VALUE;
            return exact && (letter == 'i' || value >= 0) && store((double) value, data, slot);
        }
        return true;
    }

    private static boolean store(double value, Object data, int slot) {
        if (data instanceof int[] integers) {
            integers[slot] = (int) value;
            return integers[slot] == value;
        } else if (data instanceof float[] reals) {
            reals[slot] = (float) value;
            return reals[slot] == value || Double.isNaN(value);
        }
        ((double[]) data)[slot] = value;
        return true;
    }

    /** The number at a place of the buffer, for a message. */
    String text(ByteBuffer buffer, int at) {
        return switch (letter) {
            case 'f' -> Double.toString(floating(buffer, at));
            case 'u' -> Long.toUnsignedString(integer(buffer, at));
            default -> Long.toString(integer(buffer, at));
        };
    }

    private double floating(ByteBuffer buffer, int at) {
        return bytes == 4 ? buffer.getFloat(at) : buffer.getDouble(at);
    }

    private long integer(ByteBuffer buffer, int at) {
        long signed = switch (bytes) {
            case 1 -> buffer.get(at);
            case 2 -> buffer.getShort(at);
            case 4 -> buffer.getInt(at);
            default -> buffer.getLong(at);
        };
        return letter == 'u' ? signed & (-1L >>> (64 - 8 * bytes)) : signed;
    }

    /** NumPy's name. */
    @Override
    public String toString() {
        return switch (letter) {
            case 'b' -> "bool";
            case 'i' -> "int" + 8 * bytes;
            case 'u' -> "uint" + 8 * bytes;
            case 'f' -> "float" + 8 * bytes;
            default -> "S1";
        };
    }
}
