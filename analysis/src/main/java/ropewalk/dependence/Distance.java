package ropewalk.dependence;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Constraint;
import ropewalk.sets.Relation;

/**
 * How far a dependence reaches along one of the loops that its instructions share.
 *
 * @param value the sink's counter less the source's, if that is the same for all pairs
 * @param ahead whether the sink is ever in a later iteration than the source, and likewise for the other two
 */
public record Distance(OptionalLong value, boolean ahead, boolean same, boolean behind) {
    /** One for each shared loop, outermost first. */
    public static List<Distance> vector(Dependence dependence) {
        List<Distance> vector = new ArrayList<>();
        Relation pairs = dependence.pairs();
        for (int depth = 0; depth < dependence.source().sharedDepth(dependence.sink()); depth++) {
            Affine difference = pairs.distance(depth);
            long sign = Long.signum(dependence.source().loops().get(depth).stride());
            vector.add(
                    depth < dependence.level()
                            ? new Distance(OptionalLong.of(0), false, true, false)
                            : along(pairs, difference, sign));
        }
        return List.copyOf(vector);
    }

    private static Distance along(Relation pairs, Affine difference, long sign) {
        try {
            long some = difference.evaluate(pairs.sample().orElseThrow());
            Affine excess = difference.plus(-some);
            if (!pairs.canBePositive(excess) && !pairs.canBePositive(excess.negate())) {
                return new Distance(OptionalLong.of(some), some * sign > 0, some == 0, some * sign < 0);
            }
            return new Distance(
                    OptionalLong.empty(),
                    pairs.canBePositive(difference.times(sign)),
                    !pairs.intersect(List.of(new Constraint(difference, true))).isEmpty(),
                    pairs.canBePositive(difference.times(-sign)));
        } catch (BudgetExceeded tooHard) {
            return new Distance(OptionalLong.empty(), true, true, true);
        }
    }

    /** How the source's iteration compares with the sink's: one of {@code < = > <= >= <> *}. */
    public String direction() {
        if (ahead && same && behind) {
            return "*";
        }
        return (ahead ? "<" : "") + (behind ? ">" : "") + (same ? "=" : "");
    }

    /** The value, or else the direction. */
    @Override
    public String toString() {
        return value.isPresent() ? Long.toString(value.getAsLong()) : direction();
    }
}
