package ropewalk.scop;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Unit;

/** Tells which values a procedure, or its caller, may still read after one of its steps. */
public final class Afterwards {
    private final Surroundings around;

    public Afterwards(Unit unit, Procedure procedure) {
        around = new Surroundings(unit, procedure, new Uses(unit));
    }

    public boolean reads(Variable variable, Step step) {
        return around.outlasts(variable, List.of(step));
    }

    /** The variables that an iteration may read before it has assigned them. */
    public Set<Variable> readFirstBy(Step.Count loop) {
        Step start = new Step.Label(".start", loop.span());
        List<Step> iteration =
                Stream.concat(Stream.of(start), loop.body().stream()).toList();
        return new Liveness(around.procedure().with(iteration), around.uses()).after(start);
    }
}
