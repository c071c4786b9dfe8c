package ropewalk.scop;

import java.util.List;
import ropewalk.procedure.Step;
import ropewalk.sets.IntegerSet;
import ropewalk.source.Span;

/**
 * A statement of a region. It is one assignment, unless a guard on data or an irregular loop binds several steps into one.
 * The source runs instances in the lexicographic order of (position 0, counter 0, position 1, ...), with the counter of a
 * countdown negated.
 *
 * @param name S1, S2 and so on, unique in its region
 * @param loops outermost first
 * @param position its place among its siblings at each depth, so one more than it has loops
 * @param domain the values that the counters take, with a dimension for each loop
 * @param body what an instance does, once the loops' counters hold its values
 * @param accesses an instance is taken to make all its reads before any of its writes
 */
public record Instruction(
        String name,
        List<ScopLoop> loops,
        List<Integer> position,
        IntegerSet domain,
        List<Step> body,
        List<Access> accesses,
        Span span) {

    public int depth() {
        return loops.size();
    }

    public boolean isIn(ScopLoop loop) {
        return loop.depth() < depth() && loops.get(loop.depth()).equals(loop);
    }

    /** The same instances, doing something else. */
    public Instruction with(List<Step> otherBody) {
        return new Instruction(name, loops, position, domain, otherBody, accesses, span);
    }

    /** The number of loops that are around both. */
    public int sharedDepth(Instruction other) {
        int shared = 0;
        while (shared < Math.min(depth(), other.depth()) && loops.get(shared).equals(other.loops.get(shared))) {
            shared++;
        }
        return shared;
    }

    // By identity, since it is the key of many maps and a deep comparison is slow.
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
