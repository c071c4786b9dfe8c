package ropewalk.closure;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Parameters;
import ropewalk.sets.Relation;

/**
 * Widens the dependences to shifts: from anywhere in one instruction to anywhere in another, by any distance along the
 * outer loops that some dependence between them has. Without the loops' bounds and the inner loops, the closure has
 * few pieces, and a correction by it comes to a skew.
 */
final class Shifts {
    private Shifts() {}

    /** A relation that holds R, and heeds only the loops down to a depth. */
    static Relation of(InstanceGraph graph, int depth) {
        List<String> dimensions = graph.space().dimensions();
        Relation none = Relations.none(dimensions);
        List<Affine> distances = IntStream.rangeClosed(0, depth)
                .mapToObj(level -> none.distance(dimensions.indexOf(CommonSpace.counter(level))))
                .toList();
        Relation distance = Relations.function(none.pairs().dimensions(), distances);
        Relation shifts = none;
        for (InstanceGraph.Edge edge : graph.ordering()) {
            IntegerSet seen = distance.apply(edge.pairs().pairs());
            IntegerSet always =
                    Parameters.asOutputs(seen, seen.parameters()).domain().coalesce();
            shifts = shifts.union(Relation.of(distance.inverse().apply(always), dimensions.size())
                    .intersectDomain(graph.space().anywhere(edge.source()))
                    .intersectRange(graph.space().anywhere(edge.sink())));
        }
        return shifts;
    }
}
