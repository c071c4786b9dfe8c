package ropewalk.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Lines up the operands of a loop. HotSpot uses vector instructions only where every array in a loop has the same
 * subscript, and copying a shifted operand within the cache costs less than doing without them.
 */
public final class Scratch {
    private final List<int[]> ints = new ArrayList<>();
    private final List<float[]> floats = new ArrayList<>();
    private final List<double[]> doubles = new ArrayList<>();

    /** A buffer with element k + shift at k, for k in low..high. It lasts until this number is used again. */
    public int[] shifted(int number, int[] buffer, int shift, int low, int high) {
        return shift == 0 ? buffer : copy(ints, int[]::new, number, buffer, shift, low, high);
    }

    public float[] shifted(int number, float[] buffer, int shift, int low, int high) {
        return shift == 0 ? buffer : copy(floats, float[]::new, number, buffer, shift, low, high);
    }

    public double[] shifted(int number, double[] buffer, int shift, int low, int high) {
        return shift == 0 ? buffer : copy(doubles, double[]::new, number, buffer, shift, low, high);
    }

    private static <T> T copy(List<T> kept, IntFunction<T> maker, int number, T buffer, int shift, int low, int high) {
        while (kept.size() <= number) {
            kept.add(maker.apply(0));
        }
        int length = java.lang.reflect.Array.getLength(kept.get(number));
        if (length <= high) {
            kept.set(number, maker.apply(Math.max(high + 1, 2 * length)));
        }
        T copy = kept.get(number);
        System.arraycopy(buffer, low + shift, copy, low, high - low + 1);
        return copy;
    }
}
