package ropewalk.viz.algebra;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;

/** An array's elements on their way to the aligned layout. Each keeps its colour, that of its row, and its subscripts. */
public final class RealignmentFigure {
    private static final double WIDEST_CELL = 64;
    private static final double NARROWEST_TEXT = 220;

    /** What the axes take, and with them the title and the caption. */
    private static final Point SURROUND = new Point(44, 118);

    private static final int MOST_AXES = 3;
    private static final int MOST_TICKS = 12;
    private static final Lettering TICK = Lettering.NOTE.sized(10.5);

    private final Sketch sketch = new Sketch();
    private final Realignment motion;
    private final int dimensions;
    private final double textWidth;
    private final List<Double> layers;
    private final Point layerSize;
    private final DoubleSummaryStatistics columns;
    private final DoubleSummaryStatistics rows;
    private final DoubleSummaryStatistics across;
    private final DoubleSummaryStatistics down;
    private final double pitch;

    private RealignmentFigure(Realignment motion, double width, double height) {
        textWidth = Math.max(NARROWEST_TEXT, width);
        this.motion = motion;
        dimensions = motion.moves().get(0).from().size();
        List<List<Double>> ends = motion.moves().stream()
                .flatMap(move -> Stream.of(start(move), move.to()))
                .toList();
        columns = ends.stream().mapToDouble(at -> at.get(at.size() - 1)).summaryStatistics();
        rows = ends.stream().mapToDouble(RealignmentFigure::row).summaryStatistics();
        layers = ends.stream()
                .filter(at -> at.size() == MOST_AXES)
                .map(at -> at.get(0))
                .distinct()
                .sorted()
                .toList();
        layerSize = new Point(extent(columns) + 0.4, extent(rows) + 0.6);
        across = ends.stream().mapToDouble(at -> flat(at).x()).summaryStatistics();
        down = ends.stream().mapToDouble(at -> flat(at).y()).summaryStatistics();
        pitch = Math.min(
                WIDEST_CELL,
                Math.min(
                        Math.max(130, width - SURROUND.x()) / extent(across),
                        Math.max(110, height - SURROUND.y()) / extent(down)));
    }

    /** {@code share} runs from 0, the array as it lies, to 1, the aligned layout. The cells grow to fill the room. */
    public static Figure of(Realignment motion, double share, double width, double height) {
        if (motion.moves().isEmpty()
                || Math.max(
                                motion.moves().get(0).from().size(),
                                motion.iterators().size())
                        > MOST_AXES) {
            return Figures.paragraph(
                    motion.moves().isEmpty()
                            ? "The reference reads nothing at the small size of this picture."
                            : "The layout has more than three axes, and is not drawn.",
                    Lettering.NOTE,
                    NARROWEST_TEXT);
        }
        return new RealignmentFigure(motion, width, height).draw(share);
    }

    private Figure draw(double share) {
        boolean moves = !motion.iterators().isEmpty();
        boolean aligned = moves && share > 0.5;
        motion.moves().stream()
                .map(move -> place(move.to()))
                .distinct()
                .forEach(at -> square(
                        at, 0.44, Pen.line(Role.MUTED.blend(Role.PAPER, 0.3), 1).inDashes()));
        LongSummaryStatistics firsts =
                motion.moves().stream().mapToLong(move -> move.from().get(0)).summaryStatistics();
        for (Realignment.Move move : motion.moves()) {
            Point at = place(start(move)).towards(place(move.to()), share);
            Ink ink = Role.ACCENT.blend(
                    Role.PAPER,
                    0.85
                            - 0.8
                                    * (move.from().get(0) - firsts.getMin())
                                    / Math.max(1, firsts.getMax() - firsts.getMin()));
            square(
                    at,
                    0.45,
                    Pen.fill(ink).outlined(move.contested() ? Role.BAD : Role.PAPER, move.contested() ? 3 : 0.5));
            String label = move.from().stream().map(Quantities::signed).collect(Collectors.joining(","));
            double size = Math.min(14, 0.8 * pitch / Lettering.BODY.sized(1).width(label));
            if (size >= 7) {
                sketch.text(
                        at.x(),
                        at.y(),
                        label,
                        Anchor.MIDDLE,
                        Lettering.BODY.sized(size).in(new Ink.LegibleOn(ink)));
            }
        }
        List<String> axes = aligned
                ? motion.iterators()
                : IntStream.range(0, dimensions)
                        .mapToObj(axis -> "a" + (char) ('₁' + axis))
                        .toList();
        axes(axes);
        boolean inPlace = motion.moves().stream().allMatch(move -> start(move).equals(move.to()));
        String words = !moves
                ? motion.remark()
                : inPlace
                        ? "Each element that is read lies at the place of its reader already, so nothing moves."
                        : aligned
                                ? "Element a has moved to T·a + t, the place of the iteration that reads it."
                                : "The elements that are read, with their subscripts. T will take them to the dashed places.";
        Sketch caption = new Sketch();
        caption.place(0, 0, Figures.paragraph(words, Lettering.NOTE, textWidth));
        caption.reserve(0, 0, textWidth, 3 * Lettering.NOTE.lineHeight());
        return Figures.column(
                5,
                Anchor.MIDDLE,
                Figures.text(motion.array() + (aligned ? ", aligned" : ", as it lies"), Lettering.HEADING),
                sketch.figure(),
                caption.figure());
    }

