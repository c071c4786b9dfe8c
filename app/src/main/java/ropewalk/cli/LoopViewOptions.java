package ropewalk.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import ropewalk.compile.RegionPlan;
import ropewalk.decompose.SolutionTree;
import ropewalk.dependence.Dependence;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.instances.RegionPicture.Basis;
import ropewalk.regions.Footprint;
import ropewalk.spread.RegionNest;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.loops.DependenceGraphs;
import ropewalk.viz.loops.FootprintFigure;
import ropewalk.viz.loops.InstanceFigure;
import ropewalk.viz.loops.InstanceView;
import ropewalk.viz.loops.InstanceView.Layout;
import ropewalk.viz.space.Camera;
import ropewalk.viz.tree.Bough;
import ropewalk.viz.tree.TreeFigure;

/** What {@code render} draws of C, Fortran and the loop language. */
final class LoopViewOptions {
    private static final double SIDE = 520;
    private static final double WIDTH = 900;

    @Option(
            names = "--colour",
            paramLabel = "BY",
            description = "For space: statement (the default), slice, time_step, tile or rank.")
    private @Nullable Grouping colour;

    @Option(
            names = "--arrows",
            paramLabel = "KIND",
            split = ",",
            description = "For space and dependences: only flow, anti or output.")
    private List<Dependence.Kind> kinds = new ArrayList<>();

    @Option(names = "--no-arrows", description = "For space: draw no dependences.")
    private boolean bare;

    @Option(
            names = "--basis",
            paramLabel = "B",
            description = "For space and dependences: nearest (the default), memory or value.")
    private @Nullable Basis basis;

    @Option(names = "--apart", description = "For space: each statement in a space of its own.")
    private boolean apart;

    @Option(names = "--cube", description = "For space: an axis for the innermost loop, where it would be folded.")
    private boolean cube;

    @Option(names = "--moved", description = "For space: what tile correction moves, and the cycle that it breaks.")
    private boolean moved;

    boolean isGiven() {
        return colour != null || !kinds.isEmpty() || bare || basis != null || apart || cube || moved;
    }

    Figure space(RegionPlan region, Map<String, Long> sizes, int ranks, OptionalInt step) {
        Grouping grouping = Objects.requireNonNullElse(colour, Grouping.STATEMENT);
        boolean scheduled = moved || step.isPresent() || (grouping != Grouping.STATEMENT && grouping != Grouping.SLICE);
        return InstanceFigure.of(
                scheduled
                        ? RegionPicture.scheduled(region, sizes, ranks)
                        : RegionPicture.asWritten(region, sizes, ranks),
                InstanceView.PLAIN
                        .withColour(grouping)
                        .withArrows(
                                Objects.requireNonNullElse(basis, Basis.NEAREST),
                                dependence -> !bare && isWanted(dependence))
                        .withLayout(apart ? Layout.APART : cube ? Layout.CUBE : Layout.FOLDED)
                        .withTiles(scheduled, moved)
                        .withStep(step),
                apart ? WIDTH : SIDE);
    }

    Figure dependences(RegionPlan region) {
        List<Dependence> all = Objects.requireNonNullElse(basis, Basis.NEAREST).of(region.dependences());
        return DependenceGraphs.reduced(
                region.scop(), all.stream().filter(this::isWanted).toList());
    }

    private boolean isWanted(Dependence dependence) {
        return kinds.isEmpty() || kinds.contains(dependence.kind());
    }

    static Figure tree(RegionPlan region) {
        RegionNest nest = RegionNest.of(region.distributor()).stream()
                .findFirst()
                .orElseThrow(() -> Failure.fault(region.scop().id() + " has no nest to spread"));
        return TreeFigure.of(Bough.unfold(SolutionTree.of(nest), nest.chosen(), Map.of()), nest);
    }

    static Figure footprints(List<Footprint> footprints, Map<String, Long> sizes) {
        return Figures.column(
                16,
                Mark.Anchor.START,
                footprints.stream()
                        .map(footprint -> FootprintFigure.of(footprint, sizes, List.of(), Camera.STANDARD, WIDTH))
                        .toList());
    }
}
