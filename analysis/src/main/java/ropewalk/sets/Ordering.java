package ropewalk.sets;

import java.util.List;

/**
 * The order in which a {@link Scanner} is to visit the points of several sets.
 *
 * @param <L> what the caller knows a loop by
 * @param <S> what the caller knows a set by
 */
public sealed interface Ordering<L, S> {
    /** {@code time} is one-to-one, from each point to the counters of the loops around this leaf, outermost first. */
    record Leaf<L, S>(S tag, Relation time) implements Ordering<L, S> {}

    record Sequence<L, S>(List<Ordering<L, S>> parts) implements Ordering<L, S> {}

    /** Counts upwards through the values that the leaves inside it give its counter. */
    record Loop<L, S>(L tag, Shape shape, Ordering<L, S> body) implements Ordering<L, S> {}

    enum Shape {
        /** No loop is made: the counter has a value already. Only such loops are around it. */
        GIVEN,
        /** It stays one loop, even if it runs once. */
        KEPT,
        /** It is never split, but becomes a binding if it runs at most once. */
        WHOLE,
        /** It may be split, so that what is inside needs no guards. */
        FREE,
        /** It is free, and where it runs through all of a short block it gets a copy with a constant trip count. */
        BLOCK
    }
}
