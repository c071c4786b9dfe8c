package ropewalk.dependence;

import java.util.ArrayList;
import java.util.List;
import ropewalk.scop.Instruction;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Relation;

/** Memory-based dependences: the pairs of instances that touch one element, split by the loop that orders them. */
final class Conflicts {
    private Conflicts() {}

    static List<Dependence> between(Site source, Site sink) {
        if (SourceOrder.lastLevel(source.instruction(), sink.instruction()) < 0) {
            return List.of();
        }
        try {
            return byLevel(source, sink, source.access().elements().andThen(sink.instances()), true);
        } catch (BudgetExceeded tooHard) {
            Relation all = SourceOrder.none(source.instruction(), sink.instruction())
                    .complement()
                    .intersectDomain(source.instruction().domain())
                    .intersectRange(sink.instruction().domain());
            return byLevel(source, sink, all, false);
        }
    }

    private static List<Dependence> byLevel(Site source, Site sink, Relation sharing, boolean exact) {
        Instruction first = source.instruction();
        Instruction second = sink.instruction();
        List<Dependence> found = new ArrayList<>();
        for (int level = 0; level <= SourceOrder.lastLevel(first, second); level++) {
            Relation pairs =
                    sharing.intersect(SourceOrder.at(level, first, sharing.inputs(), second, sharing.outputs()));
            if (!pairs.isEmpty()) {
                found.add(source.to(sink, level, exact ? pairs.coalesce() : pairs, exact));
            }
        }
        return found;
    }
}
