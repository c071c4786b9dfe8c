package ropewalk.runtime;

/** One run of a nest that a pipeline has put off, with its operands. The last array is one that it builds. */
final class Stage {
    final int nest;
    final int[] needed;
    double[] numbers = {};
    Holding[] arrays = {};

    /** How many of them have this as their last stage, and rows that can go. */
    int spent;

    Stage(int nest, int[] needed) {
        this.nest = nest;
        this.needed = needed;
    }

    Holding result() {
        return arrays[arrays.length - 1];
    }

    /** Whether an array is this operand, and no other. */
    boolean readsOnlyAs(int which, Array array) {
        boolean only = true;
        for (int k = 0; k < arrays.length; k++) {
            only &= (arrays[k].array == array) == (k + numbers.length == which);
        }
        return only;
    }
}
