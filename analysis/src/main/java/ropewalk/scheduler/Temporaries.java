package ropewalk.scheduler;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.affine.Scratch;
import ropewalk.dependence.Dependences;
import ropewalk.ir.Variable;
import ropewalk.regions.Expansion;
import ropewalk.regions.LiveRange;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.BudgetExceeded;

/** Picks the scalars and work arrays that are worth expanding: those that may free a loop and cannot outgrow the data. */
final class Temporaries {
    private Temporaries() {}

    /** A region that does the same, or the very same region if nothing is expanded. */
    static Scop expanded(Dependences dependences) {
        Scop scop = dependences.scop();
        try {
            Set<Variable> scratch = Scratch.of(scop);
            return Expansion.of(
                    dependences,
                    memory -> memory.rank() == 0
                            ? !scratch.contains(memory.declaration().variable())
                            : isWorkedOver(memory, scop.instructions(), 1),
                    range -> range.memory().rank() == 0
                                    || isWorkedOver(
                                            range.memory(),
                                            range.instructions(),
                                            range.loops().size())
                            ? indexing(scop, range)
                            : 0);
        } catch (BudgetExceeded tooHard) {
            return scop;
        }
    }

    /** Whether an array, even with a copy for each iteration of some loops, has far fewer elements than writes. */
    private static boolean isWorkedOver(Memory array, List<Instruction> instructions, int loops) {
        return instructions.stream()
                .filter(instruction -> instruction.depth() > loops + array.rank())
                .flatMap(instruction -> instruction.accesses().stream())
                .anyMatch(access ->
                        access.writes() && access.array() == array.declaration().variable());
    }

    /**
     * How many of its loops, from the innermost, run through arrays and give it no more dimensions than one of the
     * region's has. A loop over time is thus left out.
     */
    private static int indexing(Scop scop, LiveRange range) {
        int room = scop.memory().values().stream().mapToInt(Memory::rank).max().orElse(0)
                - range.memory().rank();
        List<ScopLoop> loops = range.loops();
        int count = 0;
        while (count < Math.min(room, loops.size()) && indexes(scop, loops.get(loops.size() - 1 - count))) {
            count++;
        }
        return count;
    }

    private static boolean indexes(Scop scop, ScopLoop loop) {
        return scop.instructionsIn(loop).stream()
                .flatMap(instruction -> instruction.accesses().stream())
                .flatMap(access -> access.subscripts().stream())
                .flatMap(Optional::stream)
                .anyMatch(subscript -> subscript.coefficient(loop.name()) != 0);
    }
}
