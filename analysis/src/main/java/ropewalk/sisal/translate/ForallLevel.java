package ropewalk.sisal.translate;

import static java.util.Objects.requireNonNull;
import static ropewalk.types.Type.Scalar.INTEGER;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Opcode;
import ropewalk.ir.Exprs;
import ropewalk.sisal.draft.CompoundDraft;
import ropewalk.sisal.draft.GraphDraft;
import ropewalk.sisal.draft.Origin;
import ropewalk.sisal.draft.Value;
import ropewalk.source.Span;

/** One Forall node: a whole loop, or one level of a {@code cross}. */
final class ForallLevel {
    private final GraphDraft outside;
    private final Span span;
    private final CompoundDraft node;
    private final GraphDraft generator;
    private final GraphDraft body;
    private final GraphDraft returns;
    /** The index of each loop value, by where the body has it from. */
    private final Map<Origin, Integer> indices = new HashMap<>();
    /** Where the first generator starts, which is where each array of the loop does. */
    private @Nullable Value lowerBound;

    ForallLevel(GraphDraft outside, Span span) {
        this.outside = outside;
        this.span = span;
        this.node = new CompoundDraft(CompoundKind.FORALL, span);
        this.generator = node.addSubgraph();
        this.body = node.addSubgraph();
        this.returns = node.addSubgraph();
    }

    GraphDraft body() {
        return body;
    }

    Value range(Name index, List<Value> bounds, Span at) {
        if (lowerBound == null) {
            lowerBound = bounds.get(0);
        }
        return generated(
                generator.node(Opcode.RANGE_GENERATE, INTEGER, at, bounds).named(index.text()));
    }

    /** Gives the element and its index. */
    List<Value> scatter(Value sequence, @Nullable String elementName, @Nullable String indexName, Span at) {
        if (lowerBound == null) {
            lowerBound = outside.node(Opcode.A_LIM_L, INTEGER, at, sequence);
        }
        int label = generator.add(Opcode.A_SCATTER, at, List.of(sequence));
        return List.of(
                generated(generator
                        .output(label, 1, Exprs.elementType(sequence.type()), at)
                        .named(elementName)),
                generated(generator.output(label, 2, INTEGER, at).named(indexName)));
    }

    private Value generated(Value value) {
        int index = indices.size() + 1;
        generator.writeLoopValue(index, value.multiple());
        Value inBody = body.loopValue(index, value);
        indices.put(inBody.origin(), index);
        return inBody;
    }

    /** The values that a value of the body takes, as the returns graph reads them. */
    private Value multiple(Value value) {
        // Two literals may be spelt alike, as errors are, and differ in type.
        Origin origin = value.origin() instanceof Origin.Literal
                ? new Origin.LoopValue(body, indices.size() + 1)
                : value.origin();
        Integer index = indices.get(origin);
        if (index == null) {
            index = indices.size() + 1;
            indices.put(origin, index);
            body.writeLoopValue(index, value);
        }
        return returns.loopValue(index, value).multiple();
    }

    /** Adds the node to its graph, with a result for each clause. */
    List<Value> close(List<ResultClause> clauses, List<ResultClause.Sample> samples) {
        List<Value> collected = IntStream.range(0, clauses.size())
                .mapToObj(i -> clauses.get(i).collect(samples.get(i).map(this::multiple), returns, outside))
                .toList();
        collected.forEach(returns::addResult);
        List<Value> results = new ArrayList<>(outside.outputs(outside.add(node), Types.of(collected), span));
        for (int i = 0; i < clauses.size(); i++) {
            if (clauses.get(i).buildsArray()) {
                Value array = results.get(i);
                results.set(i, outside.node(Opcode.A_SET_L, array.type(), span, array, requireNonNull(lowerBound)));
            }
        }
        return results;
    }
}
