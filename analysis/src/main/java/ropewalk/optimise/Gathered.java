package ropewalk.optimise;

import java.util.Optional;
import ropewalk.if1.Opcode;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Use;

/** An array whose element i is the value that iteration i of a forall gave. */
record Gathered(Loop forall, Range range, Use low, Use element) {
    static Optional<Gathered> of(Use array) {
        Operation renumbering = array.source(Opcode.A_SET_L);
        Operation gather = (renumbering == null ? array : renumbering.input(0)).source(Opcode.A_GATHER);
        Loop loop = gather == null ? null : gather.loop();
        if (gather == null || loop == null || !loop.isForall() || !gather.takesEveryIteration()) {
            return Optional.empty();
        }
        Use low = renumbering == null ? gather.input(0) : renumbering.input(1);
        Range range = Range.of(loop);
        return range.startsAt(low) ? Optional.of(new Gathered(loop, range, low, gather.value())) : Optional.empty();
    }
}
