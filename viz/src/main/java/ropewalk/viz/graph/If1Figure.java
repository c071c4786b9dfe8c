package ropewalk.viz.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.elk.alg.layered.options.LayerConstraint;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.Node;
import ropewalk.if1.Operand;
import ropewalk.viz.draw.Figure;

/**
 * Draws an IF1 graph with values flowing down. No edge crosses the border of a compound node, so each subgraph is laid out
 * alone and becomes part of its node's picture.
 *
 * <p>The layout makes a hidden node wherever an edge crosses a layer. In a large graph there would be tens of thousands,
 * and collecting them stalls every thread, so a value from far above is named where it is used instead.
 */
public final class If1Figure {
    private record Outlet(int node, int port) {}

    private static final int LONGEST_EDGE = 8;

    private final Layered layout = new Layered();
    private final Map<Outlet, ElkPort> outlets = new HashMap<>();
    private final Map<Integer, SortedMap<Integer, Operand.Edge>> usedOutputs = new HashMap<>();

    private final Map<Integer, Node> nodes = new HashMap<>();

    /** The layer of each node. Empty for a small graph, in which every edge is drawn. */
    private final Map<Integer, Integer> depths = new HashMap<>();

    private final List<Integer> around;
    private final Set<List<Integer>> folded;

    private If1Figure(List<Integer> around, Set<List<Integer>> folded) {
        this.around = around;
        this.folded = folded;
    }

    /** Slow for a large function. Throws {@link CancellationException} once the thread is interrupted. */
    public static Figure of(If1Function function) {
        return of(function.body(), Set.of());
    }

    /** The compound nodes with these {@link GraphNode#path paths} are drawn without their subgraphs. */
    public static Figure of(Graph graph, Set<List<Integer>> folded) {
        return new If1Figure(List.of(), folded).draw(graph);
    }

    private Figure draw(Graph graph) {
        Stream.concat(
                        graph.nodes().stream().flatMap(node -> node.inputs().values().stream()),
                        graph.outputs().values().stream())
                .forEach(this::noteUse);
        outputsOf(Operand.Edge.BOUNDARY)
                .forEach((port, edge) -> outlets.put(
                        new Outlet(Operand.Edge.BOUNDARY, port),
                        single(NodeFigures.boundary(port, edge), LayerConstraint.FIRST, PortSide.SOUTH)));
        if (graph.nodes().size() > Layered.LARGE_GRAPH) {
            graph.nodes().forEach(this::noteDepth);
            sink(graph.nodes());
        }
        graph.nodes().forEach(this::add);
        int bottom = 1 + depths.values().stream().max(Integer::compare).orElse(0);
        graph.outputs()
                .forEach((port, operand) -> feed(
                        operand,
                        single(NodeFigures.boundary(port, operand), LayerConstraint.LAST, PortSide.NORTH),
                        0,
                        bottom));
        return layout.draw();
    }

    private void noteDepth(Node node) {
        nodes.put(node.label(), node);
        depths.put(
                node.label(),
                1
                        + node.inputs().values().stream()
                                .mapToInt(input -> input instanceof Operand.Edge edge ? depthOf(edge.node()) : 0)
                                .max()
                                .orElse(0));
    }

    /** Moves each node down to just above its first user. */
    private void sink(List<Node> inOrder) {
        Map<Integer, Integer> firstUses = new HashMap<>();
        for (int index = inOrder.size() - 1; index >= 0; index--) {
            Node node = inOrder.get(index);
            int depth = firstUses.getOrDefault(node.label(), depthOf(node.label()) + 1) - 1;
            depths.put(node.label(), depth);
            for (Operand input : node.inputs().values()) {
                if (input instanceof Operand.Edge edge) {
                    firstUses.merge(edge.node(), depth, Math::min);
                }
            }
        }
    }

    private int depthOf(int label) {
        return depths.getOrDefault(label, 0);
    }

    private void noteUse(Operand operand) {
        if (operand instanceof Operand.Edge edge) {
            outputsOf(edge.node()).merge(edge.port(), edge, (first, later) -> first.name() == null ? later : first);
        }
    }

    private SortedMap<Integer, Operand.Edge> outputsOf(int label) {
        return usedOutputs.computeIfAbsent(label, unused -> new TreeMap<>());
    }

    private void add(Node node) {
        SortedMap<Integer, Operand.Edge> outputs = outputsOf(node.label());
        List<Integer> path = GraphNode.extended(around, node.label());
        List<Figure> subgraphs = node instanceof Node.Compound compound && !folded.contains(path)
                ? IntStream.range(0, compound.subgraphs().size())
                        .mapToObj(index -> new If1Figure(GraphNode.extended(path, index), folded)
                                .draw(compound.subgraphs().get(index)))
                        .toList()
                : List.of();
        Figure figure = NodeFigures.node(node, path, outputs, subgraphs);
        ElkNode placed = layout.add(figure, LayerConstraint.NONE);
        node.inputs().forEach((port, operand) -> {
            if (operand instanceof Operand.Edge) {
                feed(
                        operand,
                        Layered.port(placed, PortSide.NORTH, NodeFigures.portX(node.inputs(), port, figure.width())),
                        NodeFigures.headroom(node),
                        depthOf(node.label()));
            }
        });
        for (int port : outputs.keySet()) {
            outlets.put(
                    new Outlet(node.label(), port),
                    Layered.port(placed, PortSide.SOUTH, NodeFigures.portX(outputs, port, figure.width())));
        }
    }

    private void feed(Operand operand, ElkPort inlet, double overshoot, int depth) {
        layout.connect(source(operand, depth), inlet, overshoot);
    }

    private ElkPort source(Operand operand, int depth) {
        if (!(operand instanceof Operand.Edge edge)) {
            return single(NodeFigures.literal((Operand.Literal) operand), LayerConstraint.NONE, PortSide.SOUTH);
        }
        if (depth - depthOf(edge.node()) <= LONGEST_EDGE) {
            return Objects.requireNonNull(outlets.get(new Outlet(edge.node(), edge.port())));
        }
        Node maker = nodes.get(edge.node());
        return single(
                maker == null ? NodeFigures.boundary(edge.port(), edge) : NodeFigures.distant(maker, edge),
                LayerConstraint.NONE,
                PortSide.SOUTH);
    }

    private ElkPort single(Figure figure, LayerConstraint layer, PortSide side) {
        return Layered.port(layout.add(figure, layer), side, figure.width() / 2);
    }
}
