package ropewalk.mapping;

import java.util.List;
import java.util.Map;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;

/** One coordinate of the virtual processor of an iteration or an element: an affine form over a divisor, rounded down. */
public record Coordinate(Affine numerator, long divisor) {
    public Constraint atLeast(Affine first) {
        return Constraint.atLeast(numerator, first.times(divisor));
    }

    public Constraint atMost(Affine last) {
        return Constraint.atMost(numerator, last.times(divisor).plus(divisor - 1));
    }

    public List<Constraint> between(Affine first, Affine last) {
        return List.of(atLeast(first), atMost(last));
    }

    public long evaluate(Map<String, Long> values) {
        return Math.floorDiv(numerator.evaluate(values), divisor);
    }
}
