package ropewalk.planner;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import ropewalk.choice.ArrayPins;
import ropewalk.choice.Pins;
import ropewalk.cost.Workload;
import ropewalk.decompose.Candidates;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Share;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.plan.Spread;
import ropewalk.sets.Affine;
import ropewalk.sets.Range;

/** The spreads that the planner may choose among for one nest, the plainest first. */
final class Options {
    /** A deeper nest has too many rows of zeros and ones to weigh them all. */
    private static final int DEEPEST_EXHAUSTED = 4;

    private static final int MOST_GRIDS = 12;

    private Options() {}

    /**
     * Just the sequential spread when nothing else is allowed, and otherwise without it.
     *
     * @param dealing the mappings that would even out some nest of the program, which its neighbours may want to share
     */
    static List<Spread> of(Nest nest, Pins pins, Workload workload, int ranks, List<Mapping> dealing) {
        Matrix pinned = pins.matrix();
        List<Matrix> matrices = pinned != null ? List.of(pinned) : matrices(nest, pins, ranks);
        List<Spread> spreads = new ArrayList<>(
                matrices.stream().flatMap(c -> mapped(nest, c, pins, workload)).toList());
        Matrix outermost = Matrix.identity(1, nest.loops().size());
        if (pins.mapping() == null && matrices.contains(outermost)) {
            dealing.forEach(mapping -> spreads.add(new Spread(outermost, mapping)));
        }
        return spreads.isEmpty() ? List.of(sequential(nest)) : spreads;
    }

    static Spread sequential(Nest nest) {
        return new Spread(Candidates.sequential(nest), Mapping.BLOCK);
    }

    private static List<Matrix> matrices(Nest nest, Pins pins, int ranks) {
        List<Matrix> all = new ArrayList<>(Candidates.singleLoops(nest));
        all.addAll(Candidates.withoutCopies(nest));
        all.addAll(Candidates.otherIntegers(nest));
        if (nest.distributableDepth() <= DEEPEST_EXHAUSTED) {
            all.addAll(LongStream.range(1, 1L << nest.distributableDepth())
                    .mapToObj(bits -> Candidates.spreading(nest, bits))
                    .toList());
        }
        all.addAll(suitingPins(nest, pins));
        Grid grid = pins.grid();
        if (grid != null) {
            all.addAll(Candidates.grids(nest));
            all.removeIf(c -> c.rows() != grid.dimensions());
        } else {
            Candidates.grids(nest).stream()
                    .filter(c -> !Grid.balanced(ranks, c.rows()).extents().contains(1))
                    .limit(MOST_GRIDS)
                    .forEach(all::add);
        }
        List<Long> offset = pins.offset();
        return all.stream()
                .distinct()
                .filter(c -> offset == null || offset.size() == c.rows())
                .toList();
    }

    /** C = D·F, for each pinned D. */
    private static List<Matrix> suitingPins(Nest nest, Pins pins) {
        List<Matrix> suiting = new ArrayList<>();
        for (Reference reference : nest.references()) {
            ArrayPins array = pins.array(nest.nameOf(reference.array()));
            Stream.ofNullable(array.matrix()).forEach(d -> suiting.add(d.times(nest.accessMatrix(reference))));
        }
        nest.results().keySet().stream()
                .map(result -> pins.array(nest.nameOf(result)).matrix())
                .filter(Objects::nonNull)
                .forEach(d -> suiting.add(
                        d.slice(0, nest.depth()).slice(0, nest.loops().size())));
        suiting.removeIf(c -> c.isZero()
                || !c.isIntegral()
                || !c.slice(nest.distributableDepth(), c.columns()).isZero());
        return suiting;
    }

    private static Stream<Spread> mapped(Nest nest, Matrix c, Pins pins, Workload workload) {
        if (c.isZero()) {
            return Stream.empty();
        } else if (pins.mapping() instanceof Mapping.BlockCyclic cyclic) {
            return Stream.of(new Spread(c, cyclic));
        }
        return Stream.of(Mapping.BLOCK, new Mapping.Block(growth(nest, c, workload)))
                .distinct()
                .map(mapping -> new Spread(c, mapping));
    }

    /** The power of the position that best describes the work of a virtual processor, judged by the first half's share. */
    private static int growth(Nest nest, Matrix c, Workload workload) {
        boolean rectangular = workload.bounds().stream()
                .allMatch(bound -> bound.expression().variables().size() <= 1);
        if (rectangular || nest.isSplitBy(c) || c.rows() > 1 || workload.iterations() == 0) {
            return 0;
        }
        Affine position = nest.times(c).get(0);
        Range range = workload.domain().range(position).orElseThrow();
        Share firstHalf =
                new Share(List.of(new Share.Stretch(null, Affine.of(Math.floorDiv(range.min() + range.max(), 2)), 0)));
        double share = workload.fraction(List.of(new Coordinate(position, 1)), firstHalf);
        return IntStream.of(0, 1, -1, 2, -2)
                .boxed()
                .min(Comparator.comparingDouble(growth -> {
                    double lighterHalf = Math.pow(0.5, Math.abs(growth) + 1);
                    return Math.abs(share - (growth >= 0 ? lighterHalf : 1 - lighterHalf));
                }))
                .orElseThrow();
    }
}
