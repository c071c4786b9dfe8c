package ropewalk.regions;

import java.util.List;
import java.util.Optional;
import ropewalk.procedure.Step;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;

/**
 * Finds the element that a scalar ends up in, as with {@code w = a[i]; for (k...) w -= ...; a[i] = w / d}. If nothing
 * else touches that element meanwhile, it can hold the scalar all along.
 */
final class Folding {
    private Folding() {}

    /** The write of that element. */
    static Optional<Access> home(Scop scop, LiveRange range) {
        Instruction first = range.instructions().get(0);
        Instruction last = range.instructions().get(range.instructions().size() - 1);
        int depth = range.loops().size();
        if (range.memory().rank() > 0 || first.equals(last) || !isPlain(last, depth)) {
            return Optional.empty();
        }
        List<Access> writes = last.accesses().stream().filter(Access::writes).toList();
        Access store = writes.get(0);
        if (writes.size() > 1
                || !store.certain()
                || store.subscripts().isEmpty()
                || !store.subscripts().stream().allMatch(Optional::isPresent)
                || scop.memoryOf(store.array()).declaration().storage()
                        != range.memory().declaration().storage()
                || !Iterations.of(range.instructions(), depth).isSubsetOf(last.domain())) {
            return Optional.empty();
        }
        for (Instruction instruction : range.within(scop)) {
            boolean readsFirst = instruction.equals(first) && isPlain(first, depth);
            for (Access access : Iterations.accesses(List.of(instruction), store.array())) {
                boolean harmless = access.writes() ? instruction.equals(last) : readsFirst;
                if (!harmless
                        && !Iterations.outer(access.elements(), depth)
                                .intersect(store.elements())
                                .isEmpty()) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(store);
    }

    private static boolean isPlain(Instruction instruction, int depth) {
        return instruction.depth() == depth
                && instruction.body().size() == 1
                && instruction.body().get(0) instanceof Step.Assign;
    }
}
