package ropewalk.sets;

import java.util.List;

/** Code that visits the points of a set. Its expressions use the set's parameters and the enclosing loops' variables. */
public sealed interface LoopTree {
    /** Runs from the greatest lower bound to the least upper bound, both included. */
    record Loop(String variable, List<Bound> lower, List<Bound> upper, long step, LoopTree body) implements LoopTree {
        public Loop {
            lower = List.copyOf(lower);
            upper = List.copyOf(upper);
        }
    }

    /** Runs its body if all the conditions hold. */
    record Guard(List<Constraint> conditions, LoopTree body) implements LoopTree {
        public Guard {
            conditions = List.copyOf(conditions);
        }
    }

    /** Runs its parts in order. With no parts, it is the code for an empty set. */
    record Sequence(List<LoopTree> parts) implements LoopTree {
        public Sequence {
            parts = List.copyOf(parts);
        }
    }

    /** One point of the set. */
    record Visit(List<Affine> point) implements LoopTree {
        public Visit {
            point = List.copyOf(point);
        }
    }
}
