package ropewalk.optimise;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.if1.Opcode;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Task;
import ropewalk.optimise.flow.Use;
import ropewalk.optimise.flow.Wire;

/** A perfect nest: foralls, outermost first, each of which only hands on the results of the next, as a cross does. */
record Nest(List<Loop> levels) {
    static Nest of(Loop outermost) {
        List<Loop> levels = new ArrayList<>();
        for (Optional<Loop> level = Optional.of(outermost); level.isPresent(); level = next(level.get())) {
            levels.add(level.get());
        }
        return new Nest(levels);
    }

    Loop root() {
        return levels.get(0);
    }

    /** Whether a task only sets the lower bound of an array that the forall gathered. */
    static boolean renumbers(Task task, Loop forall) {
        return task instanceof Operation operation
                && operation.opcode() == Opcode.A_SET_L
                && forall.results().contains(operation.input(0).wire());
    }

    private static Optional<Loop> next(Loop outer) {
        List<Task> loops = outer.body().tasks().stream().filter(Nest::holdsLoop).toList();
        if (loops.size() != 1 || !(loops.get(0) instanceof Loop inner) || !inner.isForall()) {
            return Optional.empty();
        }
        Set<Wire> made = new HashSet<>(inner.results());
        for (Task task : outer.body().tasks()) {
            if (renumbers(task, inner) && !made.contains(task.uses().get(1).wire())) {
                made.addAll(task.results());
            } else if (!task.equals(inner) && task.imports().keySet().stream().anyMatch(made::contains)) {
                return Optional.empty();
            }
        }
        return outer.clauses().stream().allMatch(clause -> handsOn(clause, inner))
                ? Optional.of(inner)
                : Optional.empty();
    }

    private static boolean holdsLoop(Task task) {
        return task instanceof Loop
                || task.regions().stream()
                        .anyMatch(region -> region.tasks().stream().anyMatch(Nest::holdsLoop));
    }

    private static boolean handsOn(Operation clause, Loop inner) {
        Operation renumbering = clause.value().source(Opcode.A_SET_L);
        Use value = renumbering == null ? clause.value() : renumbering.input(0);
        Operation source = value.source(clause.opcode());
        return clause.takesEveryIteration()
                && source != null
                && inner.equals(source.loop())
                && (!clause.opcode().reduces() || clause.callee().equalsIgnoreCase(source.callee()));
    }
}
