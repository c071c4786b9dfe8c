package ropewalk.codegen.sisal.printer;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Prints a while loop as a {@code for initial}, which carries the variables that the loop assigns. */
final class InitialLoop {
    private final Statement.While loop;
    private final Block outer;
    private final List<Variable> carried;

    InitialLoop(Statement.While loop, Block outer) {
        this.loop = loop.head().isEmpty() || loop.body().isEmpty() ? loop : testingLast(loop);
        this.outer = outer;
        this.carried = Block.changedBy(loop);
    }

    /** SISAL has no place for definitions before a test, so the body follows them under an if. */
    private static Statement.While testingLast(Statement.While loop) {
        Variable again = new Variable("again", Type.Scalar.BOOLEAN);
        List<Statement> pass = new ArrayList<>(loop.head());
        pass.add(new Statement.Let(again, loop.condition()));
        pass.add(new Statement.If(again, loop.body(), List.of()));
        return new Statement.While(pass, again, List.of(), loop.span());
    }

    void define() {
        outer.define(carried, outer.names().within(this::text));
    }

    private String text() {
        if (carried.isEmpty()) {
            return "";
        }
        Block initial = outer.inner();
        Map<Variable, String> names = new LinkedHashMap<>();
        for (Variable variable : carried) {
            initial.define(List.of(variable), outer.expressions().of(variable));
            names.put(variable, initial.expressions().of(variable));
        }
        boolean testFirst = loop.head().isEmpty();
        Block body = initial.inner();
        pass(testFirst ? loop.body() : loop.head(), names, body);
        String test = "while " + (testFirst ? initial : body).expressions().of(loop.condition());
        String repeated = "repeat\n" + Text.indented(body.text());
        return "for initial\n" + Text.indented(initial.text()) + "\n"
                + (testFirst ? test + " " + repeated : repeated + "\n" + test) + "\n"
                + Foralls.returns(
                        names.values().stream().map(name -> "value of " + name).toList());
    }

    private static void pass(List<Statement> statements, Map<Variable, String> names, Block body) {
        Set<Variable> readByInnerLoops = Trees.mentioned(Trees.statements(statements)
                .filter(Statement.While.class::isInstance)
                .toList());
        names.forEach((variable, name) -> {
            if (readByInnerLoops.contains(variable)) {
                // Within another for initial, 'old' would mean that loop's last iteration.
                String copy = body.names().fresh("old_" + name);
                body.define(copy, "old " + name);
                body.alias(variable, copy);
            } else {
                body.alias(variable, "old " + name);
            }
            lastValue(variable, statements).ifPresent(value -> body.promise(value, name));
        });
        body.add(statements);
        names.forEach((variable, name) -> {
            String value = body.expressions().of(variable);
            if (!value.equals(name)) {
                body.define(name, value);
            }
        });
    }

    /** The variable, defined once, whose value a carried one ends the pass with. It can have the carried one's name. */
    private static Optional<Variable> lastValue(Variable variable, List<Statement> statements) {
        return statements.stream()
                .filter(statement -> Trees.assigned(List.of(statement)).contains(variable))
                .reduce((earlier, later) -> later)
                .filter(Statement.Assign.class::isInstance)
                .map(last -> ((Statement.Assign) last).value())
                .filter(Variable.class::isInstance)
                .map(Variable.class::cast)
                .filter(value -> !Trees.assigned(statements).contains(value));
    }
}
