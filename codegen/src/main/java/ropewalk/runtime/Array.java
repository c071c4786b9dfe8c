package ropewalk.runtime;

/**
 * An array or stream. Element i is {@code data[i - origin]}. The buffer may reach beyond the bounds, which leaves room
 * to grow; in a row of a distributed array it may cover only the part that this rank holds.
 */
public final class Array extends Counted {
    final Kind kind;
    int low;
    int high;
    int origin;
    Object data;

    Array(Kind kind, int low, int high, int origin, Object data) {
        this.kind = kind;
        this.low = low;
        this.high = high;
        this.origin = origin;
        this.data = data;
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
}
