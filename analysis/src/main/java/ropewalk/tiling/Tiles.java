package ropewalk.tiling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.affine.Grain;
import ropewalk.affine.Nest;
import ropewalk.affine.OuterLoops;
import ropewalk.affine.Statement;
import ropewalk.affine.Threads;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Scop;

/** Tiles of a region's affine bands: rectangular where that is legal, and else after skewing. */
public final class Tiles {
    private static final String METHOD = "affine tiles";

    private Tiles() {}

    /** With {@code throughTime}, a band with no parallel row runs in wavefronts even if an inner loop is parallel. */
    public static Attempt of(Scop scop, Nest region, Threads threads, Wishes wishes, boolean throughTime) {
        GivenOrder order = new GivenOrder(region, wishes);
        TileGrain grain = new TileGrain(
                scop,
                threads,
                wishes.tile(),
                wishes.tileOrder().isEmpty() ? new PointLoops(scop, threads)::of : order::of);
        OuterLoops outer = new OuterLoops(threads, grain, throughTime);
        Schedule tree = outer.around(region);
        if (order.objection().isPresent()) {
            return new Attempt.Refused(Strategy.TILES, METHOD, order.objection().get());
        }
        Optional<Statement> heaviest = region.statements().stream()
                .filter(statement -> grain.sizesOf(statement).stream().anyMatch(size -> size > 1))
                .max(Comparator.comparing(statement ->
                        threads.extents().instances(statement.members().get(0))));
        if (heaviest.isEmpty()) {
            return new Attempt.Scheduled(
                    Strategy.TILES, "reordered loops", scop, tree, List.of(), threads.explanation());
        }
        List<Integer> sizes = grain.sizesOf(heaviest.get());
        String shape = grain.isSkewed() ? "skewed tiles" : "rectangular tiles";
        String method = outer.ways().contains(OuterLoops.Way.WAVEFRONT)
                ? "wavefronts of " + shape
                : tree.isParallel() ? "parallel " + shape : shape;
        List<String> explanation = new ArrayList<>(threads.explanation());
        explanation.add("The tiles of " + heaviest.get() + " are "
                + sizes.stream().map(String::valueOf).collect(Collectors.joining(" × ")) + " along "
                + String.join(", ", heaviest.get().counters().subList(0, sizes.size())) + ".");
        return new Attempt.Scheduled(Strategy.TILES, method, scop, tree, sizes, List.copyOf(explanation));
    }

    /** For the inside of a parallel loop that was chosen elsewhere. */
    public static Grain grain(Scop scop, Threads threads) {
        return new TileGrain(scop, threads, List.of(), new PointLoops(scop, threads)::of);
    }
}
