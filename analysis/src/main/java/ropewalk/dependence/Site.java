package ropewalk.dependence;

import org.jspecify.annotations.Nullable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.sets.Relation;

/** An access in its instruction, equal only to itself. */
final class Site {
    private final Instruction instruction;
    private final Access access;
    private @Nullable Relation instances;

    Site(Instruction instruction, Access access) {
        this.instruction = instruction;
        this.access = access;
    }

    Instruction instruction() {
        return instruction;
    }

    Access access() {
        return access;
    }

    /** From each element to the instances that may touch it. */
    Relation instances() {
        if (instances == null) {
            instances = access.elements().inverse();
        }
        return instances;
    }

    /** The pairs take the names of the counters, with primes on the sink's where they clash. */
    Dependence to(Site sink, int level, Relation pairs, boolean exact) {
        Dependence.Kind kind = !access.writes()
                ? Dependence.Kind.ANTI
                : sink.access.writes() ? Dependence.Kind.OUTPUT : Dependence.Kind.FLOW;
        Relation named = SourceOrder.none(instruction, sink.instruction).union(pairs);
        return new Dependence(
                kind,
                instruction,
                access,
                sink.instruction,
                sink.access,
                level,
                named,
                exact && access.certain() && sink.access.certain());
    }
}
