package ropewalk.viz.loops;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;
import ropewalk.viz.draw.Subject;

/** The times of a search for tile sizes, over the two loops whose sizes it varied most. A cell shows its quickest trial. */
public final class HeatMap {
    /** What a cell stands for. */
    public record Tile(List<Integer> sizes) implements Subject {}

    private static final double WIDTH = 46;
    private static final double HEIGHT = 22;
    /** So many times the best time has the palest colour. */
    private static final double SLOWEST = 3;

    private HeatMap() {}

    /** The seconds are infinite for sizes that were given up. */
    public static Figure of(Map<List<Integer>, Double> seconds) {
        if (seconds.isEmpty()) {
            return Figures.text("No trial has ended yet", Lettering.NOTE);
        }
        int loops = seconds.keySet().iterator().next().size();
        List<Integer> axes = IntStream.range(0, loops)
                .boxed()
                .sorted(Comparator.comparingInt(
                        loop -> -sizesAlong(loop, seconds).size()))
                .limit(2)
                .sorted()
                .toList();
        int across = axes.get(axes.size() - 1);
        List<Integer> columns = sizesAlong(across, seconds);
        List<Integer> rows = loops == 1 ? List.of(0) : sizesAlong(axes.get(0), seconds);
        double best = Collections.min(seconds.values());
        Sketch sketch = new Sketch();
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < columns.size(); column++) {
                int down = rows.get(row);
                int along = columns.get(column);
                cell(
                        sketch,
                        column * WIDTH,
                        row * HEIGHT,
                        best,
                        seconds.entrySet().stream()
                                .filter(trial -> trial.getKey().get(across) == along
                                        && (loops == 1 || trial.getKey().get(axes.get(0)) == down))
                                .min(Map.Entry.comparingByValue()));
            }
            sketch.text(
                    -6, (row + 0.5) * HEIGHT, loops == 1 ? "" : rows.get(row).toString(), Anchor.END, Lettering.NOTE);
        }
        IntStream.range(0, columns.size())
                .forEach(column -> sketch.text(
                        (column + 0.5) * WIDTH, -10, columns.get(column).toString(), Anchor.MIDDLE, Lettering.NOTE));
        String caption = (loops == 1
                ? "Tile size"
                : "Size along loop " + (axes.get(0) + 1) + " down, and loop " + (across + 1) + " across");
        return Figures.column(
                6,
                Anchor.MIDDLE,
                Figures.text(caption, Lettering.HEADING),
                sketch.figure(),
                Figures.text(
                        Double.isFinite(best)
                                ? "Time as a multiple of the best, " + Quantities.seconds(best)
                                : "Every trial was given up",
                        Lettering.NOTE));
    }

    private static List<Integer> sizesAlong(int loop, Map<List<Integer>, Double> seconds) {
        return seconds.keySet().stream()
                .map(tile -> tile.get(loop))
                .distinct()
                .sorted()
                .toList();
    }

    private static void cell(
            Sketch sketch, double x, double y, double best, Optional<Map.Entry<List<Integer>, Double>> trial) {
        sketch.box(x + 1, y + 1, WIDTH - 2, HEIGHT - 2, 3, Pen.fill(Role.PANEL));
        trial.ifPresent(quickest -> {
            double ratio = quickest.getValue() / best;
            boolean ended = Double.isFinite(ratio);
            Ink ink = ended
                    ? new Ink.OfRank(0).blend(Role.PAPER, 0.85 * Math.min(1, Math.log(ratio) / Math.log(SLOWEST)))
                    : Role.RULE;
            sketch.box(
                    x + 1,
                    y + 1,
                    WIDTH - 2,
                    HEIGHT - 2,
                    3,
                    ratio == 1 ? Pen.fill(ink).outlined(new Ink.OfRank(1), 2) : Pen.fill(ink));
            sketch.text(
                    x + WIDTH / 2,
                    y + HEIGHT / 2,
                    ended ? Quantities.ratio(ratio) : "×",
                    Anchor.MIDDLE,
                    Lettering.NOTE.in(new Ink.LegibleOn(ink)));
            sketch.target(
                    x,
                    y,
                    WIDTH,
                    HEIGHT,
                    new Tile(quickest.getKey()),
                    quickest.getKey() + ": " + (ended ? Quantities.seconds(quickest.getValue()) : "given up"));
        });
    }
}
