package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/**
 * The transitive closure R⁺ of a relation, or its powers Rᵏ. These are often not Presburger relations, so the result may
 * hold too many pairs. Even then it is transitive, and it runs lexicographically forwards if R does. Where the work
 * outgrows its budget, the result is simply the largest such relation.
 *
 * @param exact whether it is proved to hold no pair too many
 */
public record Closure(Relation relation, boolean exact) {

    /** Relates x to each y that a path of one or more steps leads to. */
    public static Closure of(Relation steps) {
        Space.requireSameLength(steps.inputs(), steps.outputs());
        int length = steps.inputs().size();
        TransitiveClosure.Result result = new TransitiveClosure(
                        steps.parameters().size(), length)
                .close(steps.pairs().pieces());
        return new Closure(Relation.of(new IntegerSet(steps.pairs().space(), result.pieces()), length), result.exact());
    }

    /** Relates x to (y, k) where a path of k ≥ 1 steps leads from x to y: the closure of steps that count themselves. */
    public static Closure powers(Relation steps) {
        List<String> taken = new ArrayList<>(steps.pairs().space().names());
        String before = Space.addNumbered("start", taken);
        String after = Space.addNumbered("k", taken);
        List<String> inputs = Lists.concat(steps.inputs(), List.of(before));
        List<String> outputs = Lists.concat(steps.outputs(), List.of(after));
        IntegerSet counted = steps.pairs()
                .regroup(new Space(steps.parameters(), Lists.concat(inputs, outputs)))
                .intersect(List.of(Constraint.equal(
                        Affine.variable(after), Affine.variable(before).plus(1))));
        Closure closure = of(Relation.of(counted, inputs.size()));
        IntegerSet fromZero = closure.relation
                .pairs()
                .intersect(List.of(
                        Constraint.equal(Affine.variable(before), Affine.of(0)),
                        Constraint.atLeast(Affine.variable(after), Affine.of(1))))
                .project(Lists.concat(steps.inputs(), outputs));
        return new Closure(Relation.of(fromZero, steps.inputs().size()), closure.exact);
    }
}
