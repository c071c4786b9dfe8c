package ropewalk.sets;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The steps left to a whole analysis, which its operations on sets spend besides their own budgets. Once it is used up,
 * each of them throws {@link BudgetExceeded} at its first step. Steps are counted alike on every machine. It is
 * for one thread at a time.
 */
public final class Allowance {
    /** For one stage of one region: about two seconds, and twenty times what any PolyBench kernel needs. */
    public static final long STAGE = 100_000_000;

    /** Sets are plain values, so the thread carries the allowance to their operations. */
    private static final ThreadLocal<@Nullable Allowance> PAYER = new ThreadLocal<>();

    private final long steps;
    private long spent;

    public Allowance(long steps) {
        this.steps = steps;
    }

    /** Does work at this allowance's expense. Work inside it that has an allowance of its own pays for itself. */
    public <T> T pay(Supplier<T> work) {
        Allowance outer = PAYER.get();
        PAYER.set(this);
        try {
            return work.get();
        } finally {
            PAYER.set(outer);
        }
    }

    /** As {@link #pay}, with what to do instead if this allowance or one operation's budget runs out. */
    public <T> T payOr(Supplier<T> work, Supplier<T> instead) {
        try {
            return pay(work);
        } catch (BudgetExceeded tooHard) {
            return instead.get();
        }
    }

    /** Counts work that is no operation on sets against the thread's allowance, if it has one. */
    public static void charge(long steps) {
        new Budget(Long.MAX_VALUE - 1).spend(steps);
    }

    static @Nullable Allowance current() {
        return PAYER.get();
    }

    void spend(long more) {
        spent += more;
        if (spent > steps) {
            throw new BudgetExceeded("the analysis needs more than " + steps + " steps");
        }
    }
}
