package ropewalk.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.Graphs;
import ropewalk.flow.FlowGraph.Node;

/** The dominator tree and the dominance frontiers of a flow graph's reachable part, by Cooper, Harvey and Kennedy's iteration. */
final class Dominators {
    private final FlowGraph flow;
    /** In reverse postorder. */
    private final List<Node> order = new ArrayList<>();

    private final Map<Node, Integer> places = new HashMap<>();
    private final Map<Node, Node> immediate = new HashMap<>();
    private final Map<Node, Set<Node>> frontiers = new HashMap<>();

    Dominators(FlowGraph flow) {
        this.flow = flow;
        number();
        immediate.put(flow.entry(), flow.entry());
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Node node : order.subList(1, order.size())) {
                Node common = predecessors(node).stream()
                        .filter(immediate::containsKey)
                        .reduce(this::meet)
                        .orElseThrow();
                changed |= !common.equals(immediate.put(node, common));
            }
        }
        for (Node join : order) {
            for (Node from : predecessors(join)) {
                for (Node at = from; !at.equals(above(join)); at = above(at)) {
                    frontiers.computeIfAbsent(at, unused -> new HashSet<>()).add(join);
                }
            }
        }
    }

    private void number() {
        Deque<Node> path = new ArrayDeque<>(List.of(flow.entry()));
        Set<Node> seen = new HashSet<>(path);
        while (!path.isEmpty()) {
            Graphs.successorListOf(flow.graph(), path.element()).stream()
                    .filter(next -> !seen.contains(next))
                    .findFirst()
                    .ifPresentOrElse(
                            next -> {
                                seen.add(next);
                                path.push(next);
                            },
                            () -> order.add(path.pop()));
        }
        Collections.reverse(order);
        order.forEach(node -> places.put(node, places.size()));
    }

    private Node meet(Node first, Node second) {
        Node left = first;
        Node right = second;
        while (!left.equals(right)) {
            if (places.getOrDefault(left, 0) > places.getOrDefault(right, 0)) {
                left = above(left);
            } else {
                right = above(right);
            }
        }
        return left;
    }

    boolean reaches(Node node) {
        return places.containsKey(node);
    }

    /** Those that can be reached, in the order of the source. */
    List<Node> predecessors(Node node) {
        return Graphs.predecessorListOf(flow.graph(), node).stream()
                .filter(this::reaches)
                .distinct()
                .sorted(Comparator.comparingInt(Node::number))
                .toList();
    }

    /** The immediate dominator. The entry is its own. */
    Node above(Node node) {
        return immediate.getOrDefault(node, flow.entry());
    }

    Set<Node> frontierOf(Node node) {
        return frontiers.getOrDefault(node, Set.of());
    }
}
