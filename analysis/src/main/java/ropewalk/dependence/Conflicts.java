package ropewalk.dependence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ropewalk.scop.Instruction;
import ropewalk.sets.Allowance;
import ropewalk.sets.Relation;

/** A region's memory-based dependences: the pairs of instances that touch one element, split by the loop that orders them. */
final class Conflicts {
    private record Pair(Site source, Site sink) {}

    private final Allowance exactly = new Allowance(Allowance.STAGE);
    private final Allowance roughly = new Allowance(Allowance.STAGE / 2);
    private final Map<Pair, List<Dependence>> known = new HashMap<>();
    private boolean rough;

    /** Where the subscripts are too hard, all pairs are taken to conflict. Throws BudgetExceeded if even that is too hard. */
    List<Dependence> between(Site source, Site sink) {
        if (SourceOrder.lastLevel(source.instruction(), sink.instruction()) < 0) {
            return List.of();
        }
        return known.computeIfAbsent(
                new Pair(source, sink),
                pair -> exactly.payOr(
                        () -> byLevel(source, sink, source.access().elements().andThen(sink.instances()), true),
                        () -> roughly.pay(() -> everyPair(source, sink))));
    }

    boolean isRough() {
        return rough;
    }

    private List<Dependence> everyPair(Site source, Site sink) {
        rough = true;
        Relation all = SourceOrder.none(source.instruction(), sink.instruction())
                .complement()
                .intersectDomain(source.instruction().domain())
                .intersectRange(sink.instruction().domain());
        return byLevel(source, sink, all, false);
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
