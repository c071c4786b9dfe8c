package ropewalk.if1.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;
import ropewalk.if1.Graph;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.if1.Operand.Edge;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type.Scalar;

/** The nodes and edges of one graph as a file lists them, in any order. */
final class GraphDraft {
    private record Wire(int node, int port, Operand operand, Span span) {
        int source() {
            return operand instanceof Edge edge ? edge.node() : Edge.BOUNDARY;
        }
    }

    /** The nodes, still without their inputs. */
    private final Map<Integer, Node> nodes = new TreeMap<>();

    private final List<Wire> wires = new ArrayList<>();

    void add(Node node) {
        if (node.label() == Edge.BOUNDARY) {
            throw new CompileError(node.span(), "label 0 belongs to the graph's boundary");
        }
        if (nodes.put(node.label(), node) != null) {
            throw new CompileError(node.span(), "the graph already has a node " + node.label());
        }
    }

    void connect(int node, int port, Operand operand, Span span) {
        wires.add(new Wire(node, port, operand, span));
    }

    /** Makes the graph, and notes in {@code places} the line of each operand. */
    Graph finish(Map<Operand, Span> places) {
        for (Wire wire : wires) {
            for (int label : List.of(wire.source(), wire.node())) {
                if (label != Edge.BOUNDARY && !nodes.containsKey(label)) {
                    throw new CompileError(wire.span(), "the graph has no node " + label);
                }
            }
        }
        List<Integer> order = runningOrder();
        // The file's labels are dealt out again in running order, which changes nothing if they rise already.
        Map<Integer, Integer> labels = new HashMap<>();
        nodes.keySet().forEach(label -> labels.put(order.get(labels.size()), label));
        Map<Integer, NavigableMap<Integer, Operand>> inputs = new HashMap<>();
        for (Wire wire : wires) {
            Operand operand = wire.operand() instanceof Edge edge
                    ? new Edge(
                            labels.getOrDefault(edge.node(), Edge.BOUNDARY),
                            edge.port(),
                            isIntegerPower(edge) ? Scalar.INTEGER : edge.type(),
                            edge.name())
                    : wire.operand();
            places.put(operand, wire.span());
            if (inputs.computeIfAbsent(wire.node(), unused -> new TreeMap<>()).put(wire.port(), operand) != null) {
                throw new CompileError(
                        wire.span(), "port " + wire.port() + " of node " + wire.node() + " already has an input");
            }
        }
        List<Node> finished = order.stream()
                .map(nodes::get)
                .map(node -> completed(node, labels.getOrDefault(node.label(), 0), frozen(inputs, node.label())))
                .toList();
        return new Graph(finished, frozen(inputs, Edge.BOUNDARY));
    }

    /** OSC calls the power of two integers a real and converts it at once, but computes it as an integer. */
    private boolean isIntegerPower(Edge edge) {
        return edge.type().equals(Scalar.REAL)
                && nodes.get(edge.node()) instanceof Node.Simple source
                && source.opcode() == Opcode.EXP
                && wires.stream()
                        .filter(wire -> wire.node() == edge.node())
                        .allMatch(wire -> wire.operand().type().equals(Scalar.INTEGER));
    }

    private List<Integer> runningOrder() {
        List<Wire> inner = wires.stream()
                .filter(wire -> wire.source() != Edge.BOUNDARY && wire.node() != Edge.BOUNDARY)
                .toList();
        if (inner.stream().allMatch(wire -> wire.source() < wire.node())) {
            return List.copyOf(nodes.keySet());
        }
        var flow = new DefaultDirectedGraph<Integer, DefaultEdge>(DefaultEdge.class);
        nodes.keySet().forEach(flow::addVertex);
        inner.forEach(wire -> flow.addEdge(wire.source(), wire.node()));
        Map<Integer, Integer> component = new HashMap<>();
        for (Set<Integer> members : new KosarajuStrongConnectivityInspector<>(flow).stronglyConnectedSets()) {
            int id = component.size();
            members.forEach(member -> component.put(member, id));
        }
        for (Wire wire : inner) {
            if (wire.source() >= wire.node()
                    && Objects.equals(component.get(wire.source()), component.get(wire.node()))) {
                throw new CompileError(wire.span(), "this edge closes a cycle through node " + wire.node());
            }
        }
        List<Integer> order = new ArrayList<>();
        new TopologicalOrderIterator<>(flow, Comparator.naturalOrder()).forEachRemaining(order::add);
        return order;
    }

    private static NavigableMap<Integer, Operand> frozen(
            Map<Integer, NavigableMap<Integer, Operand>> inputs, int label) {
        return Collections.unmodifiableNavigableMap(inputs.getOrDefault(label, Collections.emptyNavigableMap()));
    }

    private static Node completed(Node node, int label, NavigableMap<Integer, Operand> inputs) {
        return node instanceof Node.Compound compound
                ? new Node.Compound(
                        label, compound.kind(), compound.subgraphs(), compound.armOfTag(), inputs, node.span())
                : new Node.Simple(label, ((Node.Simple) node).opcode(), inputs, node.span());
    }
}
