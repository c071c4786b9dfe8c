package ropewalk.scop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;

/** Which variables steps may read and write, through the procedures that they call as well. */
final class Uses {
    /** What a call may do to its callee's reference parameters and to globals, unless there is an obstacle. */
    record Summary(Set<Variable> reads, Set<Variable> writes, Optional<String> obstacle) {
        static Summary unknown(String cause) {
            return new Summary(Set.of(), Set.of(), Optional.of(cause));
        }
    }

    /** Is told of each variable or cell that a call reaches, and of the callee's name for it. */
    interface Reach {
        void accept(Expr place, Variable name, boolean writes);
    }

    private final Unit unit;
    private final Map<String, Summary> summaries = new HashMap<>();

    Uses(Unit unit) {
        this.unit = unit;
    }

    /** The first thing in the steps whose effects are unknown or visible outside, as a noun phrase. */
    Optional<String> obstacle(List<Step> steps) {
        return Steps.all(steps).flatMap(step -> ownObstacle(step).stream()).findFirst();
    }

    private Optional<String> ownObstacle(Step step) {
        if (step instanceof Step.Opaque opaque) {
            return Optional.of(opaque.cause());
        } else if (step instanceof Step.Print) {
            return Optional.of("output");
        } else if (step instanceof Step.Stop) {
            return Optional.of("a statement that stops the program");
        }
        return Steps.calls(step)
                .flatMap(call -> summary(call.procedure()).obstacle().stream())
                .findFirst();
    }

    /** With the counters of loops, and the locals that are declared. */
    Set<Variable> writes(List<Step> steps) {
        Set<Variable> written = new LinkedHashSet<>();
        Steps.all(steps).forEach(step -> {
            if (step instanceof Step.Assign assign) {
                written.add(Cells.variableOf(assign.target()));
            } else if (step instanceof Step.Count loop) {
                written.add(loop.counter());
            } else if (step instanceof Step.Declare declare) {
                written.add(declare.variable());
            } else if (step instanceof Step.Opaque opaque) {
                written.addAll(opaque.mentions());
            }
            written.addAll(reachedByCalls(step, true));
        });
        return written;
    }

    /** Without the reads of a counter inside its own loop. */
    Set<Variable> reads(List<Step> steps) {
        Set<Variable> read = new LinkedHashSet<>();
        for (Step step : steps) {
            read.addAll(ownReads(step));
            for (List<Step> block : Steps.blocks(step)) {
                Set<Variable> inner = reads(block);
                if (step instanceof Step.Count loop) {
                    inner.remove(loop.counter());
                }
                read.addAll(inner);
            }
        }
        return read;
    }

    /** What a step reads, apart from the steps inside it. */
    Set<Variable> ownReads(Step step) {
        Set<Variable> read = reachedByCalls(step, false);
        List<Expr> held = new ArrayList<>(Steps.expressions(step));
        if (step instanceof Step.Assign) {
            held.addAll(Cells.subscriptsOf(held.remove(0)));
        } else if (step instanceof Step.Opaque opaque) {
            read.addAll(opaque.mentions());
        } else if (step instanceof Step.Declare declare) {
            held.addAll(unit.declarationOf(declare.variable()).bounds());
        }
        held.forEach(expression -> read.addAll(Trees.free(expression)));
        return read;
    }

    Set<Variable> reachedByCalls(Step step, boolean written) {
        Set<Variable> reached = new LinkedHashSet<>();
        for (Step.Call call : Steps.calls(step).toList()) {
            reach(call, (place, name, writes) -> {
                if (writes == written) {
                    reached.add(Cells.variableOf(place));
                }
            });
        }
        return reached;
    }

    void reach(Step.Call call, Reach visitor) {
        Summary summary = summary(call.procedure());
        List<Variable> parameters = parameters(call);
        for (boolean writes : new boolean[] {false, true}) {
            for (Variable variable : writes ? summary.writes() : summary.reads()) {
                int place = parameters.indexOf(variable);
                if (place < 0) {
                    visitor.accept(variable, variable, writes);
                } else if (Cells.isPlace(call.arguments().get(place))) {
                    visitor.accept(call.arguments().get(place), variable, writes);
                }
            }
        }
    }

    /** Whether the callee is given the place itself, and not its value. */
    boolean shares(Step.Call call, int argument) {
        List<Variable> parameters = parameters(call);
        return Cells.isPlace(call.arguments().get(argument))
                && argument < parameters.size()
                && unit.declarationOf(parameters.get(argument)).scope() == Declaration.Scope.REFERENCE;
    }

    private List<Variable> parameters(Step.Call call) {
        return unit.procedure(call.procedure()).map(Procedure::parameters).orElse(List.of());
    }

    private Summary summary(String name) {
        Summary known = summaries.get(name);
        if (known != null) {
            return known;
        }
        summaries.put(name, Summary.unknown("a recursive call of " + name));
        Summary summary = unit.procedure(name)
                .map(this::summarise)
                .orElseGet(() -> Summary.unknown("a call of " + name + ", which this file does not define"));
        summaries.put(name, summary);
        return summary;
    }

    private Summary summarise(Procedure callee) {
        Optional<String> obstacle = obstacle(callee.body());
        if (obstacle.isPresent()) {
            return Summary.unknown("a call of " + callee.name() + ", which holds " + obstacle.get());
        }
        Set<Variable> read = reads(callee.body());
        // A leading dimension may be named nowhere but in a declaration.
        callee.parameters().stream()
                .flatMap(parameter -> unit.declarationOf(parameter).bounds().stream())
                .forEach(bound -> read.addAll(Trees.free(bound)));
        return new Summary(visible(read), visible(writes(callee.body())), obstacle);
    }

    private Set<Variable> visible(Set<Variable> variables) {
        variables.removeIf(variable -> unit.declarationOf(variable).scope() != Declaration.Scope.GLOBAL
                && unit.declarationOf(variable).scope() != Declaration.Scope.REFERENCE);
        return variables;
    }
}
