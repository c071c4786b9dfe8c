package ropewalk.viz.loops;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.regions.Footprint;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.space.Camera;
import ropewalk.viz.space.Extent;

/** An array's USE, MOD, KILL and EUSE side by side, as pictures of its elements. */
public final class FootprintFigure {
    private static final int MOST_ELEMENTS = 8000;
    private static final double GAP = 14;

    private record Panel(String title, String meaning, Ink ink, Relation elements) {}

    private FootprintFigure() {}

    /**
     * About {@code width} wide.
     *
     * @param iteration the counters that the footprint takes as fixed; none for a whole region
     */
    public static Figure of(
            Footprint footprint, Map<String, Long> sizes, List<Long> iteration, Camera camera, double width) {
        List<Panel> panels = List.of(
                new Panel("USE", "may be read", new Ink.OfRank(0), footprint.use()),
                new Panel("MOD", "may be written", new Ink.OfRank(1), footprint.mod()),
                new Panel("KILL", "surely written", new Ink.OfRank(5), footprint.kill()),
                new Panel("EUSE", "read before written", new Ink.OfRank(2), footprint.exposed()));
        String name = footprint.array().name();
        int rank = footprint.use().outputs().size();
        Optional<List<List<Long>>> all =
                listed(footprint.use().union(footprint.mod()).bind(sizes).range());
        if (rank == 0 || rank > 3 || all.isEmpty() || all.get().isEmpty()) {
            String cause = rank == 0
                    ? "is a scalar"
                    : rank > 3
                            ? "has over three dimensions"
                            : all.isEmpty()
                                    ? "has unknown subscripts, or too many elements"
                                    : "is not touched at these sizes";
            return Figures.text(name + " " + cause + ", so there is no picture", Lettering.NOTE);
        }
        List<String> axes = IntStream.range(0, rank)
                .mapToObj(axis -> "e" + (char) ('₁' + axis))
                .toList();
        List<Extent> extents = Plot.around(all.get(), rank);
        int columns = rank == 1 ? 1 : width < 640 ? 2 : 4;
        Plot plot = new Plot(
                axes,
                extents,
                camera,
                Math.min(
                        (width - GAP * columns) / columns,
                        56 + 24 * extents.stream().mapToDouble(Extent::length).sum()),
                Plot.WIDEST_PITCH);
        List<Figure> drawn = panels.stream()
                .map(panel -> Figures.column(
                        3,
                        Anchor.MIDDLE,
                        Figures.row(
                                6,
                                Figures.text(panel.title() + " " + name, Lettering.HEADING),
                                Figures.text(panel.meaning(), Lettering.NOTE)),
                        cells(
                                plot,
                                name,
                                all.get(),
                                Set.copyOf(listed(at(panel.elements().bind(sizes), iteration))
                                        .orElse(List.of())),
                                panel.ink())))
                .toList();
        return Figures.flow(GAP, width, Anchor.MIDDLE, drawn);
    }

    private static IntegerSet at(Relation elements, List<Long> iteration) {
        return elements.intersect(IntStream.range(
                                0, Math.min(iteration.size(), elements.inputs().size()))
                        .mapToObj(level -> Constraint.equal(
                                Affine.variable(elements.inputs().get(level)), Affine.of(iteration.get(level))))
                        .toList())
                .range();
    }

    private static Optional<List<List<Long>>> listed(IntegerSet elements) {
        try {
            return elements.count().doubleValue() > MOST_ELEMENTS
                    ? Optional.empty()
                    : Optional.of(elements.points()
                            .map(point -> Arrays.stream(point).boxed().toList())
                            .toList());
        } catch (IllegalArgumentException unbounded) {
            return Optional.empty();
        }
    }

    private static Figure cells(Plot plot, String name, List<List<Long>> all, Set<List<Long>> inside, Ink ink) {
        Sketch sketch = new Sketch();
        plot.frame(sketch);
        for (List<Long> element : all.stream()
                .sorted(Comparator.comparingDouble(element -> -plot.depth(element)))
                .toList()) {
            boolean member = inside.contains(element);
            double half = plot.pitch() * (plot.isSolid() ? member ? 0.26 : 0.07 : 0.44);
            Point at = plot.at(element);
            sketch.box(
                    at.x() - half,
                    at.y() - half,
                    2 * half,
                    2 * half,
                    plot.isSolid() ? half : half / 4,
                    Pen.fill(member ? ink : Role.RULE.blend(Role.PAPER, plot.isSolid() ? 0 : 0.5))
                            .outlined(Role.PAPER, 0.4));
            sketch.target(
                    at.x() - half,
                    at.y() - half,
                    2 * half,
                    2 * half,
                    new Subject.Element(name, element),
                    name + element);
        }
        return sketch.figure();
    }
}
