package ropewalk.closure;

import java.util.List;
import java.util.Optional;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Closure;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * Runs each point at its longest distance from a source: the greatest k for which Rᵏ(sources) holds it. Where Rᵏ is only
 * over-approximated the result is kept if it is proved to be that distance after all, which it is when every step leads
 * to a later time, and every time but 0 follows directly on that of a predecessor.
 *
 * @param time from each point to its step, counted from 0
 * @param exactPowers whether Rᵏ itself was exact
 */
record FreeSchedule(Relation time, boolean exactPowers) {
    private static final int MOST_PIECES = 16;

    /** Empty if the distances cannot be had exactly. The steps form no cycle, and stay among the points. */
    static Optional<FreeSchedule> of(IntegerSet points, Relation steps) {
        try {
            IntegerSet sources = points.subtract(steps.range()).coalesce();
            Closure powers = Closure.powers(steps);
            Relation distances = Relations.function(points.dimensions(), List.of(Affine.of(0)))
                    .intersectDomain(sources)
                    .union(Relation.of(
                            powers.relation().apply(sources),
                            points.dimensions().size()));
            if (distances.pairs().pieceCount() > 4 * MOST_PIECES) {
                return Optional.empty();
            }
            return longest(distances)
                    .filter(time -> time.pairs().pieceCount() <= MOST_PIECES)
                    .filter(time -> powers.exact() || isLongest(time, steps))
                    .map(time -> new FreeSchedule(time, powers.exact()));
        } catch (BudgetExceeded tooHard) {
            return Optional.empty();
        }
    }

    private static Optional<Relation> longest(Relation distances) {
        try {
            return Optional.of(distances.lexicographicMaximum());
        } catch (IllegalArgumentException unbounded) {
            return Optional.empty();
        }
    }

    private static boolean isLongest(Relation time, Relation steps) {
        Relation times = Relations.image(steps, time);
        if (times.canBePositive(times.distance(0).negate().plus(1))) {
            return false;
        }
        Affine step = Affine.variable(time.outputs().get(0));
        return time.intersect(List.of(Constraint.atLeast(step, Affine.of(1))))
                .isSubsetOf(steps.inverse().andThen(time).andThen(Relations.plus(1)));
    }

    /** Whether some step has more than one point. */
    boolean isParallel() {
        return !Relations.isInjective(time);
    }

    String provenance() {
        return exactPowers
                ? "Rᵏ is exact."
                : "Rᵏ is an over-approximation, but the steps that it gives are proved to be the longest distances.";
    }
}
