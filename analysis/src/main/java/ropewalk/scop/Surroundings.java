package ropewalk.scop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;

/** What the rest of a procedure means for a run of its steps. */
final class Surroundings {
    private final Unit unit;
    private final Procedure procedure;
    private final Uses uses;
    private @Nullable Liveness liveness;
    private @Nullable Set<Variable> changed;

    Surroundings(Unit unit, Procedure procedure, Uses uses) {
        this.unit = unit;
        this.procedure = procedure;
        this.uses = uses;
    }

    Unit unit() {
        return unit;
    }

    Procedure procedure() {
        return procedure;
    }

    Uses uses() {
        return uses;
    }

    /** Whether something after the steps may read the value that they leave in a variable. */
    boolean outlasts(Variable variable, List<Step> steps) {
        if (liveness == null) {
            liveness = new Liveness(procedure, uses);
        }
        return !isOwn(variable) || liveness.after(steps.get(steps.size() - 1)).contains(variable);
    }

    /** Whether a scalar may change while the procedure runs. */
    boolean mayChange(Variable scalar) {
        if (changed == null) {
            changed = uses.writes(procedure.body());
        }
        return changed.contains(scalar) || unit.declarationOf(scalar).scope() == Declaration.Scope.GLOBAL;
    }

    private boolean isOwn(Variable variable) {
        Declaration declaration = unit.declarationOf(variable);
        return declaration.sharing() == Declaration.Sharing.NONE
                && (declaration.scope() == Declaration.Scope.LOCAL
                        || declaration.scope() == Declaration.Scope.PARAMETER);
    }

    /** The scalars that were given a constant just before a step, and still hold it. */
    Map<Variable, Expr> constantsBefore(Step first) {
        Map<Variable, Expr> constants = new HashMap<>();
        for (Step step : stepsBefore(first, procedure.body()).orElse(List.of())) {
            if (Steps.all(List.of(step)).anyMatch(inner -> inner instanceof Step.Label)
                    || uses.obstacle(List.of(step)).isPresent()) {
                constants.clear();
            }
            constants.keySet().removeAll(uses.writes(List.of(step)));
            if (step instanceof Step.Assign assign
                    && assign.target() instanceof Variable scalar
                    && Exprs.valueOf(assign.value()).isPresent()
                    && isOwn(scalar)
                    && !unit.declarationOf(scalar).storage().narrows()) {
                constants.put(scalar, assign.value());
            }
        }
        return constants;
    }

    private static Optional<List<Step>> stepsBefore(Step first, List<Step> block) {
        for (int place = 0; place < block.size(); place++) {
            Step step = block.get(place);
            if (step.equals(first)
                    || (step instanceof Step.Marked marked && marked.body().indexOf(first) == 0)) {
                // One macro can expand to equal steps, and then it is not known which is meant.
                return Optional.of(block.lastIndexOf(step) == place ? block.subList(0, place) : List.of());
            }
        }
        List<List<Step>> found = block.stream()
                .flatMap(step -> Steps.blocks(step).stream())
                .flatMap(inner -> stepsBefore(first, inner).stream())
                .toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(found.size() == 1 ? found.get(0) : List.of());
    }

    /** Why the steps cannot be a region, as a clause. */
    Optional<String> obstacle(List<Step> steps) {
        return uses.obstacle(steps)
                .map(cause -> "it holds " + cause)
                .or(() -> Steps.all(steps).anyMatch(Step.Return.class::isInstance)
                        ? Optional.of("it can return before its end")
                        : Optional.empty())
                .or(() -> Jumps.obstacle(steps, procedure))
                .or(() -> immovableLocal(steps));
    }

    /** Why a loop by itself is no region, as a clause. */
    String cause(Step loop) {
        return obstacle(List.of(loop))
                .orElseGet(() -> loop instanceof Step.Count count
                        ? Irregularity.of(this, count)
                        : "the number of its iterations is not known when it starts");
    }

    /** A region's locals are declared once, ahead of it, and end with it. */
    private Optional<String> immovableLocal(List<Step> steps) {
        Set<Variable> written = uses.writes(steps);
        for (Variable local : Steps.declared(steps)) {
            if (unit.declarationOf(local).bounds().stream()
                    .anyMatch(extent -> Trees.reads(extent, written) || !Exprs.isHarmless(extent))) {
                return Optional.of("the size of " + local.name() + " may change while it runs");
            } else if (mentions(procedure.body(), local) > mentions(steps, local)) {
                return Optional.of(local.name() + " is declared in it and used after it");
            }
        }
        return Optional.empty();
    }

    private long mentions(List<Step> steps, Variable variable) {
        return Steps.all(steps)
                .filter(step -> unit.mentionedBy(step).contains(variable))
                .count();
    }
}
