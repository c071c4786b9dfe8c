package ropewalk.sets;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The work left to one public operation. A step is about one operation on a row, so limits are the same on every
 * machine. What is kept costs a step for every few bytes, so the budget runs out before the heap does.
 */
final class Budget {
    private static final long STEPS = 50_000_000;

    private final long allowed;
    private final @Nullable Allowance payer = Allowance.current();
    private long left;

    Budget() {
        this(STEPS);
    }

    Budget(long allowed) {
        this.allowed = allowed;
        this.left = allowed;
    }

    /** Whether there is enough left for work that only makes a result neater. */
    boolean isAmple() {
        return left > allowed / 4 * 3;
    }

    void spend(long steps) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("an operation on integer sets was interrupted");
        }
        left -= Math.min(steps, allowed + 1);
        if (payer != null) {
            payer.spend(Math.min(steps, allowed + 1));
        }
        if (left < 0) {
            throw new BudgetExceeded("an operation on integer sets needs more than " + allowed + " steps");
        }
    }
}
