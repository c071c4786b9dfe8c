package ropewalk.optimise;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.GabowStrongConnectivityInspector;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;
import org.jgrapht.traverse.TopologicalOrderIterator;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.MessageGlobal;

/** Who calls whom, among the functions that one root reaches. */
final class CallGraph {
    /** Edges run from a callee to its callers. */
    private final Graph<String, DefaultEdge> calledBy = new DefaultDirectedGraph<>(DefaultEdge.class);

    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> recursive;

    CallGraph(If1Module module, If1Function root) {
        names.add(root.name());
        calledBy.addVertex(root.name());
        Deque<If1Function> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            If1Function caller = pending.remove();
            for (String name : caller.body().callees()) {
                names.add(name);
                module.function(name).ifPresent(callee -> {
                    if (calledBy.addVertex(callee.name())) {
                        pending.add(callee);
                    }
                    calledBy.addEdge(callee.name(), caller.name());
                });
            }
        }
        recursive = new CycleDetector<>(calledBy).findCycles();
    }

    /** The root and all that is called, imports too, ignoring case. */
    Set<String> names() {
        return names;
    }

    /** The functions that call an {@code sm_} global, directly or through others. */
    Set<String> passingMessages(If1Module module) {
        List<String> direct = module.functions().stream()
                .filter(function -> calledBy.containsVertex(function.name())
                        && function.body().callees().stream()
                                .anyMatch(name -> module.function(name).isEmpty()
                                        && MessageGlobal.named(name).isPresent()))
                .map(If1Function::name)
                .toList();
        Set<String> all = new HashSet<>();
        direct.forEach(name -> new BreadthFirstIterator<>(calledBy, name).forEachRemaining(all::add));
        return all;
    }

    boolean isRecursive(String function) {
        return recursive.contains(function);
    }

    List<String> calleesFirst() {
        List<String> order = new ArrayList<>();
        new TopologicalOrderIterator<>(new GabowStrongConnectivityInspector<>(calledBy).getCondensation())
                .forEachRemaining(component -> order.addAll(component.vertexSet()));
        return order;
    }
}
