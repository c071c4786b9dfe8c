package ropewalk.optimise;

import java.util.function.BiPredicate;
import ropewalk.if1.Opcode;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Use;

/** The indices of a generator or of an array, in terms of values. Ranges that are the same also start alike. */
sealed interface Range {
    /** Empty if {@code high} is below {@code low}, by however much. */
    record Between(Use low, Use high) implements Range {}

    /** The bounds of an array of which nothing more is known. */
    record OfArray(Use array) implements Range {}

    /** The first generator decides a forall's indices. */
    static Range of(Loop forall) {
        return of(forall.generators().get(0));
    }

    static Range of(Operation generator) {
        if (generator.opcode() == Opcode.A_SCATTER) {
            return of(generator.input(0));
        }
        Use low = generator.input(0);
        Operation limit = generator.input(1).source();
        if (limit != null && (limit.opcode() == Opcode.A_LIM_H || limit.opcode() == Opcode.A_SIZE)) {
            Range whole = of(limit.input(0));
            if (whole.startsAt(low)
                    && (limit.opcode() == Opcode.A_LIM_H || low.integer().orElse(0) == 1)) {
                return whole;
            }
        }
        return new Between(low, generator.input(1));
    }

    static Range of(Use array) {
        Use made = beforeReplacements(array);
        Operation fill = made.source(Opcode.A_FILL);
        if (fill != null) {
            return new Between(fill.input(0), fill.input(1));
        }
        return Gathered.of(made).map(Gathered::range).orElseGet(() -> new OfArray(made));
    }

    /** The array from which this one came by replacing elements, and which has its bounds. */
    static Use beforeReplacements(Use array) {
        Use made = array;
        for (Operation update = made.source(Opcode.A_REPLACE); update != null; update = made.source(Opcode.A_REPLACE)) {
            made = update.input(0);
        }
        return made;
    }

    default boolean startsAt(Use value) {
        Operation limit = value.source(Opcode.A_LIM_L);
        return (this instanceof Between between && equal(between.low(), value))
                || (limit != null && of(limit.input(0)).sameAs(this));
    }

    default boolean contains(Use index) {
        Operation source = index.source();
        if (source != null && source.opcode().generates()) {
            return source.index().equals(index.wire()) && of(source).sameAs(this);
        }
        return this instanceof Between between && atMost(between.low(), index) && atMost(index, between.high());
    }

    default boolean sameAs(Range other) {
        return sameAs(other, Range::equal);
    }

    default boolean sameAs(Range other, BiPredicate<Use, Use> equal) {
        if (this instanceof Between a && other instanceof Between b) {
            return equal.test(a.low(), b.low()) && equal.test(a.high(), b.high());
        }
        return this instanceof OfArray a && other instanceof OfArray b && equal.test(a.array(), b.array());
    }

    private static boolean equal(Use first, Use second) {
        return first.identity().equals(second.identity());
    }

    private static boolean atMost(Use first, Use second) {
        return first.integer().isPresent()
                && second.integer().isPresent()
                && first.integer().getAsInt() <= second.integer().getAsInt();
    }
}
