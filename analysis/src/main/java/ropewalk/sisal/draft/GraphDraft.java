package ropewalk.sisal.draft;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Graph;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** A graph to which nodes are added in an order in which they can run. */
public final class GraphDraft {
    private final @Nullable CompoundDraft owner;
    private final List<NodeDraft> nodes = new ArrayList<>();
    private final BitSet usedLabels = new BitSet();
    private final SortedMap<Integer, Value> results = new TreeMap<>();
    private final SortedMap<Integer, Value> loopOutputs = new TreeMap<>();

    GraphDraft(@Nullable CompoundDraft owner) {
        this.owner = owner;
    }

    public static GraphDraft ofFunction() {
        return new GraphDraft(null);
    }

    /** Adds a node with one result, and inputs on ports 1, 2 and so on. */
    public Value node(Opcode opcode, Type type, Span span, Value... inputs) {
        return node(opcode, type, span, Arrays.asList(inputs));
    }

    public Value node(Opcode opcode, Type type, Span span, List<Value> inputs) {
        return output(add(opcode, span, inputs), 1, type, span);
    }

    /** Adds a node and gives its label. */
    public int add(Opcode opcode, Span span, List<Value> inputs) {
        Map<Integer, Value> ports = new TreeMap<>();
        inputs.forEach(input -> ports.put(ports.size() + 1, input));
        return add(opcode, span, ports);
    }

    public int add(Opcode opcode, Span span, Map<Integer, Value> inputs) {
        nodes.add(new NodeDraft.Simple(opcode, new TreeMap<>(inputs), span));
        return nodes.size();
    }

    /** Adds a compound node. Its subgraphs may still grow, using only values that exist by now. */
    public int add(CompoundDraft compound) {
        nodes.add(compound);
        return nodes.size();
    }

    public Value output(int label, int port, Type type, Span span) {
        return new Value(new Origin.Port(this, label, port), type, null, span);
    }

    public List<Value> outputs(int label, List<Type> types, Span span) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> output(label, i + 1, types.get(i), span))
                .toList();
    }

    public Value input(int port, Type type, Span span) {
        return output(Operand.Edge.BOUNDARY, port, type, span);
    }

    /** Reads a loop value, giving it the type and name of {@code like}. */
    public Value loopValue(int index, Value like) {
        return like.from(new Origin.LoopValue(this, index));
    }

    public void writeLoopValue(int index, Value value) {
        loopOutputs.put(index, value);
    }

    /** Adds a result and gives its port. */
    public int addResult(Value value) {
        results.put(results.size() + 1, value);
        return results.size();
    }

    /**
     * Completes a function's graph. Nodes that feed no output are dropped: in SISAL a failure that nothing uses is
     * harmless, and a graph that kept them would fault.
     */
    public Graph finish() {
        markUsed();
        importOutsideValues();
        return freeze(0);
    }

    /** Makes {@link #finish} keep every call, with the nodes around it, and tells whether there is one. */
    public boolean keepCalls() {
        boolean any = false;
        for (int label = 1; label <= nodes.size(); label++) {
            NodeDraft node = nodes.get(label - 1);
            boolean calls = node instanceof NodeDraft.Simple simple && simple.opcode() == Opcode.CALL;
            for (GraphDraft subgraph : node.subgraphs()) {
                calls |= subgraph.keepCalls();
            }
            if (calls) {
                usedLabels.set(label);
                any = true;
            }
        }
        return any;
    }

    private void markUsed() {
        results.values().forEach(GraphDraft::markSource);
        loopOutputs.values().forEach(GraphDraft::markSource);
        for (int label = usedLabels.length() - 1; label > 0; label = usedLabels.previousSetBit(label - 1)) {
            NodeDraft node = nodes.get(label - 1);
            node.inputs().values().forEach(GraphDraft::markSource);
            node.subgraphs().forEach(GraphDraft::markUsed);
        }
    }

    private static void markSource(Value value) {
        if (value.origin() instanceof Origin.Port port) {
            port.graph().usedLabels.set(port.node());
        }
    }

    private void importOutsideValues() {
        for (int label = usedLabels.nextSetBit(1); label > 0; label = usedLabels.nextSetBit(label + 1)) {
            NodeDraft node = nodes.get(label - 1);
            node.subgraphs().forEach(GraphDraft::importOutsideValues);
            node.inputs().replaceAll((port, value) -> local(value));
        }
        results.replaceAll((port, value) -> local(value));
        loopOutputs.replaceAll((index, value) -> local(value));
    }

    private Value local(Value value) {
        boolean outside = (value.origin() instanceof Origin.Port port && !equals(port.graph()))
                || (value.origin() instanceof Origin.LoopValue loop && !equals(loop.graph()));
        return outside
                ? value.from(new Origin.Port(
                        this, Operand.Edge.BOUNDARY, requireNonNull(owner).portFor(value)))
                : value;
    }

    Graph freeze(int inputCount) {
        List<Node> finished = new ArrayList<>();
        for (int label = usedLabels.nextSetBit(1); label > 0; label = usedLabels.nextSetBit(label + 1)) {
            NodeDraft node = nodes.get(label - 1);
            finished.add(node.finish(label, operands(node.inputs(), inputCount)));
        }
        SortedMap<Integer, Value> outputs = new TreeMap<>(results);
        loopOutputs.forEach((index, value) -> outputs.put(inputCount + index, value));
        return new Graph(List.copyOf(finished), operands(outputs, inputCount));
    }

    private static SortedMap<Integer, Operand> operands(Map<Integer, Value> values, int inputCount) {
        SortedMap<Integer, Operand> operands = new TreeMap<>();
        values.forEach((port, value) -> operands.put(port, operand(value, inputCount)));
        return Collections.unmodifiableSortedMap(operands);
    }

    private static Operand operand(Value value, int inputCount) {
        if (value.origin() instanceof Origin.Port port) {
            return new Operand.Edge(port.node(), port.port(), value.type(), value.name());
        }
        if (value.origin() instanceof Origin.LoopValue loop) {
            return new Operand.Edge(Operand.Edge.BOUNDARY, inputCount + loop.index(), value.type(), value.name());
        }
        return new Operand.Literal(((Origin.Literal) value.origin()).text(), value.type(), value.name());
    }
}
