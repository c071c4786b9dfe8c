package ropewalk.viz.graph;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.EdgeLabelSideSelection;
import org.eclipse.elk.alg.layered.options.LayerConstraint;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.alg.layered.options.SelfLoopDistributionStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/** Places figures in layers from top to bottom and routes arrows between their ports, with ELK. */
final class Layered {
    static final int LARGE_GRAPH = 150;

    static {
        LayoutMetaDataService.getInstance().registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
    }

    private final ElkNode graph = ElkGraphUtil.createGraph();
    private final Map<ElkNode, Figure> figures = new LinkedHashMap<>();

    private final Map<ElkEdge, Double> overshoots = new LinkedHashMap<>();

    private final Map<ElkEdge, Pen> pens = new LinkedHashMap<>();
    private final Map<ElkLabel, Figure> labels = new LinkedHashMap<>();

    Layered() {
        graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
        graph.setProperty(LayeredOptions.PADDING, new ElkPadding(0));
        graph.setProperty(LayeredOptions.SEPARATE_CONNECTED_COMPONENTS, false);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 10.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE, 8.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 6.0);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 14.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 8.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 5.0);
    }

    /** For a graph whose arrows join whole figures, carry labels, and may lead back up. */
    static Layered withCycles() {
        Layered layered = new Layered();
        layered.graph.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.MODEL_ORDER);
        layered.graph.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
        layered.graph.setProperty(LayeredOptions.EDGE_LABELS_SIDE_SELECTION, EdgeLabelSideSelection.ALWAYS_DOWN);
        layered.graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 18.0);
        layered.graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 9.0);
        layered.graph.setProperty(LayeredOptions.SPACING_EDGE_LABEL, 3.0);
        layered.graph.setProperty(LayeredOptions.SPACING_NODE_SELF_LOOP, 14.0);
        return layered;
    }

    ElkNode add(Figure figure) {
        ElkNode node = add(figure, LayerConstraint.NONE);
        node.setProperty(LayeredOptions.PORT_CONSTRAINTS, PortConstraints.FREE);
        node.setProperty(LayeredOptions.EDGE_ROUTING_SELF_LOOP_DISTRIBUTION, SelfLoopDistributionStrategy.EQUALLY);
        return node;
    }

    void connect(ElkNode from, ElkNode to, Pen pen, Figure label) {
        ElkEdge edge = ElkGraphUtil.createSimpleEdge(from, to);
        pens.put(edge, pen);
        if (label.width() > 0) {
            // ELK passes over a label that has no text.
            ElkLabel room = ElkGraphUtil.createLabel("label", edge);
            room.setDimensions(label.width(), label.height());
            labels.put(room, label);
        }
    }

    ElkNode add(Figure figure, LayerConstraint layer) {
        ElkNode node = ElkGraphUtil.createNode(graph);
        node.setDimensions(figure.width(), figure.height());
        node.setProperty(LayeredOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
        node.setProperty(LayeredOptions.LAYERING_LAYER_CONSTRAINT, layer);
        figures.put(node, figure);
        return node;
    }

    static ElkPort port(ElkNode node, PortSide side, double x) {
        ElkPort port = ElkGraphUtil.createPort(node);
        port.setProperty(LayeredOptions.PORT_SIDE, side);
        port.setLocation(x, side == PortSide.NORTH ? 0 : node.getHeight());
        return port;
    }

    /** The arrow goes on past {@code to}, into its figure, by {@code overshoot}. */
    void connect(ElkPort from, ElkPort to, double overshoot) {
        overshoots.put(ElkGraphUtil.createSimpleEdge(from, to), overshoot);
    }

    /** Throws {@link CancellationException} once the thread is interrupted. */
    Figure draw() {
        graph.setProperty(LayeredOptions.THOROUGHNESS, figures.size() > LARGE_GRAPH ? 1 : 7);
        new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor() {
            @Override
            public boolean isCanceled() {
                return Thread.currentThread().isInterrupted();
            }
        });
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        Sketch sketch = new Sketch();
        for (ElkEdge edge : graph.getContainedEdges()) {
            ElkEdgeSection section = edge.getSections().get(0);
            List<Point> route = new ArrayList<>(List.of(new Point(section.getStartX(), section.getStartY())));
            section.getBendPoints().forEach(bend -> route.add(new Point(bend.getX(), bend.getY())));
            route.add(new Point(section.getEndX(), section.getEndY() + overshoots.getOrDefault(edge, 0.0)));
            sketch.arrow(route, pens.getOrDefault(edge, Pen.line(Ink.Role.MUTED, 1)));
            edge.getProperty(LayeredOptions.JUNCTION_POINTS)
                    .forEach(fork -> sketch.disc(new Point(fork.x, fork.y), 1.8, Pen.fill(Ink.Role.MUTED)));
        }
        labels.forEach((label, figure) -> sketch.place(label.getX(), label.getY(), figure));
        figures.forEach((node, figure) -> sketch.place(node.getX(), node.getY(), figure));
        return sketch.figure();
    }
}
