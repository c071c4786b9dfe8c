package ropewalk.closure;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.IntegerSet;

/** A region's instances and dependences one by one, with every parameter at one size. */
final class Enumerated {
    record Instance(Instruction instruction, List<Long> counters) {
        static Instance of(Instruction instruction, long[] point, int from) {
            return new Instance(
                    instruction,
                    Arrays.stream(point, from, from + instruction.depth())
                            .boxed()
                            .toList());
        }
    }

    private final Map<String, Long> sizes = new HashMap<>();
    private final Graph<Instance, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);

    Enumerated(Dependences dependences, long size) {
        dependences.scop().parameters().keySet().forEach(name -> sizes.put(name, size));
        dependences
                .scop()
                .instructions()
                .forEach(each -> list(each, each.domain()).forEach(graph::addVertex));
        for (Dependence dependence : dependences.memoryBased()) {
            dependence
                    .pairs()
                    .bind(sizes)
                    .pairs()
                    .points()
                    .forEach(pair -> graph.addEdge(
                            Instance.of(dependence.source(), pair, 0),
                            Instance.of(
                                    dependence.sink(), pair, dependence.source().depth())));
        }
    }

    List<Instance> list(Instruction instruction, IntegerSet instances) {
        return instances
                .bind(sizes)
                .points()
                .map(point -> Instance.of(instruction, point, 0))
                .toList();
    }

    Set<Set<Instance>> components() {
        return Set.copyOf(new ConnectivityInspector<>(graph).connectedSets());
    }

    Map<Instance, List<Long>> longestDistances() {
        Map<Instance, List<Long>> distances = new HashMap<>();
        new TopologicalOrderIterator<>(graph)
                .forEachRemaining(instance -> distances.put(
                        instance,
                        List.of(graph.incomingEdgesOf(instance).stream()
                                .mapToLong(edge -> Objects.requireNonNull(distances.get(graph.getEdgeSource(edge)))
                                                .get(0)
                                        + 1)
                                .max()
                                .orElse(0))));
        return distances;
    }

    /** The counters of the outermost loops around each instance. */
    Map<Instance, List<Long>> counters(Schedule tree, int loops) {
        Map<Instance, List<Long>> counters = new HashMap<>();
        Regions.nodes(tree).forEach(node -> {
            if (node instanceof Schedule.Run run) {
                int depth = run.instruction().depth();
                run.time()
                        .bind(sizes)
                        .pairs()
                        .points()
                        .forEach(pair -> counters.put(
                                Instance.of(run.instruction(), pair, 0),
                                Arrays.stream(pair, depth, depth + loops)
                                        .boxed()
                                        .toList()));
            }
        });
        return counters;
    }
}
