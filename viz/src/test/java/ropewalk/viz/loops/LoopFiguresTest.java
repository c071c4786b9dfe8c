package ropewalk.viz.loops;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.choice.Choices;
import ropewalk.choice.RegionChoices;
import ropewalk.choice.RegionPins;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.compile.Settings;
import ropewalk.dependence.Dependence;
import ropewalk.flow.CallGraph;
import ropewalk.flow.FlowGraph;
import ropewalk.instances.Grouping;
import ropewalk.instances.Instance;
import ropewalk.instances.RegionPicture;
import ropewalk.procedure.Unit;
import ropewalk.regions.Footprint;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Instruction;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.testing.Repository;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.space.Camera;

class LoopFiguresTest {
    private static ImperativeCompilation compile(Path file, RegionPins pins) {
        Choices choices = Choices.NONE.withRegions(RegionChoices.NONE.withOption(pins));
        return new ImperativeCompilation(
                List.of(new Source(file.toString(), Repository.read(file))), Settings.DEFAULT.withChoices(choices));
    }

    private static ImperativeCompilation compile(String name) {
        return compile(Repository.path("test-support/data/loops/" + name), RegionPins.NONE);
    }

    private static RegionPicture picture(String name, RegionPins pins, long size) {
        RegionPlan region = compile(Repository.path("test-support/data/loops/" + name), pins)
                .regions()
                .get(0);
        return RegionPicture.scheduled(region, RegionPicture.sizesOf(region.scop(), Map.of(), size), 2);
    }

    private static long count(Figure figure, Predicate<Mark> test) {
        List<Mark> marks = new ArrayList<>();
        figure.visit(new Point(0, 0), (origin, mark) -> marks.add(mark));
        return marks.stream().filter(test).count();
    }

    @Test
    void theFreeScheduleOfAWavefrontHasItsAntiDiagonalsAsSteps() {
        RegionPicture picture = picture("wavefront.c", RegionPins.NONE.withStrategy(Strategy.FREE), 8);
        assertThat(picture.instances())
                .hasSize(49)
                .allMatch(instance -> picture.groupOf(instance, Grouping.TIME_STEP)
                        == instance.counters().get(0) + instance.counters().get(1) - 2);
        assertThat(InstanceFigure.of(picture, InstanceView.PLAIN.withColour(Grouping.TIME_STEP), 500)
                        .words())
                .contains("13 time steps");
    }

    @Test
    void slicesAreCounted() {
        assertThat(picture("doubling-slices.c", RegionPins.NONE, 16).groupCount(Grouping.SLICE))
                .isEqualTo(8);
        assertThat(picture("polynomial-product.loop", RegionPins.NONE, 5).groupCount(Grouping.SLICE))
                .isEqualTo(11);
    }

    @Test
    void eachDependenceIsAnArrowUnlessItIsFiltered() {
        RegionPicture picture = picture("wavefront.c", RegionPins.NONE, 5);
        Predicate<Mark> head = mark -> mark instanceof Mark.Polyline line && line.closed();
        // One more stands in the legend.
        assertThat(count(InstanceFigure.of(picture, InstanceView.PLAIN, 500), head))
                .isEqualTo(2 * 4 * 3 + 1);
        InstanceView none = InstanceView.PLAIN.withArrows(
                RegionPicture.Basis.MEMORY, dependence -> dependence.kind() == Dependence.Kind.ANTI);
        assertThat(count(InstanceFigure.of(picture, none, 500), head)).isZero();
    }

    @Test
    void correctedTilesAreGlassAndShowTheCycleThatTheyBreak() {
        RegionPicture picture = picture("nussinov.c", RegionPins.NONE.withTile(List.of(2, 2, 2)), 6);
        Figure figure = InstanceFigure.of(
                picture,
                InstanceView.PLAIN
                        .withColour(Grouping.TILE)
                        .withTiles(true, true)
                        .withLayout(InstanceView.Layout.CUBE),
                500);
        assertThat(count(
                        figure,
                        mark -> mark instanceof Mark.Polyline line && line.pen().opacity() < 1))
                .isEqualTo(picture.groupCount(Grouping.TILE));
        assertThat(figure.words()).contains("moved out of a rectangular tile", "a cycle among");
    }

    @Test
    void aFoldedNestHidesNoInstanceAndJoinsOnlyNeighbouringCells() {
        RegionPlan region = compile(Repository.path("sample-programs/recurrences/smith-waterman.c"), RegionPins.NONE)
                .regions()
                .get(0);
        RegionPicture picture = RegionPicture.asWritten(region, RegionPicture.sizesOf(region.scop(), Map.of(), 5), 1);
        Placing placing = new Placing(picture, InstanceView.PLAIN, 500);
        List<Point> dots = picture.instances().stream().map(placing::of).toList();
        assertThat(dots)
                .allMatch(dot -> dots.stream()
                                .filter(other -> other.distance(dot) < 2 * placing.radius())
                                .count()
                        == 1);
        // From above and from the left into each of 25 cells, from the corner into the first, and one in the legend.
        assertThat(count(
                        InstanceFigure.of(picture, InstanceView.PLAIN, 500),
                        mark -> mark instanceof Mark.Polyline line && line.closed()))
                .isEqualTo(2 * 25 + 1 + 1);
    }

