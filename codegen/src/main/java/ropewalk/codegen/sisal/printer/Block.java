package ropewalk.codegen.sisal.printer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The definitions that some statements become, and the name or literal that stands for each variable after them. */
final class Block {
    private record Definition(String comment, String names, String value) {}

    private final SisalFile file;
    private final Names names;
    private final Span function;
    private final Map<Variable, String> current;
    private final Map<Variable, String> promised = new HashMap<>();
    private final List<Definition> definitions = new ArrayList<>();
    private final StringBuilder comment = new StringBuilder();

    Block(SisalFile file, Span function) {
        this(file, new Names(), function, Map.of());
    }

    private Block(SisalFile file, Names names, Span function, Map<Variable, String> outer) {
        this.file = file;
        this.names = names;
        this.function = function;
        this.current = new HashMap<>(outer);
    }

    /** A block that sees what this one has defined so far. */
    Block inner() {
        return new Block(file, names, function, current);
    }

    Names names() {
        return names;
    }

    TypeNames types() {
        return file.types();
    }

    Expressions expressions() {
        return new Expressions(
                file, variable -> Objects.requireNonNull(current.get(variable), variable.name()), function);
    }

    /** Gives a variable's next value a name. */
    String name(Variable variable) {
        String name = Optional.ofNullable(promised.remove(variable)).orElseGet(() -> names.fresh(variable.name()));
        current.put(variable, name);
        return name;
    }

    /** Says which name, already taken, a variable is to get. */
    void promise(Variable variable, String name) {
        promised.putIfAbsent(variable, name);
    }

    void alias(Variable variable, String text) {
        current.put(variable, text);
    }

    void define(List<Variable> variables, String value) {
        if (!variables.isEmpty()) {
            define(variables.stream().map(this::name).collect(Collectors.joining(", ")), value);
        }
    }

    void define(String defined, String value) {
        definitions.add(new Definition(comment.toString(), defined, value));
        comment.setLength(0);
    }

    void add(List<Statement> statements) {
        statements.forEach(this::add);
    }

    private void add(Statement statement) {
        if (statement instanceof Statement.Let let) {
            bind(let.target(), let.value());
        } else if (statement instanceof Statement.Assign assign) {
            bind(assign.target(), assign.value());
        } else if (statement instanceof Statement.Call call) {
            define(call.results(), file.callee(call) + "(" + expressions().of(call.arguments()) + ")");
        } else if (statement instanceof Statement.Perform perform) {
            bind(new Variable("checked", Type.Scalar.BOOLEAN), perform.effect());
        } else if (statement instanceof Statement.If choice) {
            choose(choice);
        } else if (statement instanceof Statement.Forall loop) {
            Foralls.define(loop, this);
        } else if (statement instanceof Statement.While loop) {
            new InitialLoop(loop, this).define();
        } else if (statement instanceof Statement.Comment remark) {
            comment.append(Text.comment(remark.text()));
        } else if (!(statement instanceof Statement.Declare)) {
            throw SisalFile.cannotExpress(function, "a right or tree reduction in a 'for initial'");
        }
    }

    private void bind(Variable variable, Expr value) {
        if (value instanceof Variable || (value instanceof Expr.Constant && value.type() instanceof Type.Scalar)) {
            alias(variable, expressions().of(value));
        } else {
            define(List.of(variable), expressions().of(value));
        }
    }

    private void choose(Statement.If choice) {
        List<Variable> results = changedBy(choice);
        define(
                results,
                Text.choice(
                        expressions().of(choice.condition()),
                        names.within(() -> inner().giving(choice.then(), results)),
                        names.within(() -> inner().giving(choice.otherwise(), results))));
    }

    /** The variables from outside a statement that it assigns. */
    static List<Variable> changedBy(Statement statement) {
        Set<Variable> changed = Trees.assigned(List.of(statement));
        changed.removeAll(Trees.bound(List.of(statement)));
        return List.copyOf(changed);
    }

    /** One expression for some statements and the values that follow them. */
    String giving(List<Statement> statements, List<? extends Expr> results) {
        add(statements);
        String values = expressions().of(results);
        if (!definitions.isEmpty()) {
            Definition last = definitions.get(definitions.size() - 1);
            if (last.names().equals(values)) {
                values = last.comment()
                        + definitions.remove(definitions.size() - 1).value();
            }
        }
        return definitions.isEmpty() ? values : Text.let(text(), values);
    }

    /** The definitions, or nothing if there are none. */
    String text() {
        return definitions.stream()
                .map(one -> one.comment() + Text.after(one.names() + " :=", one.value()))
                .collect(Collectors.joining(";\n"));
    }
}
