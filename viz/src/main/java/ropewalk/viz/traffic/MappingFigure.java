package ropewalk.viz.traffic;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.cost.Traffic;
import ropewalk.picture.MappingText;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;

/** A nest's inequalities, each rank's ranges, and the traffic that follows from them. */
public final class MappingFigure {
    private static final double WIDTH = 290;
    private static final Lettering FORMULA = Lettering.BODY.sized(13.5);

    private MappingFigure() {}

    /** The mapping is empty for a sequential nest. {@code reductions} is the traffic that the matrix leaves out. */
    public static Figure of(Optional<MappingText> mapping, List<List<Traffic>> traffic, Traffic reductions) {
        List<Figure> sections = new ArrayList<>();
        mapping.ifPresentOrElse(
                text -> {
                    List<Figure> lines = text.inequalities().stream()
                            .map(line -> Figures.paragraph(Quantities.signed(line), FORMULA, WIDTH - 16))
                            .toList();
                    sections.add(section(
                            "Rank z of p runs the iterations with",
                            Figures.card(Figures.column(1, Anchor.START, lines), 6, Pen.fill(Role.PANEL))));
                    sections.add(section(
                            "Each rank's ranges",
                            Figures.flow(
                                    14,
                                    WIDTH,
                                    Anchor.START,
                                    IntStream.range(0, text.ranges().size())
                                            .mapToObj(rank ->
                                                    range(rank, text.ranges().get(rank)))
                                            .toList())));
                },
                () -> sections.add(
                        section("Sequential", Figures.paragraph("Every rank runs the whole nest.", FORMULA, WIDTH))));
        Traffic total = traffic.stream().flatMap(List::stream).reduce(Traffic.NONE, Traffic::plus);
        String sum = total.bytes() == 0 ? "No array element crosses ranks." : "In all, " + words(total) + ".";
        String more = reductions.messages() == 0 ? "" : " Its reductions add " + words(reductions) + ".";
        // A long list of ranges would push the traffic out of sight.
        sections.add(
                traffic.size() > 8 ? 1 : sections.size(),
                section(
                        "Bytes sent for one run of the nest",
                        Figures.column(
                                6,
                                Anchor.START,
                                TrafficFigure.of(traffic, traffic.size() <= 4 ? 34 * traffic.size() : 230),
                                Figures.paragraph(sum + more, Lettering.NOTE, WIDTH))));
        return Figures.column(13, Anchor.START, sections);
    }

    static Figure section(String title, Figure content) {
        return Figures.column(5, Anchor.START, Figures.text(title, Lettering.HEADING), content);
    }

    private static Figure range(int rank, String text) {
        Sketch sketch = new Sketch();
        sketch.place(
                0,
                0,
                Figures.row(
                        7, Figures.rankBadge(rank), Figures.paragraph(Quantities.signed(text), FORMULA, WIDTH - 30)));
        sketch.reserve(0, 0, WIDTH / 2 - 8, 0);
        return sketch.figure();
    }

    private static String words(Traffic traffic) {
        return Quantities.count(traffic.bytes(), "byte") + " in " + Quantities.count(traffic.messages(), "message");
    }
}
