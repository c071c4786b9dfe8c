package ropewalk.flow;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.AsUnmodifiableGraph;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.traverse.DepthFirstIterator;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;

/** Which of a program's procedures call which. Its vertices are their names. */
public final class CallGraph {
    /** All the calls from one procedure to another. */
    public record Calls(String caller, String callee, List<Span> sites) {}

    private final Map<String, Procedure> procedures = new LinkedHashMap<>();
    private final Graph<String, Calls> graph = new DefaultDirectedGraph<>(null, null, false);

    public CallGraph(List<Unit> units) {
        List<Procedure> all =
                units.stream().flatMap(unit -> unit.procedures().stream()).toList();
        all.forEach(procedure -> procedures.putIfAbsent(procedure.name(), procedure));
        procedures.keySet().forEach(graph::addVertex);
        for (Procedure caller : all) {
            Map<String, List<Span>> sites = new LinkedHashMap<>();
            Steps.all(caller.body())
                    .flatMap(CallGraph::callsOf)
                    .filter(call -> procedures.containsKey(call.procedure()))
                    .forEach(call -> sites.computeIfAbsent(call.procedure(), unused -> new ArrayList<>())
                            .add(call.span()));
            sites.forEach(
                    (callee, spans) -> graph.addEdge(caller.name(), callee, new Calls(caller.name(), callee, spans)));
        }
    }

    private static Stream<Step.Call> callsOf(Step step) {
        return step instanceof Step.Opaque opaque
                ? opaque.calls().stream().map(callee -> new Step.Call(callee, List.of(), step.span()))
                : Steps.calls(step);
    }

    public Graph<String, Calls> graph() {
        return new AsUnmodifiableGraph<>(graph);
    }

    public List<Procedure> procedures() {
        return List.copyOf(procedures.values());
    }

    /** Those that a main program never reaches; or with no main program, those that no exported one reaches. */
    public List<Procedure> uncalled() {
        boolean hasMain = procedures().stream().anyMatch(Procedure::main);
        Set<String> reached = new HashSet<>();
        procedures().stream()
                .filter(root -> hasMain ? root.main() : root.exported())
                .forEach(root -> new DepthFirstIterator<>(graph, root.name()).forEachRemaining(reached::add));
        // A file of static functions alone is meant to be included somewhere.
        return procedures().stream()
                .filter(procedure -> !reached.isEmpty() && !reached.contains(procedure.name()))
                .toList();
    }

    public List<Procedure> recursive() {
        Set<String> cyclic = new CycleDetector<>(graph).findCycles();
        return procedures().stream()
                .filter(procedure -> cyclic.contains(procedure.name()))
                .toList();
    }
}
