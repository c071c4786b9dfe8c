package ropewalk.transform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;

/** Substitutes for variables, among them new locals for steps that move into another scope. */
final class Renaming {
    private final Unit unit;
    private final Map<Variable, Expr> values = new HashMap<>();
    private final List<Declaration> added = new ArrayList<>();

    Renaming(Unit unit) {
        this.unit = unit;
    }

    void put(Variable variable, Expr value) {
        values.put(variable, value);
    }

    /** A new local like a variable, which takes its place. */
    Variable rename(Variable variable) {
        Declaration old = unit.declarationOf(variable);
        Variable local = new Variable(variable.name(), variable.type());
        List<Declaration.Dimension> dimensions = old.dimensions().stream()
                .map(dimension -> new Declaration.Dimension(
                        of(dimension.low()), dimension.extent() == null ? null : of(dimension.extent())))
                .toList();
        added.add(new Declaration(
                local,
                old.storage(),
                dimensions,
                old.order(),
                Declaration.Scope.LOCAL,
                old.sharing(),
                List.of(),
                old.span()));
        values.put(variable, local);
        return local;
    }

    /** A new scalar. */
    Variable add(String name, Storage storage) {
        Variable local = new Variable(name, storage.type());
        added.add(Declaration.local(local, storage, Span.NONE));
        return local;
    }

    /** Renames those that pass a test, of the variables that steps declare. */
    void renameLocals(List<Step> steps, Predicate<Variable> test) {
        Steps.all(steps)
                .flatMap(step -> step instanceof Step.Declare declare
                        ? Stream.of(declare.variable())
                        : step instanceof Step.Count loop && loop.local() ? Stream.of(loop.counter()) : Stream.empty())
                .filter(local -> !values.containsKey(local) && test.test(local))
                .forEach(this::rename);
    }

    Expr of(Expr expression) {
        return Substitutes.in(expression, values);
    }

    List<Step> of(List<Step> steps) {
        return Substitutes.in(steps, values);
    }

    List<Declaration> added() {
        return added;
    }
}
