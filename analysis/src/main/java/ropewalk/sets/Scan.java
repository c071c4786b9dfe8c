package ropewalk.sets;

import java.util.List;

/**
 * A statement of the code that a {@link Scanner} makes. Its expressions use the parameters, the floors that come with
 * the code, and the counters around it, which are named by {@link Scanner#counter}.
 */
public sealed interface Scan<L, S> {
    /** Runs through the values between two limits, both included, that a stride allows. */
    record For<L, S>(L tag, int depth, Limit lower, Limit upper, Stride stride, List<Scan<L, S>> body)
            implements Scan<L, S> {}

    /** A loop with one iteration, whose counter is the quotient rounded down. */
    record Let<L, S>(L tag, int depth, Bound value, List<Scan<L, S>> body) implements Scan<L, S> {}

    record If<L, S>(List<Constraint> conditions, List<Scan<L, S>> then, List<Scan<L, S>> otherwise)
            implements Scan<L, S> {}

    /** One point of a leaf. Each quotient is exact. */
    record Visit<L, S>(S tag, List<Bound> point) implements Scan<L, S> {}

    /** One point of a leaf that no formula gives: the loops, which use the counters as parameters, find it. */
    record Search<L, S>(S tag, LoopTree loops) implements Scan<L, S> {}

    /** The tightest of some bounds and of the loosest alternative, if there are any. Each of those is its own tightest. */
    record Limit(List<Bound> bounds, List<List<Bound>> alternatives) {}

    /** The values {@code offset + k·step}. It is aligned if the lower limit is known to be one of them. */
    record Stride(long step, Affine offset, boolean aligned) {
        public static final Stride ONE = new Stride(1, Affine.of(0), true);
    }
}
