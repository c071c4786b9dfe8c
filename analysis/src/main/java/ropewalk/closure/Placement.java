package ropewalk.closure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import ropewalk.scop.Instruction;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** For each instruction, a function from its points, and perhaps others, to the iteration of a loop that they run in. */
record Placement(Map<Instruction, Relation> values) {
    static Placement of(InstanceGraph graph, BiFunction<Instruction, IntegerSet, Relation> function) {
        Map<Instruction, Relation> values = new LinkedHashMap<>();
        graph.points().forEach((instruction, points) -> values.put(instruction, function.apply(instruction, points)));
        return new Placement(values);
    }

    /** Divides one function on the whole graph among its instructions. */
    static Placement of(InstanceGraph graph, Relation function) {
        return of(graph, (instruction, points) -> Relations.tidy(function.intersectDomain(points)));
    }

    Relation at(Instruction instruction) {
        return Objects.requireNonNull(values.get(instruction));
    }

    /** The pairs of iterations that an edge joins. */
    Relation across(InstanceGraph.Edge edge) {
        return at(edge.source()).inverse().andThen(edge.pairs()).andThen(at(edge.sink()));
    }

    /** At most how many conjunctions {@link #across} needs. */
    int piecesAcross(InstanceGraph.Edge edge) {
        return at(edge.source()).pairs().pieceCount()
                * edge.pairs().pairs().pieceCount()
                * at(edge.sink()).pairs().pieceCount();
    }

    boolean hasSeveralIterations(InstanceGraph graph) {
        return graph.points().entrySet().stream()
                .map(entry -> at(entry.getKey()).apply(entry.getValue()))
                .reduce(IntegerSet::union)
                .filter(Relations::hasSeveral)
                .isPresent();
    }

    /** Whether two iterations may not run at once. Updates that commute still must not race. */
    boolean carriesAny(List<InstanceGraph.Edge> edges) {
        return edges.stream().anyMatch(edge -> Relations.changes(across(edge), 0));
    }
}