    private void axes(List<String> names) {
        double left = (across.getMin() - 0.5) * pitch;
        double top = (down.getMin() - 0.5) * pitch;
        double right = (across.getMax() + 0.5) * pitch;
        double bottom = (down.getMax() + 0.5) * pitch;
        // The figure keeps its size while the names change.
        sketch.reserve(left - 24, top - 18, right - left + 44, bottom - top + 36);
        if (names.size() == MOST_AXES) {
            for (double layer : layers) {
                Point corner = place(List.of(layer, rows.getMin(), columns.getMin()));
                sketch.text(
                        corner.x() - 0.45 * pitch,
                        corner.y() - 0.5 * pitch - 7,
                        names.get(0) + " = " + Quantities.signed(Math.round(layer)),
                        Anchor.START,
                        TICK);
            }
        }
        sketch.text(right + 4, top - 8, names.get(names.size() - 1), Anchor.START, Lettering.SYMBOL.sized(13));
        if (!hasLayers()) {
            ticks(across)
                    .forEach(tick -> sketch.text(tick * pitch, top - 8, Quantities.signed(tick), Anchor.MIDDLE, TICK));
        }
        if (names.size() > 1) {
            sketch.text(left - 5, bottom + 8, names.get(names.size() - 2), Anchor.END, Lettering.SYMBOL.sized(13));
            if (!hasLayers()) {
                ticks(down)
                        .forEach(
                                tick -> sketch.text(left - 5, tick * pitch, Quantities.signed(tick), Anchor.END, TICK));
            }
        }
    }

    private static List<Long> ticks(DoubleSummaryStatistics range) {
        long stride = 1 + (long) (range.getMax() - range.getMin()) / MOST_TICKS;
        return LongStream.iterate(
                        (long) Math.ceil(range.getMin()), tick -> tick <= range.getMax(), tick -> tick + stride)
                .boxed()
                .toList();
    }

    private void square(Point centre, double half, Pen pen) {
        sketch.box(
                centre.x() - half * pitch,
                centre.y() - half * pitch,
                2 * half * pitch,
                2 * half * pitch,
                0.14 * pitch,
                pen);
    }

    private boolean hasLayers() {
        return dimensions == MOST_AXES || motion.iterators().size() == MOST_AXES;
    }

    private Point place(List<Double> at) {
        return new Point(0, 0).towards(flat(at), pitch);
    }

    /** The last coordinate runs across and the one before it down. A third sets the layers out in a square. */
    private Point flat(List<Double> at) {
        int layer = at.size() == MOST_AXES ? layers.indexOf(at.get(0)) : 0;
        int abreast = Math.max(1, (int) Math.ceil(Math.sqrt(layers.size())));
        return new Point(
                at.get(at.size() - 1) + (layer % abreast) * layerSize.x(),
                row(at) + Math.floorDiv(layer, abreast) * layerSize.y());
    }

    private static double row(List<Double> at) {
        return at.size() == 1 ? 1 : at.get(at.size() - 2);
    }

    private static double extent(DoubleSummaryStatistics range) {
        return 1 + range.getMax() - range.getMin();
    }

    private static List<Double> start(Realignment.Move move) {
        return move.from().stream().map(Long::doubleValue).toList();
    }
}
