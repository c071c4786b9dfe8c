package ropewalk.ir;

import org.jspecify.annotations.Nullable;

/** What a forall makes of one value per iteration. The value and the mask are evaluated after the body, in its scope. */
public sealed interface LoopResult {
    Variable target();

    Expr value();

    /** Which iterations contribute, or null for all. */
    @Nullable
    Expr mask();

    /** An array or stream of the values, starting at {@code lowerBound}, which is in the scope around the loop. */
    record Gather(Variable target, Expr value, @Nullable Expr mask, Expr lowerBound) implements LoopResult {}

    /** The values combined; the reduction's identity when there are none. */
    record Reduce(Variable target, Expr value, @Nullable Expr mask, Reduction reduction, Order order)
            implements LoopResult {
        /** Whether this is a floating-point sum or product, whose value depends on the grouping of its terms. */
        public boolean rounds() {
            return Exprs.isFloating(value.type()) && (reduction == Reduction.SUM || reduction == Reduction.PRODUCT);
        }
    }

    /** The last of the values. */
    record Last(Variable target, Expr value, @Nullable Expr mask) implements LoopResult {}

    /** On booleans, sum is or and product is and. */
    enum Reduction {
        SUM,
        PRODUCT,
        LEAST,
        GREATEST,
        CATENATE
    }

    enum Order {
        /** The program lets the values be regrouped. One processor takes them from the left. */
        ANY,
        LEFT,
        RIGHT,
        TREE
    }
}
