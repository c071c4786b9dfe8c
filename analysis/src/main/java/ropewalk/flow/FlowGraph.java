package ropewalk.flow;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.graph.AsUnmodifiableGraph;
import org.jgrapht.graph.DirectedPseudograph;
import org.jgrapht.traverse.DepthFirstIterator;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.Span;

/** The ways in which control can pass between the statements of a procedure. A condition that is a constant has one way out. */
public final class FlowGraph {
    /** A statement, or the procedure's entry or exit. Numbers follow the order of the source. */
    public record Node(int number, @Nullable Step step) {
        public Optional<Step> statement() {
            return Optional.ofNullable(step);
        }

        // By number, since a deep comparison of steps is slow.
        @Override
        public boolean equals(Object other) {
            return other instanceof Node node && number == node.number;
        }

        @Override
        public int hashCode() {
            return number;
        }
    }

    public enum Way {
        NEXT,
        /** Into a conditional's first arm or a loop's body. */
        YES,
        NO,
        JUMP
    }

    public record Edge(Node from, Node to, Way way) {}

    /** Some statements, with the edges by which control comes to them and leaves them. */
    public record Fragment(Set<Node> nodes, List<Edge> entries, List<Edge> exits) {
        /** The statements at which it can be entered. */
        public List<Node> entered() {
            return entries.stream().map(Edge::to).distinct().toList();
        }
    }

    private final Procedure procedure;
    private final Graph<Node, Edge> graph = new DirectedPseudograph<>(null, null, false);
    private final IdentityHashMap<Step, Node> nodes = new IdentityHashMap<>();
    private final Map<String, Node> labelled = new HashMap<>();
    private final Node entry = new Node(0, null);
    private final Node exit;

    public FlowGraph(Procedure procedure) {
        this.procedure = procedure;
        graph.addVertex(entry);
        Steps.all(procedure.body()).filter(FlowGraph::isVertex).forEach(step -> {
            nodes.put(step, new Node(graph.vertexSet().size(), step));
            graph.addVertex(nodeOf(step));
        });
        exit = new Node(graph.vertexSet().size(), null);
        graph.addVertex(exit);
        connect(entry, link(procedure.body(), exit), Way.NEXT);
        for (Node node : graph.vertexSet()) {
            if (node.step() instanceof Step.Goto jump) {
                connect(node, Objects.requireNonNull(labelled.get(jump.label())), Way.JUMP);
            }
        }
    }

    private static boolean isVertex(Step step) {
        return !(step instanceof Step.Label || step instanceof Step.Marked || step instanceof Step.Declare);
    }

    /** Adds the edges of a list that is followed by a node, and gives the node at which it starts. */
    private Node link(List<Step> steps, Node after) {
        Node next = after;
        for (int place = steps.size() - 1; place >= 0; place--) {
            Step step = steps.get(place);
            if (step instanceof Step.Label label) {
                labelled.put(label.name(), next);
            } else if (step instanceof Step.Marked marked) {
                next = link(marked.body(), next);
            } else if (isVertex(step)) {
                leave(step, next);
                next = nodeOf(step);
            }
        }
        return next;
    }

    private void leave(Step step, Node next) {
        Node node = nodeOf(step);
        if (step instanceof Step.If choice) {
            branch(node, choice.condition(), link(choice.then(), next), link(choice.otherwise(), next));
        } else if (step instanceof Step.While loop) {
            branch(node, loop.condition(), link(loop.body(), node), next);
        } else if (step instanceof Step.Count loop) {
            branch(node, loop.counter(), link(loop.body(), node), next);
        } else if (!(step instanceof Step.Goto)) {
            connect(node, step instanceof Step.Return || step instanceof Step.Stop ? exit : next, Way.NEXT);
        }
    }

    private void branch(Node node, Expr condition, Node yes, Node no) {
        if (!condition.equals(Exprs.FALSE)) {
            connect(node, yes, Way.YES);
        }
        if (!condition.equals(Exprs.TRUE)) {
            connect(node, no, Way.NO);
        }
    }

    private void connect(Node from, Node to, Way way) {
        graph.addEdge(from, to, new Edge(from, to, way));
    }

    public Procedure procedure() {
        return procedure;
    }

    public Graph<Node, Edge> graph() {
        return new AsUnmodifiableGraph<>(graph);
    }

    public Node entry() {
        return entry;
    }

    public Node exit() {
        return exit;
    }

    /** For any of the procedure's steps but a label, a declaration or a marked region. */
    public Node nodeOf(Step step) {
        return Objects.requireNonNull(nodes.get(step));
    }

    public Set<Node> reachable() {
        Set<Node> reached = new HashSet<>();
        new DepthFirstIterator<>(graph, entry).forEachRemaining(reached::add);
        return reached;
    }

    /** The statements that begin within a stretch of the source. */
    public Fragment fragment(Span selection) {
        return fragment(Steps.all(procedure.body())
                .filter(step -> step.span().source().equals(selection.source())
                        && selection.start() <= step.span().start()
                        && step.span().start() < Math.max(selection.end(), selection.start() + 1)));
    }

    /** Some steps, with all that is inside them. */
    public Fragment fragment(List<Step> steps) {
        return fragment(Steps.all(steps));
    }

    private Fragment fragment(Stream<Step> steps) {
        Set<Node> inside = steps.filter(FlowGraph::isVertex)
                .map(this::nodeOf)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return new Fragment(
                inside,
                inside.stream()
                        .flatMap(node -> graph.incomingEdgesOf(node).stream())
                        .filter(edge -> !inside.contains(edge.from()))
                        .toList(),
                inside.stream()
                        .flatMap(node -> graph.outgoingEdgesOf(node).stream())
                        .filter(edge -> !inside.contains(edge.to()))
                        .toList());
    }
}
