package ropewalk.choice;

import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.linear.Matrix;

/**
 * What the user has fixed for one array of a nest. D, δ and T hold for the array wherever it is used.
 *
 * @param matrix D
 * @param offset δ
 * @param alignment a T that aligns one of the references, which makes D = C·T
 */
public record ArrayPins(
        @Nullable Matrix matrix,
        @Nullable List<Long> offset,
        @Nullable Matrix alignment,
        @Nullable Copy copy) {

    public static final ArrayPins NONE = new ArrayPins(null, null, null, null);

    /** A copy that the nest makes before it starts, whether or not it reads all of it. */
    public enum Copy {
        /** Every rank gets the whole array. */
        REPLICATE,
        /** Every rank gets its whole block of the array as laid out to suit this nest. */
        REALIGN
    }

    public ArrayPins withMatrix(@Nullable Matrix d) {
        return new ArrayPins(d, offset, alignment, copy);
    }

    public ArrayPins withOffset(@Nullable List<Long> delta) {
        return new ArrayPins(matrix, delta, alignment, copy);
    }

    public ArrayPins withAlignment(@Nullable Matrix t) {
        return new ArrayPins(matrix, offset, t, copy);
    }

    public ArrayPins withCopy(@Nullable Copy other) {
        return new ArrayPins(matrix, offset, alignment, other);
    }

    public boolean fixesLayout() {
        return matrix != null || offset != null || alignment != null;
    }
}
