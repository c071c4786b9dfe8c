package ropewalk.procedure;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/** What each procedure of a file may do to its caller, itself or through those that it calls. */
public final class Effects {

    private final Unit unit;
    private final Map<String, Set<Variable>> written = new HashMap<>();

    public Effects(Unit unit) {
        this.unit = unit;
        unit.procedures().forEach(procedure -> written.put(procedure.name(), new LinkedHashSet<>()));
        boolean grew = true;
        while (grew) {
            grew = false;
            for (Procedure procedure : unit.procedures()) {
                grew |= writtenBy(procedure).addAll(targetsIn(procedure.body()));
            }
        }
    }

    /** A procedure, then all of the file's that it calls, directly or not. */
    public List<Procedure> reachedFrom(Procedure start) {
        Map<String, Procedure> reached = new LinkedHashMap<>();
        reach(start, reached);
        return List.copyOf(reached.values());
    }

    private void reach(Procedure procedure, Map<String, Procedure> reached) {
        if (reached.putIfAbsent(procedure.name(), procedure) == null) {
            Steps.all(procedure.body())
                    .flatMap(Steps::calls)
                    .flatMap(call -> unit.procedure(call.procedure()).stream())
                    .forEach(callee -> reach(callee, reached));
        }
    }

    /** Every step that a call may run. */
    public Stream<Step> stepsOf(Procedure procedure) {
        return reachedFrom(procedure).stream().flatMap(each -> Steps.all(each.body()));
    }

    public boolean prints(Procedure procedure) {
        return stepsOf(procedure).anyMatch(Step.Print.class::isInstance);
    }

    public boolean writes(Procedure procedure, Variable variable) {
        return writtenBy(procedure).contains(variable);
    }

    /** The globals that a call may read or write, if only for the bounds of an array, in the order of the source. */
    public List<Declaration> globalsOf(Procedure procedure) {
        Set<Variable> mentioned = new LinkedHashSet<>();
        stepsOf(procedure)
                .filter(step -> !(step instanceof Step.Opaque))
                .forEach(step -> mentioned.addAll(unit.mentionedBy(step)));
        reachedFrom(procedure).stream()
                .flatMap(each -> each.parameters().stream())
                .flatMap(parameter -> unit.declarationOf(parameter).bounds().stream())
                .forEach(bound -> mentioned.addAll(Trees.free(bound)));
        return unit.declarations().values().stream()
                .filter(declaration -> declaration.scope() == Declaration.Scope.GLOBAL)
                .filter(declaration -> mentioned.contains(declaration.variable()))
                .toList();
    }

    private Set<Variable> writtenBy(Procedure procedure) {
        return written.getOrDefault(procedure.name(), Set.of());
    }

    /** The variables that some steps may write, in whole or in part, with the globals that their callees write. */
    public Set<Variable> targetsIn(List<Step> steps) {
        Set<Variable> targets = new LinkedHashSet<>();
        Steps.all(steps).forEach(step -> {
            if (step instanceof Step.Assign assign) {
                Cells.rootOf(assign.target()).ifPresent(targets::add);
            } else if (step instanceof Step.Count loop) {
                targets.add(loop.counter());
            } else if (step instanceof Step.Opaque opaque) {
                targets.addAll(opaque.mentions());
            }
            Steps.calls(step).forEach(call -> addTargets(call, targets));
        });
        return targets;
    }

    private void addTargets(Step.Call call, Set<Variable> targets) {
        Optional<Procedure> callee = unit.procedure(call.procedure());
        for (int k = 0; k < call.arguments().size(); k++) {
            if (callee.isEmpty() || changesArgument(callee.get(), k)) {
                Cells.rootOf(call.arguments().get(k)).ifPresent(targets::add);
            }
        }
        callee.stream()
                .flatMap(procedure -> writtenBy(procedure).stream())
                .filter(variable -> unit.declarationOf(variable).scope() == Declaration.Scope.GLOBAL)
                .forEach(targets::add);
    }

    public boolean changesArgument(Procedure callee, int position) {
        if (position >= callee.parameters().size()) {
            return false;
        }
        Variable parameter = callee.parameters().get(position);
        return unit.declarationOf(parameter).scope() == Declaration.Scope.REFERENCE && writes(callee, parameter);
    }
}
