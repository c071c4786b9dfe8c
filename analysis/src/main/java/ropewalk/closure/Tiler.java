package ropewalk.closure;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Scop;
import ropewalk.sets.Relation;

/** Tiles each cycle of instructions, and finds the tiles that can run at once. */
final class Tiler {
    /** How tiles run, from the least telling to the most. */
    enum Parallelism {
        NONE("corrected tiles"),
        LOOP("corrected tiles in a parallel loop"),
        SLICES("slices of corrected tiles"),
        WAVEFRONTS("wavefronts of corrected tiles"),
        FREE("the free schedule of corrected tiles");

        final String method;

        Parallelism(String method) {
            this.method = method;
        }
    }

    /** Long rows, as the second loop is most often the one that runs along memory. */
    private static final List<Integer> USUAL_SIZES = List.of(32, 256);

    private static final int MOST_PIECES_TO_SPLIT = 8;

    private final Scop scop;
    private final Wishes wishes;
    private final List<Integer> sizes;
    private final Nesting nesting;
    private final boolean freely;
    private final Set<Parallelism> used = new TreeSet<>(Set.of(Parallelism.NONE));

    /** {@code freely} asks for the free schedule of the tiles before any wavefront. */
    Tiler(Scop scop, Wishes wishes, Nesting nesting, boolean freely) {
        this.scop = scop;
        this.wishes = wishes;
        this.nesting = nesting;
        this.freely = freely;

        this.sizes = (wishes.tile().isEmpty() ? USUAL_SIZES : wishes.tile())
                .stream().limit(scop.depth()).toList();
    }

    List<Integer> sizes() {
        return sizes;
    }

    Parallelism parallelism() {
        if (nesting.isParallel()) {
            used.add(Parallelism.LOOP);
        }
        return Collections.max(used);
    }

    /** The loops over tiles, then those within a tile. */
    List<Level> levels(InstanceGraph graph) {
        List<Level> within = wishes.tileOrder().isEmpty()
                ? PointOrder.forLocality(scop, graph)
                : PointOrder.named(graph, wishes.tileOrder());
        if (!within.isEmpty()) {
            nesting.remark(
                    graph,
                    "within a tile the loops run in the order "
                            + within.stream().map(level -> level.loop(graph)).collect(Collectors.joining(", "))
                            + (wishes.tileOrder().isEmpty() ? ", so that the innermost runs along memory." : "."));
        }
        boolean jams = wishes.tileOrder().isEmpty() && !wishes.plain();
        return Stream.concat(Level.tiles(sizes).stream(), (jams ? PointOrder.jammed(graph, within) : within).stream())
                .toList();
    }

    Schedule order(InstanceGraph graph) {
        return Schedule.sequence(graph.components().stream().map(this::cycle).toList());
    }

    private Schedule cycle(InstanceGraph graph) {
        if (graph.depth() == 0) {
            return nesting.sequential(graph, List.of());
        }
        List<Level> levels = levels(graph);
        Level outer = levels.get(0);
        Placement strips = outer.rectangular(graph);
        if (!strips.carriesAny(graph.edges())) {
            use(graph, Parallelism.SLICES, "no dependence joins tiles that differ along " + outer.loop(graph) + ".");
            InstanceGraph strip = graph.enter(List.of(outer.counter(graph)), strips);
            return outer.loop(graph, Manner.PARALLEL, within(strip, levels.subList(1, levels.size())));
        }
        Optional<TileGraph> plane =
                sizes.size() > 1 && graph.depth() > 1 ? TileGraph.of(graph, outer, levels.get(1)) : Optional.empty();
        return plane.flatMap(tiles -> inParallel(graph, tiles, levels))
                .or(() -> split(graph, levels))
                .orElseGet(() -> graph.edges().stream().anyMatch(InstanceGraph.Edge::commutes)
                        ? within(graph, levels)
                        : nesting.order(graph, levels, Level::tiles));
    }

    private Optional<Schedule> inParallel(InstanceGraph graph, TileGraph tiles, List<Level> levels) {
        Level outer = levels.get(0);
        Level inner = levels.get(1);
        Function<InstanceGraph, Schedule> body = tile -> {
            nesting.record(graph, inner, tiles.correction());
            return within(tile, levels.subList(2, levels.size()));
        };
        if (tiles.hasIndependentColumns()) {
            use(graph, Parallelism.SLICES, "no dependence joins tiles that differ along " + inner.loop(graph) + ".");
            return Optional.of(inner.loop(
                    graph, Manner.PARALLEL, outer.loop(graph, Manner.SEQUENTIAL, body.apply(tiles.byColumns()))));
        }
        if (!freely && tiles.hasIndependentRows()) {
            use(graph, Parallelism.LOOP, "tiles that differ only along " + inner.loop(graph) + " run at once.");
            return Optional.of(outer.loop(
                    graph, Manner.SEQUENTIAL, inner.loop(graph, Manner.PARALLEL, body.apply(tiles.inside()))));
        }
        Optional<Relation> time = freely
                ? free(graph, tiles).or(() -> wavefronts(graph, tiles))
                : wavefronts(graph, tiles).or(() -> free(graph, tiles));
        return time.map(steps -> {
            Schedule tile = body.apply(tiles.inSteps(steps));
            Relation row = steps.intersectDomain(tiles.tiles());
            Relation together = row.andThen(row.inverse());
            boolean rowsDiffer = Relations.changes(together, 0);
            return new Schedule.Loop(
                    "wave",
                    Schedule.Role.TIME_STEP,
                    Manner.SEQUENTIAL,
                    outer.loop(
                            graph,
                            rowsDiffer ? Manner.PARALLEL : Manner.SEQUENTIAL,
                            inner.loop(graph, rowsDiffer ? Manner.INDEPENDENT : Manner.PARALLEL, tile)));
        });
    }

    private Optional<Relation> wavefronts(InstanceGraph graph, TileGraph tiles) {
        OptionalInt slope = tiles.slope();
        if (slope.isEmpty()) {
            return Optional.empty();
        }
        use(
                graph,
                Parallelism.WAVEFRONTS,
                "tiles run at once where " + (slope.getAsInt() == 1 ? "" : slope.getAsInt() + " times ")
                        + "their first coordinate plus their second is the same.");
        return Optional.of(TileGraph.wavefront(slope.getAsInt()));
    }

    private Optional<Relation> free(InstanceGraph graph, TileGraph tiles) {
        return tiles.free().map(free -> {
            use(
                    graph,
                    Parallelism.FREE,
                    "each tile runs at its longest distance from one that depends on none. " + free.provenance());
            return free.time();
        });
    }

    /** Tiles that hang together may still hold slices that do not. */
    private Optional<Schedule> split(InstanceGraph graph, List<Level> levels) {
        if (graph.pieces() > MOST_PIECES_TO_SPLIT) {
            return Optional.empty();
        }
        return NamedSlices.of(graph)
                .filter(slices -> slices.exact()
                        && Relations.hasSeveral(slices.representatives(graph))
                        && !slices.isLopsided(graph))
                .map(slices -> {
                    use(
                            graph,
                            Parallelism.SLICES,
                            "a tile holds several independent slices, so it is split among them.");
                    return slices.schedule(graph.relax(), levels, nesting);
                });
    }

    /** Updates change places only here, within what one thread runs. */
    private Schedule within(InstanceGraph graph, List<Level> levels) {
        return nesting.sequential(graph.relax(), levels);
    }

    private void use(InstanceGraph graph, Parallelism parallelism, String remark) {
        used.add(parallelism);
        nesting.remark(graph, remark);
    }
}
