package ropewalk.closure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.GraphPath;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Instruction;

/**
 * What tile correction does to a region at small sizes, instance by instance, for pictures.
 *
 * @param cycle dependences that lead from a rectangular tile through others back to it, each starting in the tile where
 *     the last one ended; empty if the rectangular tiles form no cycle
 */
public record CorrectedTiles(List<Placed> instances, List<Link> cycle) {
    /**
     * An instance and its tile, with a coordinate for each tile size. That of a loop which is not around it starts as 0.
     *
     * @param counters as the source has them
     */
    public record Placed(Instruction instruction, List<Long> counters, List<Long> rectangular, List<Long> corrected) {
        public boolean moved() {
            return !rectangular.equals(corrected);
        }
    }

    /** The sink depends on the source. */
    public record Link(Placed source, Placed sink) {}

    private record Key(Instruction instruction, List<Long> counters) {}

    /** The tiles of {@link ClosureSchedules#correctedTiles}, or empty if that refuses. It lists every instance. */
    public static Optional<CorrectedTiles> of(Dependences dependences, Wishes wishes, Map<String, Long> sizes) {
        Nesting nesting = new Nesting();
        if (!(ClosureSchedules.correctedTiles(dependences, wishes, nesting) instanceof Attempt.Scheduled scheduled)) {
            return Optional.empty();
        }
        Map<Key, Placed> placed = new LinkedHashMap<>();
        for (Nesting.Leaf leaf : nesting.leaves()) {
            leaf.run().time().bind(sizes).pairs().points().forEach(point -> {
                Placed instance = place(leaf, Level.tiles(scheduled.tile()), point);
                placed.put(new Key(instance.instruction, instance.counters), instance);
            });
        }
        Graph<List<Long>, Link> tiles = new DefaultDirectedGraph<>(null, null, false);
        placed.values().forEach(instance -> tiles.addVertex(instance.rectangular));
        // Separate nests run one after the other, though their tiles have the same coordinates.
        for (Dependence dependence : dependences.direct().stream()
                .filter(one -> one.source().sharedDepth(one.sink()) > 0)
                .toList()) {
            int split = dependence.source().depth();
            dependence.pairs().bind(sizes).pairs().points().forEach(pair -> {
                Placed source = Objects.requireNonNull(placed.get(new Key(dependence.source(), part(pair, 0, split))));
                Placed sink =
                        Objects.requireNonNull(placed.get(new Key(dependence.sink(), part(pair, split, pair.length))));
                if (!source.rectangular.equals(sink.rectangular)) {
                    tiles.addEdge(source.rectangular, sink.rectangular, new Link(source, sink));
                }
            });
        }
        return Optional.of(new CorrectedTiles(List.copyOf(placed.values()), shortestCycle(tiles)));
    }

    private static Placed place(Nesting.Leaf leaf, List<Level> levels, long[] point) {
        Instruction instruction = leaf.run().instruction();
        List<Long> rectangular = new ArrayList<>();
        List<Long> corrected = new ArrayList<>();
        for (Level level : levels) {
            long own = 0;
            if (level.isAround(instruction)) {
                int sign = Long.signum(instruction.loops().get(level.depth()).stride());
                own = Math.floorDiv(sign * point[level.depth()], level.width(instruction));
            }
            int loop = leaf.counters().indexOf(Level.tileCounter(level.depth()));
            rectangular.add(own);
            corrected.add(loop < 0 ? own : point[instruction.depth() + loop]);
        }
        return new Placed(instruction, part(point, 0, instruction.depth()), rectangular, corrected);
    }

    private static List<Long> part(long[] point, int from, int to) {
        return Arrays.stream(point, from, to).boxed().toList();
    }

    private static List<Link> shortestCycle(Graph<List<Long>, Link> tiles) {
        List<Link> shortest = List.of();
        for (Link link : tiles.edgeSet()) {
            GraphPath<List<Long>, Link> back =
                    BFSShortestPath.findPathBetween(tiles, link.sink.rectangular, link.source.rectangular);
            if (back != null && (shortest.isEmpty() || back.getLength() + 1 < shortest.size())) {
                shortest = Stream.concat(Stream.of(link), back.getEdgeList().stream())
                        .toList();
            }
            if (shortest.size() == 2) {
                break;
            }
        }
        return shortest;
    }
}
