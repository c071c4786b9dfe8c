package ropewalk.scop;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;

/** The variables whose values may still be read after each step of a procedure, by backward iteration to a fixed point. */
final class Liveness {
    private final Uses uses;
    private final IdentityHashMap<Step, Set<Variable>> after = new IdentityHashMap<>();
    private final IdentityHashMap<Step, Set<Variable>> atHead = new IdentityHashMap<>();
    private final Map<String, Set<Variable>> atLabel = new HashMap<>();
    private boolean grew = true;

    Liveness(Procedure procedure, Uses uses) {
        this.uses = uses;
        while (grew) {
            grew = false;
            before(procedure.body(), Set.of());
        }
    }

    Set<Variable> after(Step step) {
        return Objects.requireNonNull(after.get(step));
    }

    private Set<Variable> before(List<Step> block, Set<Variable> atEnd) {
        Set<Variable> live = atEnd;
        for (int place = block.size() - 1; place >= 0; place--) {
            after.computeIfAbsent(block.get(place), step -> new HashSet<>()).addAll(live);
            live = before(block.get(place), live);
        }
        return live;
    }

    private Set<Variable> before(Step step, Set<Variable> later) {
        Set<Variable> live = new HashSet<>(later);
        if (step instanceof Step.Assign assign && assign.target() instanceof Variable scalar) {
            live.remove(scalar);
        } else if (step instanceof Step.Declare declare) {
            live.remove(declare.variable());
        } else if (step instanceof Step.Return || step instanceof Step.Stop) {
            live.clear();
        } else if (step instanceof Step.Goto jump) {
            live = new HashSet<>(atLabel.getOrDefault(jump.label(), Set.of()));
        } else if (step instanceof Step.Label label) {
            grew |= atLabel.computeIfAbsent(label.name(), name -> new HashSet<>())
                    .addAll(live);
        } else if (step instanceof Step.Count || step instanceof Step.While) {
            live = beforeLoop(step, later);
        } else if (!Steps.blocks(step).isEmpty()) {
            live.clear();
            for (List<Step> block : Steps.blocks(step)) {
                live.addAll(before(block, later));
            }
        }
        live.addAll(uses.ownReads(step));
        return live;
    }

    private Set<Variable> beforeLoop(Step loop, Set<Variable> later) {
        Set<Variable> head = atHead.computeIfAbsent(loop, step -> new HashSet<>());
        head.addAll(later);
        if (loop instanceof Step.While) {
            head.addAll(uses.ownReads(loop));
        }
        grew |= head.addAll(before(Steps.blocks(loop).get(0), Set.copyOf(head)));
        Set<Variable> live = new HashSet<>(head);
        if (loop instanceof Step.Count count) {
            live.remove(count.counter());
        }
        return live;
    }
}
