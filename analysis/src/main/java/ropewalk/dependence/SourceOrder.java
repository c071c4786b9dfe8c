package ropewalk.dependence;

import java.util.ArrayList;
import java.util.List;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Relation;

/** The order in which the source runs the instances of two instructions. */
public final class SourceOrder {
    private SourceOrder() {}

    /** The highest level at which an instance of the first can come before one of the second; −1 if there is none. */
    public static int lastLevel(Instruction first, Instruction second) {
        int shared = first.sharedDepth(second);
        return first.position().get(shared) < second.position().get(shared) ? shared : shared - 1;
    }

    /** Says that two instances agree on the counters outside a level, and that the earlier one is first at it. */
    public static List<Constraint> at(
            int level, Instruction first, List<String> earlier, Instruction second, List<String> later) {
        List<Constraint> constraints = new ArrayList<>();
        for (int depth = 0; depth <= level && depth < first.sharedDepth(second); depth++) {
            Affine distance = Affine.variable(later.get(depth)).minus(Affine.variable(earlier.get(depth)));
            long sign = Long.signum(first.loops().get(depth).stride());
            constraints.add(
                    depth < level
                            ? new Constraint(distance, true)
                            : new Constraint(distance.times(sign).plus(-1), false));
        }
        return constraints;
    }

    /** All pairs of tuples, in the domains or not, that are in order at a level. */
    public static Relation at(int level, Instruction first, Instruction second) {
        Relation names = none(first, second);
        return Relation.of(
                names.inputs(), names.outputs(), List.of(), at(level, first, names.inputs(), second, names.outputs()));
    }

    /** The empty relation between the instances of two instructions. */
    public static Relation none(Instruction first, Instruction second) {
        List<String> inputs = first.domain().dimensions();
        return Relation.empty(
                inputs,
                second.domain().dimensions().stream()
                        .map(name -> inputs.contains(name) ? name + "'" : name)
                        .toList());
    }
}
