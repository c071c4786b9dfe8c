package ropewalk.sisal.translate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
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

    private record Refusal(Checker checker, Function<Name, String> message) implements Meaning {
        @Override
        public Value of(Name use) {
            throw checker.refuse(use.span(), message.apply(use));
        }
    }

    private record Binding(Name definition, Meaning meaning) {}

    private static final String OLD = "old ";

    private final Checker checker;
    private final FunctionScope declarations;
    private final GraphDraft graph;
    private final @Nullable Scope outer;
    private final Map<String, Binding> bindings = new LinkedHashMap<>();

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
        checker.log().define(Symbol.Kind.VALUE, name, null);
        bindings.put(name.key(), new Binding(name, meaning));
    }

    void bindOld(Name name, Meaning meaning) {
        bindings.put(OLD + name.key(), new Binding(name, meaning));
    }

    Value define(Name name, Value value) {
        Value named = value.named(name.text());
        checker.log().define(Symbol.Kind.VALUE, name, value.type());
        bind(name, use -> named);
        return named;
    }

    /** A meaning that refuses every use, with a message about the name as it is used. */
    Meaning refusal(Function<Name, String> message) {
        return new Refusal(checker, message);
    }

    /** Binds a name whose definition is faulty, so that its uses add no errors. */
    void bindFaulty(Name name) {
        bind(name, use -> {
            throw new Abandoned();
        });
    }

    Value lookUp(Name name) {
        offerTo(name);
        return meaningOf(name, name.key())
                .orElseGet(() -> refusal(this::undefined))
                .of(name)
                .at(name.span());
    }

    Value lookUpOld(Name name, Span span) {
        offerTo(name);
        Meaning old = meaningOf(name, OLD + name.key())
                .orElseThrow(() -> checker.refuse(
                        span,
                        "'old' needs a name that an enclosing 'for initial' loop carries, and " + name
                                + " is not one"));
        return old.of(new Name(name.text(), name.key(), span)).at(span);
    }

    boolean sees(Name name) {
        return find(name.key()).isPresent();
    }

    /** If an editor asks about this name, tells it all that an expression could start with here. */
    void offerTo(Name name) {
        if (!checker.log().isAsked(name)) {
            return;
        }
        Map<String, Binding> visible = new LinkedHashMap<>();
        for (Scope scope = this; scope != null; scope = scope.outer) {
            scope.bindings.forEach(visible::putIfAbsent);
        }
        visible.forEach((key, binding) -> {
            if (!(binding.meaning() instanceof Refusal)) {
                checker.log().offer(binding.definition(), key.startsWith(OLD));
            }
        });
        declarations.offerFunctions();
        checker.log().noteExpression();
    }

    private Optional<Meaning> meaningOf(Name use, String key) {
        Optional<Binding> binding = find(key);
        binding.ifPresent(found -> checker.log().use(use, found.definition()));
        return binding.map(Binding::meaning);
    }

    private Optional<Binding> find(String key) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Binding binding = scope.bindings.get(key);
            if (binding != null) {
                return Optional.of(binding);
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
