package ropewalk.viz.traffic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;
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

/** What a run measured, beside what the plan predicted. */
public final class RunFigure {
    private static final double BAR = 130;

    private RunFigure() {}

    public static Figure of(RunRecord run, Optional<Traffic> predicted) {
        return Figures.row(
                44,
                Anchor.START,
                List.of(MappingFigure.section("Traffic between ranks", traffic(run, predicted)), work(run)));
    }

    /** For a run whose plan is not at hand. */
    public static Figure work(RunRecord run) {
        long busy = run.ranks().stream().filter(rank -> rank.iterations() > 0).count();
        Figure why = busy == 1 && run.ranks().size() > 1
                ? Figures.paragraph(
                        "One rank did all the work. Unless the plan is sequential, the input fits in one block or tile: try a larger one, or smaller tiles.",
                        Lettering.NOTE,
                        380)
                : Figure.EMPTY;
        return MappingFigure.section("Work of each rank", Figures.column(12, Anchor.START, ranks(run.ranks()), why));
    }

    /** Why a run failed. Clicking it leads to the place, if there is one. */
    public static Figure failure(Diagnostic fault) {
        Span span = fault.span();
        List<Figure> lines = new ArrayList<>(List.of(
                Figures.text("The run failed", Lettering.HEADING.sized(16).in(Role.BAD)),
                Figures.paragraph(fault.message(), Lettering.BODY.sized(14), 560)));
        if (!span.equals(Span.NONE)) {
            lines.add(Figures.text(span.position(), Lettering.CODE.sized(13).in(Role.ACCENT)));
        }
        Figure card = Figures.card(
                Figures.column(8, Anchor.START, lines),
                16,
                Pen.fill(Role.BAD.tint()).outlined(Role.BAD, 1));
        return Figures.standingFor(new Subject.Code(span), "", card);
    }

    private static Figure traffic(RunRecord run, Optional<Traffic> predicted) {
        Traffic measured = run.measured();
        Figure table = Figures.table(
                List.of(
                        headings("", "Predicted", "Measured"),
                        traffic("Bytes", predicted.map(Traffic::bytes), measured.bytes()),
                        traffic("Messages", predicted.map(Traffic::messages), measured.messages())),
                Anchor.END);
        Ink ink = predicted.isEmpty() ? Role.CAUTION : predicted.get().equals(measured) ? Role.GOOD : Role.BAD;
        String verdict = predicted
                .map(traffic -> traffic.equals(measured) ? "✓ Exactly as predicted" : "✗ Not as predicted")
                .orElse("Too hard to predict");
        String apart = "Counted apart: " + Quantities.bytes(run.scatterBytes()) + " to hand out the input, and "
                + Quantities.bytes(run.gatherBytes()) + " to gather the results.";
        return Figures.column(
                12,
                Anchor.START,
                table,
                Figures.card(Figures.text(verdict, Lettering.HEADING.in(ink)), 6, Pen.fill(ink.tint())),
                Figures.paragraph(apart, Lettering.NOTE, 240));
    }

    private static List<Figure> traffic(String name, Optional<Long> predicted, long measured) {
        Lettering large = Lettering.BODY.sized(18);
        return List.of(
                Figures.text(name, Lettering.BODY),
                Figures.text(predicted.map(Quantities::count).orElse("?"), large),
                Figures.text(Quantities.count(measured), large));
    }

    private static Figure ranks(List<RunRecord.RankRecord> ranks) {
        long most = Math.max(
                1,
                ranks.stream().mapToLong(RunRecord.RankRecord::iterations).max().orElse(0));
        List<List<Figure>> rows =
                new ArrayList<>(List.of(headings("Rank", "", "Iterations", "Sent", "Arrays", "Time")));
        for (int rank = 0; rank < ranks.size(); rank++) {
            RunRecord.RankRecord record = ranks.get(rank);
            Sketch bar = new Sketch();
            bar.box(0, 0, BAR, 15, 3, Pen.fill(Role.PANEL));
            bar.box(0, 0, BAR * record.iterations() / most, 15, 3, Pen.fill(new Ink.OfRank(rank)));
            Stream<Figure> numbers = Stream.of(
                            Quantities.count(record.iterations()),
                            Quantities.bytes(record.sent().bytes()),
                            Quantities.bytes(record.peakArrayBytes()),
                            Quantities.seconds(record.seconds()))
                    .map(text -> Figures.text(text, Lettering.BODY));
            rows.add(Stream.concat(Stream.of(Figures.rankBadge(rank), bar.figure()), numbers)
                    .toList());
        }
        return Figures.table(rows, Anchor.END);
    }

    private static List<Figure> headings(String... titles) {
        return Arrays.stream(titles)
                .map(title -> Figures.text(title, Lettering.NOTE))
                .toList();
    }
}
