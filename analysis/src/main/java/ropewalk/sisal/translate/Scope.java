package ropewalk.sisal.translate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import ropewalk.sisal.draft.GraphDraft;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionsContext;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** A place in a function: the value names that it sees, and the graph in which its expressions are computed. */
final class Scope {
    /** What a use of a name gives. It may add to a graph on demand, or refuse the use. */
    interface Meaning {
        Value of(Name use);
    }

    private static final String OLD = "old ";

    private final Checker checker;
    private final FunctionScope declarations;
    private final GraphDraft graph;
    private final @Nullable Scope outer;
    private final Map<String, Meaning> meanings = new HashMap<>();

    Scope(Checker checker, FunctionScope declarations, GraphDraft graph) {
        this(checker, declarations, graph, null);
    }

    private Scope(Checker checker, FunctionScope declarations, GraphDraft graph, @Nullable Scope outer) {
        this.checker = checker;
        this.declarations = declarations;
        this.graph = graph;
        this.outer = outer;
    }

    Scope inner(GraphDraft innerGraph) {
        return new Scope(checker, declarations, innerGraph, this);
    }

    Checker checker() {
        return checker;
    }

    FunctionScope declarations() {
        return declarations;
    }

    GraphDraft graph() {
        return graph;
    }

    void bind(Name name, Meaning meaning) {
        meanings.put(name.key(), meaning);
    }

    void bindOld(Name name, Meaning meaning) {
        meanings.put(OLD + name.key(), meaning);
    }

    Value define(Name name, Value value) {
        Value named = value.named(name.text());
        bind(name, use -> named);
        return named;
    }

    /** A meaning that refuses every use, with a message about the name as it is used. */
    Meaning refusal(Function<Name, String> message) {
        return use -> {
            throw checker.refuse(use.span(), message.apply(use));
        };
    }

    /** Binds a name whose definition is faulty, so that its uses add no errors. */
    void bindFaulty(Name name) {
        bind(name, use -> {
            throw new Abandoned();
        });
    }

    Value lookUp(Name name) {
        return find(name.key())
                .orElseGet(() -> refusal(this::undefined))
                .of(name)
                .at(name.span());
    }

    Value lookUpOld(Name name, Span span) {
        Meaning old = find(OLD + name.key())
                .orElseThrow(() -> checker.refuse(
                        span,
                        "'old' needs a name that an enclosing 'for initial' loop carries, and " + name
                                + " is not one"));
        return old.of(new Name(name.text(), name.key(), span)).at(span);
    }

    boolean sees(Name name) {
        return find(name.key()).isPresent();
    }

    private Optional<Meaning> find(String key) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Meaning meaning = scope.meanings.get(key);
            if (meaning != null) {
                return Optional.of(meaning);
            }
        }
        return Optional.empty();
    }

    private String undefined(Name name) {
        if (declarations.isParameterOfEnclosingFunction(name)) {
            return "an inner function cannot see " + name + " of the function around it; pass it as an argument";
        }
        return declarations.definition(name).isPresent()
                ? name + " is a function; call it with its arguments in parentheses"
                : "the name " + name + " is not defined";
    }

    List<Value> values(ExpressionContext expression) {
        return checker.nested(checker.span(expression), 1, () -> expression.accept(new Expressions(this)));
    }

    /** The values of a list, with those of each expression spliced in. A list that is left out has none. */
    List<Value> values(@Nullable ExpressionsContext list) {
        List<Value> values = new ArrayList<>();
        if (list != null) {
            Checker.each(list.expression(), this::values).forEach(values::addAll);
        }
        return values;
    }

    Value value(ExpressionContext expression) {
        List<Value> values = values(expression);
        if (values.size() != 1) {
            throw checker.refuse(checker.span(expression), "one value is needed here, but this gives " + values.size());
        }
        return values.get(0);
    }

    Value value(ExpressionContext expression, Type type, String role) {
        return checker.expect(value(expression), type, role);
    }
}
