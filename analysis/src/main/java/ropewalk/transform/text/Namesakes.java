package ropewalk.transform.text;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;

/**
 * Which variable a name of C means at each step of a body. Steps know nothing of a block that stands by itself, and the front
 * end's temporaries have plain names, so written steps may bring together variables that the source kept apart.
 */
final class Namesakes {
    /** The variables in scope, innermost first. */
    private record InScope(Variable variable, @Nullable InScope outer) {}

    private final Unit unit;
    private final List<Step> body;
    private final IdentityHashMap<Step, InScope> scopes = new IdentityHashMap<>();

    /** A static variable has no step that declares it, so it is taken to be in scope throughout. */
    Namesakes(Unit unit, Procedure procedure, List<Step> body) {
        this.unit = unit;
        this.body = body;
        List<Declaration> globals = unit.declarations().values().stream()
                .filter(declaration -> declaration.scope() == Declaration.Scope.GLOBAL)
                .toList();
        List<Variable> outermost = new ArrayList<>();
        globals.stream()
                .filter(global -> unit.ownerOf(global).isEmpty())
                .forEach(global -> outermost.add(global.variable()));
        outermost.addAll(procedure.parameters());
        globals.stream()
                .filter(global -> procedure.span().contains(global.span()))
                .forEach(own -> outermost.add(own.variable()));
        InScope scope = null;
        for (Variable variable : outermost) {
            scope = new InScope(variable, scope);
        }
        enter(body, scope);
    }

    private void enter(List<Step> block, @Nullable InScope outer) {
        InScope scope = outer;
        for (Step step : block) {
            InScope own = step instanceof Step.Count loop && loop.local() ? new InScope(loop.counter(), scope) : scope;
            if (own != null) {
                scopes.put(step, own);
            }
            Steps.blocks(step).forEach(inner -> enter(inner, own));
            if (step instanceof Step.Declare declare) {
                scope = new InScope(declare.variable(), scope);
            }
        }
    }

    /** The locals that some of the body's steps declare in the scope of a namesake, and that no other step mentions. */
    List<Variable> renamableIn(List<Step> steps) {
        return Steps.all(steps, Step.Declare.class)
                .filter(declare ->
                        namesakes(declare, declare.variable()).findAny().isPresent())
                .map(Step.Declare::variable)
                .filter(local -> mentions(steps, local) == mentions(body, local))
                .toList();
    }

    /** A variable that one of the steps mentions where its name means another. Those that get new names hide nothing. */
    Optional<Variable> hiddenIn(List<Step> steps, Predicate<Variable> renamed) {
        return Steps.all(steps)
                .flatMap(step -> unit.mentionedBy(step).stream()
                        .filter(variable -> !renamed.test(variable)
                                && unit.declarationOf(variable).scope() != Declaration.Scope.MACRO
                                && !namesakes(step, variable)
                                        .filter(renamed.negate())
                                        .findFirst()
                                        .orElse(variable)
                                        .equals(variable)))
                .findFirst();
    }

    private Stream<Variable> namesakes(Step step, Variable variable) {
        return Stream.iterate(scopes.get(step), Objects::nonNull, InScope::outer)
                .map(InScope::variable)
                .filter(other -> other.name().equals(variable.name()));
    }

    private long mentions(List<Step> steps, Variable variable) {
        return Steps.all(steps)
                .filter(step -> unit.mentionedBy(step).contains(variable))
                .count();
    }
}
