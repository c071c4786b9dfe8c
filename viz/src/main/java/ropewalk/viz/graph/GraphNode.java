package ropewalk.viz.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.if1.Graph;
import ropewalk.if1.Node;
import ropewalk.if1.Operand;
import ropewalk.source.Span;
import ropewalk.types.TypeText;
import ropewalk.viz.draw.Subject;

/**
 * A node in a drawing of a function.
 *
 * @param path for each compound node around it, that node's label and the subgraph's index; then its own label
 */
public record GraphNode(List<Integer> path, Span span) implements Subject {
    /** The button that folds or unfolds the compound node with this path. */
    public record Fold(List<Integer> path) implements Subject {}

    /** The nodes of a graph, at any depth, that pass a test, each before those that it holds. */
    public static List<GraphNode> in(Graph graph, Predicate<Node> wanted) {
        List<GraphNode> found = new ArrayList<>();
        collect(graph, List.of(), wanted, found);
        return found;
    }

    /** The nodes with a text in their operation's name, or with an input of that name, type or literal, in any case. */
    public static List<GraphNode> matching(Graph graph, String text) {
        String sought = text.strip().toLowerCase(Locale.ROOT);
        return in(
                graph,
                node -> !sought.isEmpty()
                        && (node.title().toLowerCase(Locale.ROOT).contains(sought)
                                || node.inputs().values().stream()
                                        .anyMatch(input -> sought.equalsIgnoreCase(input.name())
                                                || sought.equalsIgnoreCase(TypeText.of(input.type()))
                                                || (input instanceof Operand.Literal literal
                                                        && sought.equalsIgnoreCase(literal.text())))));
    }

    /** Whether the compound node with a path holds this one. */
    public boolean isInside(List<Integer> compound) {
        return path.size() > compound.size() && path.subList(0, compound.size()).equals(compound);
    }

    static List<Integer> extended(List<Integer> path, int step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }

    private static void collect(Graph graph, List<Integer> around, Predicate<Node> wanted, List<GraphNode> found) {
        for (Node node : graph.nodes()) {
            List<Integer> path = extended(around, node.label());
            if (wanted.test(node)) {
                found.add(new GraphNode(path, node.span()));
            }
            if (node instanceof Node.Compound compound) {
                IntStream.range(0, compound.subgraphs().size())
                        .forEach(index ->
                                collect(compound.subgraphs().get(index), extended(path, index), wanted, found));
            }
        }
    }
}