    @Test
    void smallTilesAreSpreadAsTheRealOnesAre() {
        RegionPlan region = compile(Repository.path("sample-programs/recurrences/smith-waterman.c"), RegionPins.NONE)
                .regions()
                .get(0);
        Instruction last = region.scop().instructions().get(3);
        int spread = region.distributor()
                        .distribution()
                        .orElseThrow()
                        .matrixOf(last)
                        .toString()
                        .startsWith("[1")
                ? 0
                : 1;
        RegionPicture picture = RegionPicture.spread(region, RegionPicture.sizesOf(region.scop(), Map.of(), 8), 4);
        Map<Long, Set<Integer>> ranks = picture.instances().stream()
                .filter(instance -> instance.instruction().span().equals(last.span()))
                .collect(Collectors.groupingBy(
                        instance -> instance.counters().get(spread),
                        Collectors.mapping(instance -> picture.groupOf(instance, Grouping.RANK), Collectors.toSet())));
        assertThat(ranks.values()).allMatch(ofOneLine -> ofOneLine.size() == 1);
        assertThat(Set.copyOf(ranks.values())).hasSizeGreaterThan(1);
        assertThat(InstanceFigure.of(picture, InstanceView.PLAIN, 500).words()).contains("the real tiles are");
    }

    @Test
    void anInstanceLightsUpItsElementsAndAnElementItsInstances() {
        RegionPicture picture = picture("wavefront.c", RegionPins.NONE, 5);
        Instance instance = new Instance(picture.scop().instructions().get(0), List.of(2L, 3L));
        Subject written = new Subject.Element("a", List.of(2L, 3L));
        assertThat(InstanceLinks.of(new InstanceFigure.Dot(instance), picture).marks())
                .containsEntry(written, Emphasis.WRITTEN)
                .containsEntry(new Subject.Element("a", List.of(1L, 3L)), Emphasis.READ);
        assertThat(InstanceLinks.of(written, picture).marks())
                .hasSize(4)
                .containsEntry(new InstanceFigure.Dot(instance), Emphasis.WRITTEN);
    }

    @Test
    void aStridedRegionHasOnlyItsEvenColumns() {
        Footprint footprint = Footprint.ofRegion(
                        compile("region-strided.f").regions().get(0).dependences())
                .get(0);
        Figure figure = FootprintFigure.of(footprint, Map.of("n", 3L, "m", 2L), List.of(), Camera.STANDARD, 800);
        assertThat(figure.targets().stream()
                        .map(target -> ((Subject.Element) target.subject()).at().get(1)))
                .containsOnly(2L, 4L, 6L);
    }

    @Test
    void aSelectionsSecondEntryIsShown() {
        Unit unit = compile("second-entry.f").units().get(0);
        Span loops = new Span(
                unit.source(),
                unit.source().line(16).start(),
                unit.source().line(21).end());
        FlowGraph flow = new FlowGraph(unit.procedure("twice").orElseThrow());
        assertThat(FlowFigures.flow(unit, flow, Optional.of(loops)).words()).contains("second entry", "unreachable");
        assertThat(FlowFigures.flow(unit, flow, Optional.empty()).words()).doesNotContain("entry");
        assertThat(FlowFigures.calls(new CallGraph(List.of(unit))).words())
                .contains("lines 5, 6", "spare never called");
    }

    @Test
    void theHeatMapShowsEachCellsQuickestTrial() {
        Figure figure = HeatMap.of(Map.of(
                List.of(1, 8, 4),
                2.0,
                List.of(1, 8, 16),
                3.0,
                List.of(1, 16, 4),
                Double.POSITIVE_INFINITY,
                List.of(2, 8, 4),
                1.0,
                List.of(1, 32, 8),
                1.5));
        assertThat(figure.words())
                .contains("loop 2 down, and loop 3 across", "1.00", "3.00", "1.50", "×")
                .doesNotContain("2.00");
    }

    static List<Path> loops() {
        return Repository.files("test-support/data/loops", "");
    }

    @ParameterizedTest
    @MethodSource("loops")
    void everyRegionCanBeDrawnInEveryColouring(Path file) {
        for (RegionPlan region : compile(file, RegionPins.NONE).regions()) {
            RegionPicture picture =
                    RegionPicture.scheduled(region, RegionPicture.sizesOf(region.scop(), Map.of(), 5), 3);
            for (Grouping grouping : Grouping.values()) {
                Figure figure = InstanceFigure.of(
                        picture,
                        InstanceView.PLAIN
                                .withColour(grouping)
                                .withTiles(true, false)
                                .withLayout(
                                        switch (grouping) {
                                            case TILE -> InstanceView.Layout.APART;
                                            case RANK -> InstanceView.Layout.CUBE;
                                            default -> InstanceView.Layout.FOLDED;
                                        }),
                        500);
                assertThat(figure.targets()).anyMatch(target -> target.subject() instanceof InstanceFigure.Dot);
                assertThat(figure.width()).isBetween(50.0, 700.0);
            }
            assertThat(DependenceGraphs.reduced(
                                    region.scop(), region.dependences().direct())
                            .words())
                    .contains("S1");
        }
    }
}
