package ropewalk.viz.traffic;

import java.util.List;
import ropewalk.cost.Traffic;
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

/** The bytes that each rank sends to each other, as a shaded matrix with a row for each sender. */
public final class TrafficFigure {
    private static final double LEAST_LABELLED_CELL = 21;

    private TrafficFigure() {}

    /** {@code side} is the greatest width of the matrix itself. */
    public static Figure of(List<List<Traffic>> traffic, double side) {
        int ranks = traffic.size();
        double cell = Math.min(44, side / ranks);
        long most = traffic.stream()
                .flatMap(List::stream)
                .mapToLong(Traffic::bytes)
                .max()
                .orElse(0);
        Sketch sketch = new Sketch();
        for (int from = 0; from < ranks; from++) {
            header(sketch, from, cell);
            for (int to = 0; to < ranks; to++) {
                Traffic sent = traffic.get(from).get(to);
                Ink ink = sent.bytes() == 0 ? Role.PANEL : Role.PANEL.blend(Role.TEXT, 0.2 + 0.6 * sent.bytes() / most);
                sketch.box(
                        to * cell,
                        from * cell,
                        cell,
                        cell,
                        0,
                        Pen.fill(from == to ? Role.PAPER : ink).outlined(Role.RULE, Math.min(0.7, cell / 20)));
                if (sent.bytes() > 0) {
                    String text = Quantities.count(sent.bytes());
                    Lettering lettering =
                            Lettering.BODY.sized(Math.min(12, cell * 0.42)).in(new Ink.LegibleOn(ink));
                    if (cell >= LEAST_LABELLED_CELL && lettering.width(text) < cell - 2) {
                        sketch.text((to + 0.5) * cell, (from + 0.5) * cell, text, Anchor.MIDDLE, lettering);
                    }
                    sketch.target(
                            to * cell,
                            from * cell,
                            cell,
                            cell,
                            new Subject.Messages(from, to),
                            "Rank " + from + " sends rank " + to + " " + Quantities.count(sent.bytes(), "byte") + " in "
                                    + Quantities.count(sent.messages(), "message"));
                }
            }
        }
        sketch.text(ranks * cell / 2, -31, "to", Anchor.MIDDLE, Lettering.NOTE);
        sketch.text(-26, ranks * cell / 2, "from", Anchor.END, Lettering.NOTE);
        return sketch.figure();
    }

    private static void header(Sketch sketch, int rank, double cell) {
        if (cell >= LEAST_LABELLED_CELL) {
            Figure badge = Figures.rankBadge(rank);
            sketch.place((rank + 0.5) * cell - badge.width() / 2, -badge.height() - 4, badge);
            sketch.place(-badge.width() - 4, (rank + 0.5) * cell - badge.height() / 2, badge);
        } else {
            sketch.box(rank * cell, -14, cell, 10, 0, Pen.fill(new Ink.OfRank(rank)));
            sketch.box(-14, rank * cell, 10, cell, 0, Pen.fill(new Ink.OfRank(rank)));
        }
    }
}
