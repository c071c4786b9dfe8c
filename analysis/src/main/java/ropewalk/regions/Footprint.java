package ropewalk.regions;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import ropewalk.dependence.Dependences;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.Allowance;
import ropewalk.sets.Relation;

/**
 * The elements of one array that a part of a region touches. Each relation leads from the counters that are fixed during
 * that part to elements, so for a whole region or an outermost loop its range says it all.
 *
 * @param use USE: may be read
 * @param mod MOD: may be written
 * @param kill KILL: are sure to be written
 * @param exposed EUSE: may be read before the part writes them
 */
public record Footprint(Variable array, Relation use, Relation mod, Relation kill, Relation exposed) {
    /** For each array and scalar of one iteration of a loop. */
    public static List<Footprint> ofIteration(Dependences dependences, ScopLoop loop) {
        return all(
                dependences.scop().instructionsIn(loop),
                loop.depth() + 1,
                read -> dependences.liveIntoIteration(read, loop));
    }

    /** For each array and scalar of all iterations of a loop together. */
    public static List<Footprint> ofLoop(Dependences dependences, ScopLoop loop) {
        return all(dependences.scop().instructionsIn(loop), loop.depth(), read -> dependences.liveIntoLoop(read, loop));
    }

    public static List<Footprint> ofRegion(Dependences dependences) {
        return all(dependences.scop().instructions(), 0, dependences::liveIn);
    }

    /** Leaves out an array whose sets are too costly to find. */
    private static List<Footprint> all(List<Instruction> part, int fixed, Function<Access, Relation> exposed) {
        Allowance allowance = new Allowance(Allowance.STAGE / 2);
        return part.stream()
                .flatMap(instruction -> instruction.accesses().stream())
                .map(Access::array)
                .distinct()
                .flatMap(array -> allowance.payOr(() -> Stream.of(of(array, part, fixed, exposed)), Stream::empty))
                .toList();
    }

    private static Footprint of(Variable array, List<Instruction> part, int fixed, Function<Access, Relation> exposed) {
        List<Access> accesses = Iterations.accesses(part, array);
        return new Footprint(
                array,
                Iterations.elements(accesses, fixed, access -> !access.writes(), Access::elements)
                        .coalesce(),
                Iterations.elements(accesses, fixed, Access::writes, Access::elements)
                        .coalesce(),
                Iterations.elements(accesses, fixed, Iterations::kills, Access::elements)
                        .coalesce(),
                Iterations.elements(accesses, fixed, access -> !access.writes(), exposed)
                        .coalesce());
    }
}
