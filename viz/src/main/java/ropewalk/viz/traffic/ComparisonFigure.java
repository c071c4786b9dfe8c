package ropewalk.viz.traffic;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import ropewalk.cost.NestCost;
import ropewalk.cost.Traffic;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.space.Camera;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.SpaceFigure;

/** Two plans for one nest side by side, with the better of each pair of costs marked. */
public final class ComparisonFigure {
    /** One plan: its pictures at a small size, and its cost at a large one. */
    public record Side(String title, Space iterations, List<List<Traffic>> traffic, NestCost cost) {}

    private record Measure(String name, ToDoubleFunction<NestCost> amount, Function<NestCost, String> text) {}

    private static final List<Measure> MEASURES = List.of(
            new Measure(
                    "Bytes",
                    cost -> (double) cost.traffic().bytes(),
                    cost -> Quantities.bytes(cost.traffic().bytes())),
            new Measure(
                    "Messages",
                    cost -> (double) cost.traffic().messages(),
                    cost -> Quantities.count(cost.traffic().messages())),
            new Measure("Imbalance", NestCost::imbalance, cost -> Quantities.ratio(cost.imbalance())),
            new Measure(
                    "Memory per rank",
                    cost -> (double) cost.memoryBytes(),
                    cost -> Quantities.bytes(cost.memoryBytes())),
            new Measure(
                    "Modelled time of the whole program",
                    NestCost::planSeconds,
                    cost -> Quantities.seconds(cost.planSeconds())));

    private ComparisonFigure() {}

    public static Figure of(Side left, Side right, String costSizes) {
        return Figures.row(14, Anchor.START, List.of(card(left, right, costSizes), card(right, left, costSizes)));
    }

    private static Figure card(Side side, Side rival, String costSizes) {
        Figure space = SpaceFigure.of(side.iterations(), Camera.STANDARD, OptionalInt.empty(), 215);
        Figure traffic = Figures.column(
                0, Anchor.MIDDLE, Figures.text("Bytes sent", Lettering.HEADING), TrafficFigure.of(side.traffic(), 120));
        List<List<Figure>> rows = new ArrayList<>();
        rows.add(List.of(Figures.text("Costs at " + costSizes, Lettering.HEADING), Figure.EMPTY));
        for (Measure measure : MEASURES) {
            String shown = measure.text().apply(side.cost());
            boolean better = measure.amount().applyAsDouble(side.cost())
                            < measure.amount().applyAsDouble(rival.cost())
                    && !shown.equals(measure.text().apply(rival.cost()));
            rows.add(List.of(
                    Figures.text(measure.name(), Lettering.BODY.in(Role.MUTED)),
                    better
                            ? Figures.text("✓ " + shown, Lettering.HEADING.in(Role.GOOD))
                            : Figures.text(shown, Lettering.BODY)));
        }
        return Figures.card(
                Figures.column(
                        14,
                        Anchor.MIDDLE,
                        Figures.text(side.title(), Lettering.HEADING.sized(14)),
                        Figures.row(0, Anchor.START, List.of(space, traffic)),
                        Figures.table(rows, Anchor.END)),
                10,
                Pen.line(Role.RULE, 1));
    }
}
