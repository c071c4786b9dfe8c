package ropewalk.closure;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Parameters;
import ropewalk.sets.Relation;

/**
 * The corrected tiles of the two outermost loops, and which of them depend on which. Those of deeper loops run within
 * them.
 *
 * @param inside one tile, with its two coordinates as counters
 * @param links from a tile to those that depend on it, and perhaps to itself
 */
record TileGraph(InstanceGraph inside, IntegerSet tiles, Relation links, Correction correction) {
    private static final List<String> COORDINATES = List.of(Level.tileCounter(0), Level.tileCounter(1));
    private static final int STEEPEST = 8;
    private static final long LARGE_SIZE = 1_000_000;

    /** The graph is one cycle of instructions, so that they share the outer loop and it needs no correction. */
    static Optional<TileGraph> of(InstanceGraph graph, Level outer, Level inner) {
        InstanceGraph strip = graph.enter(COORDINATES.subList(0, 1), outer.rectangular(graph));
        return Correction.ofAll(strip, inner).map(correction -> {
            InstanceGraph inside = strip.enter(COORDINATES.subList(1, 2), correction.placement());
            Placement tile = Placement.of(inside, (instruction, points) -> Parameters.asOutputs(points, COORDINATES));
            IntegerSet tiles = tile.values().values().stream()
                    .map(Relation::range)
                    .reduce(IntegerSet.empty(COORDINATES), IntegerSet::union);
            Relation links =
                    graph.edges().stream().map(tile::across).reduce(Relations.none(COORDINATES), Relation::union);
            return new TileGraph(inside, tiles, links, correction);
        });
    }

    /** Whether no dependence joins tiles that differ in the second coordinate. */
    boolean hasIndependentColumns() {
        return !Relations.changes(links, 1) && Relations.hasSeveral(large().project(COORDINATES.subList(1, 2)));
    }

    /** Whether no dependence joins two tiles with the same first coordinate, and there are two such. */
    boolean hasIndependentRows() {
        Relation withinRows = links.intersect(List.of(Constraint.equal(links.distance(0), Affine.of(0))));
        return !Relations.changes(withinRows, 1)
                && !Relations.isInjective(Relation.of(large(), 1).inverse());
    }

    /** The least s for which each dependence between tiles raises s·first + second, if tiles then share wavefronts. */
    OptionalInt slope() {
        Affine down = links.distance(0);
        Relation betweenRows = links.intersect(List.of(Constraint.atLeast(down, Affine.of(1))));
        return IntStream.rangeClosed(1, STEEPEST)
                .filter(slope -> !betweenRows.canBePositive(
                        Affine.of(1).minus(down.times(slope).plus(links.distance(1)))))
                .limit(1)
                .filter(slope -> !Relations.isInjective(wavefront(slope).intersectDomain(large())))
                .findFirst();
    }

    /** The tiles of a large problem. That two can run at once only at some degenerate size is of no use. */
    private IntegerSet large() {
        IntegerSet large = Relations.at(tiles, LARGE_SIZE);
        return large.isEmpty() ? tiles : large;
    }

    static Relation wavefront(int slope) {
        return Relations.function(
                COORDINATES,
                List.of(Affine.variable(COORDINATES.get(0)).times(slope).plus(Affine.variable(COORDINATES.get(1)))));
    }

    Optional<FreeSchedule> free() {
        try {
            return FreeSchedule.of(tiles.withoutExistentials().coalesce(), Relations.tidy(Relations.forwards(links)))
                    .filter(FreeSchedule::isParallel);
        } catch (BudgetExceeded tooHard) {
            return Optional.empty();
        }
    }

    /** One tile, counted by its step and then by its coordinates. */
    InstanceGraph inSteps(Relation time) {
        List<String> names = List.of(COORDINATES.get(0), COORDINATES.get(1), "#step");
        IntegerSet condition = Parameters.fromOutputs(Relation.of(time.pairs(), 0), names);
        return inside.countedBy(List.of("#step", COORDINATES.get(0), COORDINATES.get(1)), condition);
    }

    /** One tile, counted by its second coordinate and then by its first. */
    InstanceGraph byColumns() {
        return inside.countedBy(List.of(COORDINATES.get(1), COORDINATES.get(0)), IntegerSet.universe(List.of()));
    }
}
