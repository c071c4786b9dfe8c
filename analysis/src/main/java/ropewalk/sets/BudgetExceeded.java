package ropewalk.sets;

/** An operation on integer sets took too many steps, or needed a number beyond 64 bits. */
public final class BudgetExceeded extends RuntimeException {
    public BudgetExceeded(String message) {
        super(message);
    }
}
