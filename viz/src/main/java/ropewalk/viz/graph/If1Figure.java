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
 */
public final class If1Figure {
    private record Outlet(int node, int port) {}

    private final Layered layout = new Layered();
    private final Map<Outlet, ElkPort> outlets = new HashMap<>();
    private final Map<Integer, SortedMap<Integer, Operand.Edge>> usedOutputs = new HashMap<>();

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
        graph.nodes().forEach(this::add);
        graph.outputs()
                .forEach((port, operand) -> feed(
                        operand, single(NodeFigures.boundary(port, operand), LayerConstraint.LAST, PortSide.NORTH), 0));
        return layout.draw();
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
                        NodeFigures.headroom(node));
            }
        });
        for (int port : outputs.keySet()) {
            outlets.put(
                    new Outlet(node.label(), port),
                    Layered.port(placed, PortSide.SOUTH, NodeFigures.portX(outputs, port, figure.width())));
        }
    }

    private void feed(Operand operand, ElkPort inlet, double overshoot) {
        ElkPort source = operand instanceof Operand.Edge edge
                ? Objects.requireNonNull(outlets.get(new Outlet(edge.node(), edge.port())))
                : single(NodeFigures.literal((Operand.Literal) operand), LayerConstraint.NONE, PortSide.SOUTH);
        layout.connect(source, inlet, overshoot);
    }

    private ElkPort single(Figure figure, LayerConstraint layer, PortSide side) {
        return Layered.port(layout.add(figure, layer), side, figure.width() / 2);
    }
}
