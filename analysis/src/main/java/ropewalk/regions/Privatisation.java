package ropewalk.regions;

import java.util.List;
import java.util.Optional;
import ropewalk.dependence.Dependences;
import ropewalk.dependence.PrivateCopy;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Steps;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** Decides whether each iteration of a loop may have a copy of its own of a scalar or an array. */
public final class Privatisation {
    private Privatisation() {}

    /**
     * It may if no iteration's EUSE meets the loop's MOD. If the values are needed afterwards, the last iteration's KILL
     * must also be all of that MOD. An array must have known extents.
     */
    public static Optional<PrivateCopy> of(Dependences dependences, ScopLoop loop, Variable variable) {
        List<Instruction> inside = dependences.scop().instructionsIn(loop);
        List<Access> accesses = Iterations.accesses(inside, variable);
        Declaration declaration = dependences.scop().memoryOf(variable).declaration();
        if (Steps.declared(loop.source().body()).contains(variable)) {
            return Optional.of(new PrivateCopy(variable, false, false));
        } else if (accesses.isEmpty()
                || Iterations.isReachedByName(declaration, inside)
                || declaration.order() == Declaration.Order.ROW_POINTERS
                || declaration.dimensions().stream().anyMatch(dimension -> dimension.extent() == null)) {
            return Optional.empty();
        }
        int outer = loop.depth();
        Relation exposed = Iterations.elements(
                accesses, outer, access -> !access.writes(), read -> dependences.liveIntoIteration(read, loop));
        Relation mod = Iterations.elements(accesses, outer, Access::writes, Access::elements);
        if (!exposed.intersect(mod).isEmpty()) {
            return Optional.empty();
        } else if (!isNeededAfter(dependences, loop, variable)) {
            return Optional.of(new PrivateCopy(variable, !exposed.isEmpty(), false));
        }
        IntegerSet all = loop.iterations();
        IntegerSet last = all.subtract(
                Iterations.later(inside.get(0), loop).intersectRange(all).domain());
        Relation kill = Iterations.elements(accesses, outer + 1, Iterations::kills, Access::elements);
        if (!mod.isSubsetOf(Iterations.outer(kill.intersectDomain(last), outer))) {
            return Optional.empty();
        }
        return Optional.of(new PrivateCopy(variable, declaration.isArray() || !last.isSubsetOf(kill.domain()), true));
    }

    private static boolean isNeededAfter(Dependences dependences, ScopLoop loop, Variable variable) {
        Scop scop = dependences.scop();
        return Iterations.accesses(scop.instructions(), variable).stream()
                        .filter(access -> !access.writes())
                        .flatMap(read -> dependences.sourcesOf(read).stream())
                        .anyMatch(flow ->
                                flow.source().isIn(loop) && (!flow.sink().isIn(loop) || flow.level() < loop.depth()))
                || (scop.memoryOf(variable).life() == Memory.Life.OUTLASTS
                        && Iterations.accesses(scop.instructionsIn(loop), variable).stream()
                                .anyMatch(access -> access.writes()
                                        && !dependences.liveOut(access).isEmpty()));
    }
}
