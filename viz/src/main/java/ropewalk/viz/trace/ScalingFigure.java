package ropewalk.viz.trace;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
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

/** Measured speed-up against the number of ranks, beside the cost model's and the ideal, and the numbers behind it. */
public final class ScalingFigure {
    private static final double WIDTH = 300;
    private static final double HEIGHT = 220;
    private static final Pen IDEAL = Pen.line(Role.MUTED.blend(Role.PAPER, 0.4), 1);
    private static final Pen PREDICTED = Pen.line(Role.CAUTION, 1.8).inDashes();
    private static final Pen MEASURED = Pen.line(Role.ACCENT, 2.2);

    private final List<Row> rows;
    private final int mostRanks;
    private final double highest;
    private final Sketch sketch = new Sketch();

    /** One number of ranks. A prediction that is not a number is left out. */
    public record Row(int ranks, double seconds, double speedUp, double predicted) {}

    private ScalingFigure(List<Row> rows, int mostRanks) {
        this.rows = rows;
        this.mostRanks = mostRanks;
        highest = 1.05
                * rows.stream()
                        .flatMapToDouble(row -> DoubleStream.of(row.speedUp(), row.predicted()))
                        .filter(Double::isFinite)
                        .reduce(ideal(mostRanks), Math::max);
    }

    /**
     * The plot and its table.
     *
     * @param rows at least one, in rising order; speed-ups are over the first
     * @param mostRanks where the axis ends, so that it stays still while rows arrive
     */
    public static Figure of(List<Row> rows, int mostRanks) {
        ScalingFigure figure = new ScalingFigure(rows, mostRanks);
        return Figures.row(
                28, Anchor.START, List.of(figure.plot(), Figures.column(18, Anchor.START, figure.table(), legend())));
    }

    private Figure plot() {
        for (BigDecimal tick : Ticks.between(0, highest, 6)) {
            double y = at(0, tick.doubleValue()).y();
            Ink ink = tick.signum() == 0 ? Role.MUTED : Role.RULE.blend(Role.PAPER, 0.4);
            sketch.line(List.of(new Point(0, y), new Point(WIDTH, y)), Pen.line(ink, 1));
            sketch.text(-8, y, Ticks.label(tick), Anchor.END, Lettering.NOTE);
        }
        for (BigDecimal tick : Ticks.between(0, mostRanks, 9)) {
            if (tick.signum() > 0 && tick.stripTrailingZeros().scale() <= 0) {
                sketch.text(at(tick.intValue(), 0).x(), HEIGHT + 12, Ticks.label(tick), Anchor.MIDDLE, Lettering.NOTE);
            }
        }
        int base = rows.get(0).ranks();
        sketch.text(WIDTH / 2, HEIGHT + 30, "Ranks", Anchor.MIDDLE, Lettering.NOTE);
        sketch.text(-20, -16, "Speed-up over " + Quantities.count(base, "rank"), Anchor.START, Lettering.HEADING);
        sketch.line(List.of(at(base, 1), at(mostRanks, ideal(mostRanks))), IDEAL);
        curve(Row::predicted, PREDICTED, Pen.fill(Role.PAPER).outlined(Role.CAUTION, 1.6));
        curve(Row::speedUp, MEASURED, Pen.fill(Role.ACCENT));
        return sketch.figure();
    }

    private void curve(ToDoubleFunction<Row> value, Pen line, Pen dot) {
        List<Point> points = rows.stream()
                .filter(row -> Double.isFinite(value.applyAsDouble(row)))
                .map(row -> at(row.ranks(), value.applyAsDouble(row)))
                .toList();
        if (points.size() > 1) {
            sketch.line(points, line);
        }
        points.forEach(point -> sketch.disc(point, 3.8, dot));
    }

    private Figure table() {
        List<List<Figure>> lines = new ArrayList<>();
        lines.add(cells(Lettering.NOTE, "Ranks", "Time", "Speed-up", "Predicted", "Efficiency"));
        for (Row row : rows) {
            lines.add(cells(
                    Lettering.BODY,
                    Integer.toString(row.ranks()),
                    Ticks.duration(Math.round(row.seconds() * 1e9)),
                    ratio(row.speedUp()),
                    ratio(row.predicted()),
                    Math.round(100 * row.speedUp() / ideal(row.ranks())) + "%"));
        }
        return Figures.table(lines, Anchor.END);
    }

    private static List<Figure> cells(Lettering lettering, String... texts) {
        return Stream.of(texts).map(text -> Figures.text(text, lettering)).toList();
    }

    private static String ratio(double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%.2f", value) : "–";
    }

    private static Figure legend() {
        return Figures.row(14, key("measured", MEASURED), key("predicted", PREDICTED), key("ideal", IDEAL));
    }

    private static Figure key(String name, Pen pen) {
        Sketch line = new Sketch();
        line.line(List.of(new Point(0, 0), new Point(22, 0)), pen);
        return Figures.row(6, line.figure(), Figures.text(name, Lettering.NOTE));
    }

    private double ideal(int ranks) {
        return (double) ranks / rows.get(0).ranks();
    }

    private Point at(int ranks, double speedUp) {
        return new Point((WIDTH - 10) * ranks / mostRanks, HEIGHT * (1 - speedUp / highest));
    }
}
