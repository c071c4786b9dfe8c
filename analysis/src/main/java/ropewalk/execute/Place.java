package ropewalk.execute;

import java.util.Arrays;
import java.util.stream.Collectors;
import ropewalk.interpret.ProgramFault;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Storage;
import ropewalk.source.Span;

/** A scalar or an array as one procedure sees it: a shape laid over memory that others may share. */
final class Place {
    /** The extent of a slowest dimension that reaches to the end of the memory. */
    static final long OPEN = -1;

    static final long MOST_ELEMENTS = 200_000_000;

    private final Declaration declaration;
    private final long[] lows;
    private final long[] extents;
    private final long[] bits;
    private final int start;

    private Place(Declaration declaration, long[] lows, long[] extents, long[] bits, int start) {
        this.declaration = declaration;
        this.lows = lows;
        this.extents = extents;
        this.bits = bits;
        this.start = start;
    }

    /** New memory, all zero. */
    static Place allocate(Declaration declaration, long[] lows, long[] extents) {
        double count =
                Arrays.stream(extents).asDoubleStream().reduce(1, (product, extent) -> product * Math.max(0, extent));
        if (count > MOST_ELEMENTS) {
            throw new ProgramFault(
                    declaration.span(),
                    declaration.variable() + " would have over 200 million elements, which is too many to interpret");
        }
        return new Place(declaration, lows, extents, new long[(int) count], 0);
    }

    /** The memory from an element on, under a callee's shape. */
    Place share(int from, Declaration parameter, long[] newLows, long[] newExtents) {
        long[] known = newExtents.clone();
        for (int k = 0; k < known.length; k++) {
            // Row pointers say nothing of a row's length.
            if (known[k] == OPEN
                    && known.length == extents.length
                    && parameter.order() == Declaration.Order.ROW_POINTERS) {
                known[k] = extents[k];
            }
        }
        return new Place(parameter, newLows, known, bits, from);
    }

    int start() {
        return start;
    }

    long low(int dimension) {
        return lows[dimension];
    }

    long extent(int dimension) {
        return extents[dimension];
    }

    Storage storage() {
        return declaration.storage();
    }

    int rank() {
        return lows.length;
    }

    /** Where an element is in the memory. */
    int find(long[] subscripts, Span span) {
        long offset = 0;
        boolean inside = true;
        for (int level = 0; level < subscripts.length; level++) {
            int k = declaration.order() == Declaration.Order.COLUMN_MAJOR ? subscripts.length - 1 - level : level;
            long index = subscripts[k] - lows[k];
            // C and Fortran programs commonly declare a parameter's slowest extent smaller than it is.
            inside &= index >= 0 && index < (level == 0 ? bits.length : extents[k]);
            offset = offset * Math.max(0, extents[k]) + index;
        }
        if (!inside || start + offset >= bits.length) {
            throw new ProgramFault(
                    span, "the subscript " + text(subscripts) + " is outside " + declaration.variable() + bounds());
        }
        return (int) (start + offset);
    }

    Object load(int at) {
        long word = bits[at];
        return switch (storage()) {
            case BOOLEAN -> word != 0;
            case INT8, UINT8, INT16, UINT16, INT32 -> Integer.valueOf((int) word);
            case UINT32, INT64 -> Long.valueOf(word);
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) word));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(word));
        };
    }

    void store(int at, Object value) {
        Number number = value instanceof Boolean truth ? Integer.valueOf(truth ? 1 : 0) : (Number) value;
        bits[at] = switch (storage()) {
            case INT8 -> number.byteValue();
            case UINT8 -> number.longValue() & 0xFF;
            case INT16 -> number.shortValue();
            case UINT16 -> number.longValue() & 0xFFFF;
            case BOOLEAN, INT32 -> number.intValue();
            case UINT32 -> number.longValue() & 0xFFFF_FFFFL;
            case INT64 -> number.longValue();
            case FLOAT -> Float.floatToRawIntBits(number.floatValue());
            case DOUBLE -> Double.doubleToRawLongBits(number.doubleValue());
        };
    }

    long bitsAt(int at) {
        return bits[at];
    }

    /** Takes an element's bits as compiled code holds them, with the sign spread. */
    void storeBits(int at, long word) {
        if (storage() == Storage.FLOAT || storage() == Storage.DOUBLE) {
            bits[at] = word;
        } else {
            store(at, word);
        }
    }

    /** How many elements it has, up to the end of the memory if its shape is open. */
    int size() {
        return Arrays.stream(extents).anyMatch(extent -> extent == OPEN)
                ? bits.length - start
                : (int) Math.min(bits.length - start, Arrays.stream(extents).reduce(1, (a, b) -> a * b));
    }

    private static String text(long[] subscripts) {
        return Arrays.stream(subscripts).mapToObj(Long::toString).collect(Collectors.joining(",", "[", "]"));
    }

    private String bounds() {
        StringBuilder text = new StringBuilder(", whose bounds are ");
        for (int k = 0; k < lows.length; k++) {
            if (extents[k] == OPEN) {
                return ", which has " + size() + " elements";
            }
            text.append(k == 0 ? "" : " by ").append(lows[k]).append("..").append(lows[k] + extents[k] - 1);
        }
        return text.toString();
    }
}
