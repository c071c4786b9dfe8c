package ropewalk.closure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;
import ropewalk.dependence.Dependence;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Parameters;
import ropewalk.sets.Relation;

/**
 * The instances in one iteration of some loops, and the dependences among them. No set or edge is empty.
 *
 * @param counters of those loops, outermost first, which are parameters of the sets
 * @param relaxed whether updates that commute may change places
 */
record InstanceGraph(
        CommonSpace space,
        Map<Instruction, IntegerSet> points,
        List<Edge> edges,
        List<String> counters,
        boolean relaxed) {

    /** All the dependences from one instruction to another that do commute, or all that do not. */
    record Edge(Instruction source, Instruction sink, boolean commutes, Relation pairs) {
        Edge with(Relation others) {
            return new Edge(source, sink, commutes, others);
        }
    }

    static InstanceGraph of(Scop scop, List<Dependence> dependences, Predicate<Dependence> commutes) {
        CommonSpace space = new CommonSpace(scop.instructions());
        Map<Instruction, IntegerSet> points = new LinkedHashMap<>();
        for (Instruction instruction : scop.instructions()) {
            if (!instruction.domain().isEmpty()) {
                points.put(instruction, space.points(instruction));
            }
        }
        Relation none = Relations.none(space.dimensions());
        Map<Edge, Relation> merged = new LinkedHashMap<>();
        for (Dependence dependence : dependences) {
            Edge ends = new Edge(dependence.source(), dependence.sink(), commutes.test(dependence), none);
            merged.merge(ends, space.pairs(dependence), Relation::union);
        }
        List<Edge> edges = new ArrayList<>();
        merged.forEach((ends, pairs) -> edges.add(ends.with(pairs.coalesce())));
        return new InstanceGraph(space, points, edges, List.of(), false);
    }

    InstanceGraph relax() {
        return new InstanceGraph(space, points, edges, counters, true);
    }

    Set<Instruction> instructions() {
        return points.keySet();
    }

    int depth() {
        return instructions().stream().mapToInt(Instruction::depth).max().orElse(0);
    }

    /** The instructions with the most loops around them. */
    List<Instruction> deepest() {
        int depth = depth();
        return instructions().stream().filter(each -> each.depth() == depth).toList();
    }

    IntegerSet pointsOf(Instruction instruction) {
        return Objects.requireNonNull(points.get(instruction));
    }

    /** The edges whose order must be kept. */
    List<Edge> ordering() {
        return edges.stream().filter(edge -> !(relaxed && edge.commutes)).toList();
    }

    /** How many conjunctions the edges that order are written with. */
    int pieces() {
        return ordering().stream()
                .mapToInt(edge -> edge.pairs.pairs().pieceCount())
                .sum();
    }

    IntegerSet allPoints() {
        return points.values().stream().reduce(IntegerSet.empty(space.dimensions()), IntegerSet::union);
    }

    /** R, the union of the dependences. */
    Relation allSteps() {
        return ordering().stream().map(Edge::pairs).reduce(Relations.none(space.dimensions()), Relation::union);
    }

    /** The part that lies in a set for each instruction. One that has no set is left out. */
    InstanceGraph within(Map<Instruction, IntegerSet> kept) {
        Map<Instruction, IntegerSet> fewer = new LinkedHashMap<>(kept);
        fewer.replaceAll(
                (instruction, set) -> pointsOf(instruction).intersect(set).coalesce());
        fewer.values().removeIf(IntegerSet::isEmpty);
        List<Edge> among = new ArrayList<>();
        for (Edge edge : edges) {
            IntegerSet sources = kept.get(edge.source);
            IntegerSet sinks = kept.get(edge.sink);
            if (sources != null && sinks != null) {
                Relation pairs = edge.pairs
                        .intersectDomain(sources)
                        .intersectRange(sinks)
                        .coalesce();
                if (!pairs.isEmpty()) {
                    among.add(edge.with(pairs));
                }
            }
        }
        return new InstanceGraph(space, fewer, among, counters, relaxed);
    }

    /** One iteration of a loop. Points that it does not place are left out. */
    InstanceGraph enter(List<String> newCounters, Placement placement) {
        Map<Instruction, IntegerSet> placed = new LinkedHashMap<>();
        placement
                .values()
                .forEach((instruction, values) -> placed.put(instruction, Parameters.fromOutputs(values, newCounters)));
        List<String> all = new ArrayList<>(counters);
        all.addAll(newCounters);
        InstanceGraph inner = within(placed);
        return new InstanceGraph(space, inner.points, inner.edges, all, relaxed);
    }

    /** The same iteration under other counters, which a set of no dimensions ties to the present ones. */
    InstanceGraph countedBy(List<String> newCounters, IntegerSet condition) {
        IntegerSet lifted =
                Relation.of(IntegerSet.universe(space.dimensions()), 0).apply(condition);
        Map<Instruction, IntegerSet> tied = new LinkedHashMap<>(points);
        tied.replaceAll((instruction, own) -> own.intersect(lifted).coalesce());
        return new InstanceGraph(space, tied, edges, newCounters, relaxed);
    }

    /** The cycles of instructions, in an order that keeps the dependences and, where it can, that of the source. */
    List<InstanceGraph> components() {
        if (points.size() <= 1) {
            return points.isEmpty() ? List.of() : List.of(this);
        }
        Graph<Instruction, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        instructions().forEach(graph::addVertex);
        ordering().forEach(edge -> graph.addEdge(edge.source, edge.sink));
        List<Instruction> inOrder = List.copyOf(instructions());
        Comparator<Graph<Instruction, DefaultEdge>> bySource = Comparator.comparingInt(cycle ->
                cycle.vertexSet().stream().mapToInt(inOrder::indexOf).min().orElseThrow());
        List<InstanceGraph> components = new ArrayList<>();
        new TopologicalOrderIterator<>(new KosarajuStrongConnectivityInspector<>(graph).getCondensation(), bySource)
                .forEachRemaining(cycle -> components.add(only(cycle.vertexSet())));
        return components;
    }

    private InstanceGraph only(Set<Instruction> kept) {
        Map<Instruction, IntegerSet> fewer = new LinkedHashMap<>(points);
        fewer.keySet().retainAll(kept);
        List<Edge> among = edges.stream()
                .filter(edge -> kept.contains(edge.source) && kept.contains(edge.sink))
                .toList();
        return new InstanceGraph(space, fewer, among, counters, relaxed);
    }
}
