package ropewalk.scop;

import java.util.List;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;

/** A touch, with the domain of its instruction. Its sets have no dimensions: they are of values of the parameters. */
record Use(Touch touch, IntegerSet domain) {
    /** An assumption is worth making if it can hold with every parameter at least this large. */
    private static final int FAIR_SIZE = 8;

    /** Those for which it may happen where a condition holds. */
    IntegerSet sizesWhere(Condition condition) {
        return touch.context().and(condition).within(domain, List.of()).project(List.of());
    }

    /** Whether it can happen at fair sizes other than the given ones. */
    boolean happensOutside(IntegerSet excluded) {
        IntegerSet safe = sizesWhere(Condition.TRUE).subtract(excluded);
        return !safe.intersect(safe.parameters().stream()
                        .map(name -> Constraint.atLeast(Affine.variable(name), Affine.of(FAIR_SIZE)))
                        .toList())
                .isEmpty();
    }
}
