package ropewalk.plan;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.nest.Site;
import ropewalk.nest.Symbols;
import ropewalk.sets.Affine;
import ropewalk.transfer.Transfer;

/** Moves transfers out of the loops that change neither their array nor their set. */
final class Hoisting {
    private final Symbols symbols;
    private final IdentityHashMap<Statement, Set<Variable>> changedBy = new IdentityHashMap<>();

    Hoisting(Symbols symbols) {
        this.symbols = symbols;
    }

    /** How many of the loops directly around the site the transfer can leave. */
    int levels(Transfer transfer, Site site) {
        return levels(
                site,
                changed -> !changed.contains(transfer.array())
                        && transfer.inputs().noneMatch(form -> symbols.dependsOn(form, changed::contains)));
    }

    /**
     * A sequential loop that walks through an array would wait for a message in every iteration. Instead it fetches,
     * before it starts, what any value of its counters could read.
     */
    Transfer forWholeLoop(Transfer transfer, Site site) {
        int levels = levels(site, changed -> !changed.contains(transfer.array()));
        if (levels == 0) {
            return transfer;
        }
        Set<Variable> changed = changedBy(site.around().get(site.around().size() - levels));
        return transfer.withNeeds(
                transfer.needs().overAll(name -> symbols.dependsOn(Affine.variable(name), changed::contains)));
    }

    private int levels(Site site, Predicate<Set<Variable>> unaffected) {
        List<Statement> around = site.around();
        int levels = 0;
        while (levels < around.size()
                && around.get(around.size() - 1 - levels) instanceof Statement.While loop
                && unaffected.test(changedBy(loop))) {
            levels++;
        }
        return levels;
    }

    private Set<Variable> changedBy(Statement loop) {
        return changedBy.computeIfAbsent(loop, Trees::varyingIn);
    }
}
