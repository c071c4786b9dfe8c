package ropewalk.dependence;

import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.Relation;

/**
 * Pairs of distinct instances that touch one element, at least one of them writing it.
 *
 * @param level how many shared counters are equal in every pair: the loop at that depth carries the dependence, or none
 *     does if it is the number of shared loops
 * @param pairs from the earlier instance to the later; never empty
 * @param exact whether every pair is real, and not merely possible
 */
public record Dependence(
        Kind kind,
        Instruction source,
        Access from,
        Instruction sink,
        Access to,
        int level,
        Relation pairs,
        boolean exact) {

    public enum Kind {
        /** A write, then a read. */
        FLOW,
        /** A read, then a write. */
        ANTI,
        OUTPUT
    }

    public boolean isCarried() {
        return level < source.sharedDepth(sink);
    }

    public boolean isCarriedBy(ScopLoop loop) {
        return level == loop.depth() && source.isIn(loop) && sink.isIn(loop);
    }
}
