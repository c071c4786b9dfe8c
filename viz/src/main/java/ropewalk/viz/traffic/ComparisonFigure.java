package ropewalk.viz.traffic;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import ropewalk.cost.NestCost;
import ropewalk.cost.Traffic;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.space.Camera;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.SpaceFigure;

/** Two plans for one nest side by side, with the better of each pair of costs marked. */
public final class ComparisonFigure {
    /** One plan: its pictures at a small size, and its cost at a large one. */
    public record Side(String title, Space iterations, List<List<Traffic>> traffic, NestCost cost) {}

    private ComparisonFigure() {}

    public static Figure of(Side left, Side right, String costSizes) {
        List<Side> sides = List.of(left, right);
        return Figures.table(
                List.of(
                        row("", sides, side -> Figures.text(side.title(), Lettering.HEADING.sized(14))),
                        row(
                                "",
                                sides,
                                side -> Figures.row(
                                        4,
                                        SpaceFigure.of(side.iterations(), Camera.STANDARD, OptionalInt.empty(), 200),
                                        Figures.column(
                                                0,
                                                Anchor.MIDDLE,
                                                Figures.text("Bytes sent", Lettering.HEADING),
                                                TrafficFigure.of(side.traffic(), 116)))),
                        List.of(Figures.text("At " + costSizes, Lettering.HEADING), Figure.EMPTY, Figure.EMPTY),
                        costs(
                                "Bytes",
                                sides,
                                cost -> (double) cost.traffic().bytes(),
                                cost -> Quantities.bytes(cost.traffic().bytes())),
                        costs(
                                "Messages",
                                sides,
                                cost -> (double) cost.traffic().messages(),
                                cost -> Quantities.count(cost.traffic().messages())),
                        costs("Imbalance", sides, NestCost::imbalance, cost -> Quantities.excess(cost.imbalance())),
                        costs(
                                "Memory per rank",
                                sides,
                                cost -> (double) cost.memoryBytes(),
                                cost -> Quantities.bytes(cost.memoryBytes())),
                        costs(
                                "Modelled run",
                                sides,
                                NestCost::planSeconds,
                                cost -> Quantities.seconds(cost.planSeconds()))),
                Anchor.MIDDLE);
    }

    private static List<Figure> costs(
            String name, List<Side> sides, ToDoubleFunction<NestCost> amount, Function<NestCost, String> text) {
        NestCost worst = sides.stream()
                .map(Side::cost)
                .max(Comparator.comparingDouble(amount))
                .orElseThrow();
        return row(name, sides, side -> {
            String shown = text.apply(side.cost());
            return shown.equals(text.apply(worst))
                    ? Figures.text(shown, Lettering.BODY)
                    : Figures.text(shown + " ✓", Lettering.HEADING.in(Role.GOOD));
        });
    }

    private static List<Figure> row(String name, List<Side> sides, Function<Side, Figure> cell) {
        return Stream.concat(
                        Stream.of(Figures.text(name, Lettering.BODY.in(Role.MUTED))),
                        sides.stream().map(cell))
                .toList();
    }
}
