package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/** Turns parameters into dimensions and back, so that what holds inside a loop can treat its counter as fixed. */
public final class Parameters {
    private Parameters() {}

    /** Relates each point to the values of the named parameters for which the set holds it. */
    public static Relation asOutputs(IntegerSet set, List<String> names) {
        List<String> others = new ArrayList<>(set.parameters());
        others.removeAll(names);
        Space target = new Space(others, Lists.concat(set.dimensions(), names));
        return Relation.of(set.regroup(target), set.dimensions().size());
    }

    /** The inputs that are related to the values of new parameters, one for each output. */
    public static IntegerSet fromOutputs(Relation relation, List<String> names) {
        Space.requireSameLength(relation.outputs(), names);
        Space named = new Space(relation.parameters(), Lists.concat(relation.inputs(), names));
        return new IntegerSet(named, relation.pairs().pieces())
                .regroup(new Space(Lists.concat(relation.parameters(), names), relation.inputs()));
    }
}
