package ropewalk.runtime;

import org.jspecify.annotations.Nullable;

/** An array of which a pipeline is an owner. Once it is the only one, rows that no stage will read can go. */
final class Holding {
    final Array array;
    /** Takes the place of a row that goes; null if none may. */
    final @Nullable Array hollow;

    int lastStage = -1;
    /** The rows that were needed for any stage from the first that reads the array to the last. */
    int[] needed = {};

    Holding(Array array, @Nullable Array hollow) {
        this.array = array;
        this.hollow = hollow;
    }

    /** Whether no later stage reads a row, and nothing else can if the array has just so many owners. */
    boolean isSpent(int stage, long row, int owners) {
        if (lastStage != stage || array.owners != owners || hollow == null || row < array.low || row > array.high) {
            return false;
        }
        for (int index : needed) {
            if (index == row) {
                return false;
            }
        }
        return true;
    }
}
