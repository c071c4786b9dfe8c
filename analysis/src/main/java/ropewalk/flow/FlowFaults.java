package ropewalk.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;

/** What the graphs show to be amiss: unreachable code, endless loops, and routines that are uncalled or recursive. */
public final class FlowFaults {
    private FlowFaults() {}

    /** In the order of the source. Procedures that come from a header are left out. */
    public static List<Diagnostic> of(List<Unit> units) {
        List<Diagnostic> found = new ArrayList<>();
        CallGraph calls = new CallGraph(units);
        for (Procedure procedure :
                units.stream().flatMap(unit -> unit.procedures().stream()).toList()) {
            FlowGraph flow = new FlowGraph(procedure);
            unreachable(flow)
                    .forEach(run -> found.add(Diagnostic.warning(run.get(0).span(), "this code is unreachable")));
            endless(flow)
                    .forEach(head -> found.add(
                            Diagnostic.warning(head.span(), "this loop never ends: nothing leads out of it")));
        }
        calls.uncalled()
                .forEach(procedure ->
                        found.add(Diagnostic.warning(procedure.span(), procedure.name() + " is never called")));
        calls.recursive()
                .forEach(procedure -> found.add(Diagnostic.note(procedure.span(), procedure.name() + " is recursive")));
        List<Source> sources = units.stream().map(Unit::source).toList();
        return found.stream()
                .filter(diagnostic -> sources.contains(diagnostic.span().source()))
                .sorted(Comparator.comparingInt((Diagnostic diagnostic) ->
                                sources.indexOf(diagnostic.span().source()))
                        .thenComparingInt(diagnostic -> diagnostic.span().start()))
                .toList();
    }

    /** The longest runs of neighbouring statements that can never run. A mere break after a return is no such run. */
    public static List<List<Step>> unreachable(FlowGraph flow) {
        List<List<Step>> runs = new ArrayList<>();
        findUnreachable(flow.procedure().body(), flow, flow.reachable(), runs);
        runs.removeIf(run -> run.stream()
                .allMatch(step -> step instanceof Step.Goto jump && jump.label().startsWith(".")));
        return runs;
    }

    private static void findUnreachable(
            List<Step> steps, FlowGraph flow, Set<FlowGraph.Node> live, List<List<Step>> runs) {
        List<Step> run = new ArrayList<>();
        for (Step step : steps) {
            Set<FlowGraph.Node> nodes = flow.fragment(List.of(step)).nodes();
            if (!nodes.isEmpty() && nodes.stream().noneMatch(live::contains)) {
                if (run.isEmpty()) {
                    runs.add(run);
                }
                run.add(step);
            } else {
                run = new ArrayList<>();
                Steps.blocks(step).forEach(block -> findUnreachable(block, flow, live, runs));
            }
        }
    }

    /** The first statement of each cycle that control cannot leave, and in which nothing might end the program. */
    static List<Step> endless(FlowGraph flow) {
        Graph<FlowGraph.Node, FlowGraph.Edge> graph = flow.graph();
        Set<FlowGraph.Node> live = flow.reachable();
        return new KosarajuStrongConnectivityInspector<>(graph)
                .stronglyConnectedSets().stream()
                        .filter(cycle -> live.containsAll(cycle) && !cycle.contains(flow.exit()))
                        .filter(cycle -> cycle.stream()
                                .flatMap(node -> graph.outgoingEdgesOf(node).stream())
                                .allMatch(edge -> cycle.contains(edge.to())))
                        .filter(cycle -> cycle.stream()
                                .flatMap(node -> node.statement().stream())
                                .noneMatch(FlowFaults::mayEnd))
                        .flatMap(cycle ->
                                Collections.min(cycle, Comparator.comparingInt(FlowGraph.Node::number))
                                        .statement()
                                        .stream())
                        .toList();
    }

    private static boolean mayEnd(Step step) {
        return step instanceof Step.Opaque || Steps.calls(step).findAny().isPresent();
    }
}
