package ropewalk.optimise;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.if1.Opcode;
import ropewalk.optimise.flow.Choice;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Region;
import ropewalk.optimise.flow.Task;
import ropewalk.optimise.flow.Use;
import ropewalk.optimise.flow.Wire;

/**
 * Removes what neither a result nor a possible fault needs. A loop that is kept only for a fault in its body collects
 * nothing, and an unused AReplace becomes the AElement that checks its subscript.
 */
final class DeadCode {
    /** What a wire needs in order to have its value. */
    private record Origin(Task task, List<Use> inputs) {}

    private final Faults faults;
    private final Map<Wire, Origin> origins = new HashMap<>();
    private final Map<Task, Task> parents = new HashMap<>();
    private final Set<Task> kept = new HashSet<>();
    private final Set<Wire> live = new HashSet<>();
    private final Deque<Use> wanted = new ArrayDeque<>();

    private DeadCode(Faults faults) {
        this.faults = faults;
    }

    static void run(Region body, Faults faults) {
        DeadCode pass = new DeadCode(faults);
        body.visit(pass::survey);
        pass.wanted.addAll(body.outputs());
        pass.mark();
        body.innermostFirst(pass::sweep);
    }

    private void survey(Task task) {
        task.regions().forEach(region -> region.tasks().forEach(inner -> parents.put(inner, task)));
        if (task instanceof Choice choice) {
            for (int i = 0; i < choice.results().size(); i++) {
                int index = i;
                List<Use> alternatives = choice.regions().stream()
                        .map(arm -> arm.outputs().get(index))
                        .toList();
                origins.put(choice.results().get(i), new Origin(choice, alternatives));
            }
        } else if (task instanceof Loop loop) {
            loop.carried()
                    .forEach(value ->
                            origins.put(value.wire(), new Origin(loop, List.of(value.initial(), value.next()))));
            for (Operation clause : loop.clauses()) {
                parents.put(clause, loop);
                survey(clause);
            }
        } else {
            task.results().forEach(result -> origins.put(result, new Origin(task, task.uses())));
        }
        if (faults.possibleIn(task)) {
            keep(task);
        }
    }

    /** Keeps a task, those around it, and what decides whether they run or fault. */
    private void keep(Task task) {
        if (!kept.add(task)) {
            return;
        }
        if (task instanceof Choice choice) {
            wanted.add(choice.subject());
        } else if (task instanceof Loop loop) {
            loop.generators().forEach(generator -> wanted.addAll(generator.uses()));
            wanted.addAll(loop.test().outputs());
        } else {
            wanted.addAll(replacesOne(task) ? task.uses().subList(0, 2) : task.uses());
        }
        Task parent = parents.get(task);
        if (parent != null) {
            keep(parent);
        }
    }

    private static boolean replacesOne(Task task) {
        return task instanceof Operation operation
                && operation.opcode() == Opcode.A_REPLACE
                && operation.uses().size() == 3;
    }

    private void mark() {
        while (!wanted.isEmpty()) {
            Wire wire = wanted.remove().wire();
            Origin origin = origins.get(wire);
            if (origin != null && live.add(wire)) {
                keep(origin.task());
                wanted.addAll(origin.inputs());
            }
        }
    }

    private void sweep(Region region) {
        for (Task task : region.takeTasks()) {
            if (kept.contains(task)) {
                region.tasks().add(trimmed(task));
            }
        }
    }

    private Task trimmed(Task task) {
        if (task instanceof Loop loop) {
            loop.clauses().retainAll(kept);
            loop.carried().removeIf(value -> !live.contains(value.wire()));
        } else if (task instanceof Choice choice) {
            for (int i = choice.results().size() - 1; i >= 0; i--) {
                if (!live.contains(choice.results().get(i))) {
                    choice.results().remove(i);
                    for (Region arm : choice.regions()) {
                        arm.outputs().remove(i);
                    }
                }
            }
        } else if (replacesOne(task) && !live.contains(task.results().get(0))) {
            return Operation.of(
                    Opcode.A_ELEMENT,
                    task.span(),
                    task.uses().get(0),
                    task.uses().get(1));
        }
        return task;
    }
}
