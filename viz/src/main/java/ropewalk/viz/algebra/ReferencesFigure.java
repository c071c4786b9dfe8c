package ropewalk.viz.algebra;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.align.Alignment;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Subject;

/** A card for each reference of a nest, with its F and f. */
public final class ReferencesFigure {
    private static final double SIZE = 12.5;

    /** A reference by its position in its nest. */
    public record Numbered(int index) implements Subject {}

    private ReferencesFigure() {}

    public static Figure of(Nest nest, int chosen, double width) {
        List<Figure> cards = IntStream.range(0, nest.references().size())
                .mapToObj(index -> card(nest, index, index == chosen))
                .toList();
        return Figures.flow(9, width, Anchor.MIDDLE, cards);
    }

    private static Figure card(Nest nest, int index, boolean chosen) {
        Reference reference = nest.references().get(index);
        boolean aligns = Alignment.of(nest, reference) instanceof Alignment.Aligned;
        Figure heading = Figures.row(
                8,
                Figures.text(reference.text(), Lettering.CODE.sized(13)),
                Figures.text(aligns ? "✓" : "no T", Lettering.NOTE.in(aligns ? Role.GOOD : Role.BAD)));
        Figure matrices = reference.obstacle().isPresent()
                ? Figures.text("not affine", Lettering.NOTE)
                : Figures.row(
                        10,
                        Typeset.named("F", nest.accessMatrix(reference), SIZE),
                        Typeset.named("f", Typeset.vector(nest.accessOffset(reference), SIZE), SIZE));
        Pen pen = chosen
                ? Pen.fill(Role.ACCENT.tint()).outlined(Role.ACCENT, 1.5)
                : Pen.fill(Role.PANEL).outlined(Role.RULE, 1);
        String hint = "Iteration (" + String.join(", ", nest.iterators()) + ") reads element F·("
                + String.join(", ", nest.iterators()) + ") + f.";
        return Figures.standingFor(
                new Numbered(index), hint, Figures.card(Figures.column(4, Anchor.START, heading, matrices), 7, pen));
    }
}
