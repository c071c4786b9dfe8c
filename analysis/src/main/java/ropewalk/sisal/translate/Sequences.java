package ropewalk.sisal.translate;

import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Opcode;
import ropewalk.ir.Exprs;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalParser.ArrayBuildContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionsContext;
import ropewalk.sisal.syntax.SisalParser.StreamBuildContext;
import ropewalk.sisal.syntax.SisalParser.SubscriptContext;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Builds arrays and streams, and reads and replaces the elements of arrays. */
final class Sequences {
    private final Scope scope;
    private final Checker checker;
    private final Span span;

    Sequences(Scope scope, ExpressionContext whole) {
        this.scope = scope;
        this.checker = scope.checker();
        this.span = checker.span(whole);
    }

    Value array(ArrayBuildContext build) {
        Optional<Value> lower = Checker.attempt(() -> build.lower == null
                ? Constants.one(span)
                : scope.value(build.lower, INTEGER, "the lower bound of an array"));
        List<Value> elements = scope.values(build.expressions());
        Type type = sequenceType(build.NAME(), elements, Type.ArrayOf::new, "array");
        return build(type, lower.orElseThrow(Abandoned::new), elements);
    }

    Value stream(StreamBuildContext build) {
        List<Value> elements = scope.values(build.expressions());
        return build(sequenceType(build.NAME(), elements, Type.StreamOf::new, "stream"), Constants.one(span), elements);
    }

    private Type sequenceType(
            @Nullable TerminalNode typeName, List<Value> elements, UnaryOperator<Type> of, String word) {
        if (typeName == null) {
            if (elements.isEmpty()) {
                throw checker.refuse(
                        span, "an empty " + word + " needs the name of its type, as in " + word + " Items []");
            }
            return of.apply(elements.get(0).type());
        }
        Name name = checker.name(typeName);
        Type type = scope.declarations().types().named(name);
        if (!Types.isSequence(type) || !equivalent(type, of.apply(Exprs.elementType(type)))) {
            throw checker.refuse(
                    name.span(),
                    "after '" + word + "' comes the type of the whole " + word + ", but " + name + " is "
                            + checker.describe(type));
        }
        return type;
    }

    private Value build(Type type, Value lower, List<Value> elements) {
        List<Value> inputs = new ArrayList<>(List.of(lower));
        inputs.addAll(elementsOf(type, elements));
        return scope.graph().node(Opcode.A_BUILD, type, span, inputs);
    }

    private List<Value> elementsOf(Type sequence, List<Value> elements) {
        String role = "an element of " + checker.describe(sequence);
        elements.forEach(element -> checker.expect(element, Exprs.elementType(sequence), role));
        return elements;
    }

    Value subscript(SubscriptContext expression) {
        Optional<Value> base = Checker.attempt(() -> scope.value(expression.expression()));
        if (expression.values == null) {
            List<Value> indices = indices(expression.expressions(0));
            Value value = base.orElseThrow(Abandoned::new);
            for (Value index : indices) {
                value = element(value, index);
            }
            return value;
        }
        List<ParserRuleContext> written = new ArrayList<>(List.of(expression));
        written.addAll(expression.update());
        List<Update> updates = Checker.each(written, this::update);
        Value array = base.orElseThrow(Abandoned::new);
        for (Update update : updates) {
            array = checker.nested(span, update.indices().size(), replacement(array, update));
        }
        return array;
    }

    private record Update(List<Value> indices, List<Value> elements) {}

    private Update update(ParserRuleContext written) {
        Optional<List<Value>> indices =
                Checker.attempt(() -> indices(written.getRuleContext(ExpressionsContext.class, 0)));
        List<Value> elements = scope.values(written.getRuleContext(ExpressionsContext.class, 1));
        return new Update(indices.orElseThrow(Abandoned::new), elements);
    }

    private Supplier<Value> replacement(Value array, Update update) {
        return () -> replace(array, update.indices(), update.elements());
    }

    private Value replace(Value array, List<Value> indices, List<Value> elements) {
        Value index = indices.get(0);
        requireArray(array, index);
        List<Value> inputs = new ArrayList<>(List.of(array, index));
        inputs.addAll(
                indices.size() == 1
                        ? elementsOf(array.type(), elements)
                        : List.of(replace(element(array, index), indices.subList(1, indices.size()), elements)));
        return scope.graph().node(Opcode.A_REPLACE, array.type(), span, inputs);
    }

    private List<Value> indices(ExpressionsContext list) {
        return Checker.each(scope.values(list), index -> checker.expect(index, INTEGER, "a subscript"));
    }

    private Value element(Value array, Value index) {
        requireArray(array, index);
        return scope.graph().node(Opcode.A_ELEMENT, Exprs.elementType(array.type()), span, array, index);
    }

    private void requireArray(Value array, Value index) {
        if (!(array.type() instanceof Type.ArrayOf)) {
            String what = array.name() == null ? "this one is applied to " : "'" + array.name() + "' is ";
            throw checker.refuse(
                    index.span(), "only an array takes a subscript, but " + what + checker.describe(array.type()));
        }
    }
}
