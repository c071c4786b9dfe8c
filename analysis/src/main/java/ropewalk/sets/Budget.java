package ropewalk.sets;

import java.util.concurrent.CancellationException;

/**
 * The work left to one public operation. A step is about one operation on a row, so limits are the same on every
 * machine. What is kept costs a step for every few bytes, so the budget runs out before the heap does.
 */
final class Budget {
    private static final long STEPS = 50_000_000;

    private long left = STEPS;

    /** Whether there is enough left for work that only makes a result neater. */
    boolean isAmple() {
        return left > STEPS / 4 * 3;
    }

    void spend(long steps) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("an operation on integer sets was interrupted");
        }
        left -= Math.min(steps, STEPS + 1);
        if (left < 0) {
            throw new BudgetExceeded("an operation on integer sets needs more than " + STEPS + " steps");
        }
    }
}
