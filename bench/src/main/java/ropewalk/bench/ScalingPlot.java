package ropewalk.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.cost.NestCost;
import ropewalk.source.Source;

/** Draws what the cost model predicts for the five-point stencil, cut into rows and into squares, up to 1,024 ranks. */
final class ScalingPlot {
    private static final int DOUBLINGS = 10;
    private static final int WIDTH = 360;
    private static final int HEIGHT = 240;

    private record Series(String label, String matrix, String colour) {}

    private static final List<Series> LAYOUTS = List.of(
            new Series("1D: C = [1 0]", "1 0", "#0072b2"), new Series("2D: C = [1 0; 0 1]", "1 0; 0 1", "#d55e00"));

    private final Compilation stencil;
    private final StringBuilder svg = new StringBuilder();

    private ScalingPlot(Source source) {
        stencil = new Compilation(List.of(source), Settings.DEFAULT);
    }

    static void draw(Path root) throws IOException {
        ScalingPlot plot = new ScalingPlot(Source.read(root.resolve("bench/programs/stencil2d.sis")));
        Files.writeString(root.resolve("docs/images/scaling.svg"), plot.document());
    }

    private String document() {
        add("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1320 320' font-family='sans-serif' font-size='13'>");
        add("<rect width='1320' height='320' fill='white'/>");
        efficiency(60, 100_000);
        efficiency(500, 4_000);
        panel(940, "Megabytes a step, all ranks, n = 100,000", 2000, 500);
        LAYOUTS.forEach(series -> curve(
                series,
                2000,
                doublings -> cost(series, 100_000, doublings).traffic().bytes() / 1e6));
        add("</g>\n</svg>");
        return svg.toString();
    }

    private void efficiency(int left, long n) {
        panel(left, String.format(Locale.ROOT, "Predicted efficiency in %%, n = %,d", n), 100, 25);
        for (Series series : LAYOUTS) {
            double alone = cost(LAYOUTS.get(0), n, 0).planSeconds();
            curve(
                    series,
                    100,
                    doublings -> 100 * alone / (cost(series, n, doublings).planSeconds() * (1 << doublings)));
            int y = HEIGHT - 36 + 20 * LAYOUTS.indexOf(series);
            add("<text x='12' y='" + y + "' fill='" + series.colour() + "' font-weight='bold'>" + series.label()
                    + "</text>");
        }
        add("</g>");
    }

    private NestCost cost(Series series, long n, int doublings) {
        Compilation planned = stencil.with(Settings.DEFAULT
                .withRanks(1 << doublings)
                .withParameters(Map.of("n", n))
                .withChoices(Choices.NONE.decomposing(series.matrix())));
        return planned.planner().costOf(planned.plan(), planned.nests().get(1));
    }

    private void panel(int left, String title, int top, int tick) {
        add("<g transform='translate(" + left + " 36)'>");
        add("<text y='-16' font-weight='bold'>" + title + "</text>");
        for (int value = 0; value <= top; value += tick) {
            int y = HEIGHT - HEIGHT * value / top;
            add("<path d='M0 " + y + "h" + WIDTH + "' stroke='#ddd'/><text x='-8' y='" + (y + 4)
                    + "' text-anchor='end'>" + value + "</text>");
        }
        for (int doublings = 0; doublings <= DOUBLINGS; doublings += 2) {
            add("<text x='" + WIDTH * doublings / DOUBLINGS + "' y='" + (HEIGHT + 18) + "' text-anchor='middle'>"
                    + (1 << doublings) + "</text>");
        }
        add("<text x='" + WIDTH / 2 + "' y='" + (HEIGHT + 38) + "' text-anchor='middle'>ranks</text>");
    }

    private void curve(Series series, int top, IntToDoubleFunction value) {
        String points = IntStream.rangeClosed(0, DOUBLINGS)
                .mapToObj(doublings -> String.format(
                        Locale.ROOT,
                        "%d,%.1f",
                        WIDTH * doublings / DOUBLINGS,
                        HEIGHT - HEIGHT * value.applyAsDouble(doublings) / top))
                .collect(Collectors.joining("L"));
        add("<path d='M" + points + "' fill='none' stroke='" + series.colour() + "' stroke-width='2.5'/>");
    }

    private void add(String element) {
        svg.append(element).append('\n');
    }
}
