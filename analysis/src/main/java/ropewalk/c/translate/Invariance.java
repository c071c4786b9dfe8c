package ropewalk.c.translate;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;

/** What steps may change, as far as the bounds of a loop need to know. */
final class Invariance {
    private final Symbols symbols;
    private final IdentityHashMap<Step, Set<Variable>> opaqueTargets = new IdentityHashMap<>();

    /** The functions that change only their own variables. */
    private final Set<String> quiet = new HashSet<>();

    /** The quiet functions that also read nothing else. */
    private final Set<String> pure = new HashSet<>();

    Invariance(Symbols symbols) {
        this.symbols = symbols;
    }

    boolean isQuiet(Expr expression) {
        return invoked(expression).allMatch(quiet::contains);
    }

    /** Records the variables that an opaque step assigns by name. */
    void assigns(Step.Opaque step, Set<Variable> targets) {
        opaqueTargets.put(step, targets);
    }

    void summarise(Procedure procedure) {
        List<Step> all = Steps.all(procedure.body()).toList();
        if (all.stream()
                .noneMatch(step -> isUnknown(step)
                        || (step instanceof Step.Assign assign && isShared(assign.target()))
                        || (step instanceof Step.Count loop && isShared(loop.counter())))) {
            quiet.add(procedure.name());
            if (all.stream()
                    .allMatch(step -> called(step).allMatch(pure::contains)
                            && Steps.expressions(step).stream()
                                    .flatMap(held -> Trees.free(held).stream())
                                    .noneMatch(this::isShared))) {
                pure.add(procedure.name());
            }
        }
    }

    /** Whether an expression has no effect, and has the same value after any of the steps as before. */
    boolean isInvariant(Expr expression, List<Step> steps) {
        Set<Variable> read = Trees.free(expression);
        return invoked(expression).allMatch(pure::contains)
                && Steps.all(steps).noneMatch(step -> read.stream().anyMatch(variable -> changes(step, variable)));
    }

    /** Whether writing one variable can change another. C lets a pointer reach only its own type, unless it is to char. */
    boolean overlap(Variable written, Variable read) {
        Symbol one = symbols.of(written);
        Symbol other = symbols.of(read);
        return written.equals(read) || leadsTo(one, other) || leadsTo(other, one);
    }

    private boolean changes(Step step, Variable variable) {
        if (isUnknown(step) && isExposed(symbols.of(variable))) {
            return true;
        } else if (step instanceof Step.Assign assign) {
            return overlap(Cells.variableOf(assign.target()), variable);
        } else if (step instanceof Step.Count loop) {
            return overlap(loop.counter(), variable);
        }
        return opaqueTargets.getOrDefault(step, Set.of()).contains(variable);
    }

    private static boolean leadsTo(Symbol pointer, Symbol other) {

        return pointer.mayOverlap()
                && (other.type.isPointer() ? other.mayOverlap() : isExposed(other))
                && pointer.element().storage().reaches(other.element().storage());
    }

    /** An array counts even if its address has not been taken yet, as a later statement may take it. */
    private static boolean isExposed(Symbol symbol) {
        return symbol.isReachable() || symbol.type instanceof CType.Indexed;
    }

    private boolean isUnknown(Step step) {
        return step instanceof Step.Opaque || !called(step).allMatch(quiet::contains);
    }

    private boolean isShared(Expr place) {
        return symbols.of(Cells.variableOf(place)).isReachable();
    }

    private static Stream<String> called(Step step) {
        return Steps.calls(step).map(Step.Call::procedure);
    }

    private static Stream<String> invoked(Expr expression) {
        return Steps.calls(expression).map(Step.Call::procedure);
    }
}
