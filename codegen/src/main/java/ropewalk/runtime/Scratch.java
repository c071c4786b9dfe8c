package ropewalk.runtime;

import java.util.Arrays;

/**
 * Lines up the operands of a loop. HotSpot uses vector instructions only where every array in a loop has the same
 * subscript, and copying a shifted operand within the cache costs less than doing without them.
 */
public final class Scratch {
    /** The length of each copy. A longer row would not stay in the cache. */
    public static final int LENGTH = 16_384;

    private int[][] ints = {};
    private float[][] floats = {};
    private double[][] doubles = {};

    /** A buffer with element k + shift at k, for k in low..high. It lasts until this number is used again. */
    public int[] shifted(int number, int[] buffer, int shift, int low, int high) {
        if (shift == 0) {
            return buffer;
        } else if (number >= ints.length) {
            ints = grown(ints, number, Kind.INTEGER);
        }
        return copy(buffer, shift, ints[number], low, high);
    }

    public float[] shifted(int number, float[] buffer, int shift, int low, int high) {
        if (shift == 0) {
            return buffer;
        } else if (number >= floats.length) {
            floats = grown(floats, number, Kind.REAL);
        }
        return copy(buffer, shift, floats[number], low, high);
    }

    public double[] shifted(int number, double[] buffer, int shift, int low, int high) {
        if (shift == 0) {
            return buffer;
        } else if (number >= doubles.length) {
            doubles = grown(doubles, number, Kind.DOUBLE);
        }
        return copy(buffer, shift, doubles[number], low, high);
    }

    private static <T> T copy(T buffer, int shift, T copy, int low, int high) {
        System.arraycopy(buffer, low + shift, copy, low, high - low + 1);
        return copy;
    }

    private static <T> T[] grown(T[] copies, int number, Kind kind) {
        T[] more = Arrays.copyOf(copies, number + 1);
        Object[] slots = more;
        for (int k = copies.length; k <= number; k++) {
            slots[k] = kind.newBuffer(LENGTH);
        }
        return more;
    }
}
