package ropewalk.viz.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import ropewalk.align.Alignment;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.source.Span;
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
        return of(nest, chosen, width, true);
    }

    /** Without {@code answers}, the cards do not say which references can be aligned. */
    public static Figure of(Nest nest, int chosen, double width, boolean answers) {
        List<Figure> cards = IntStream.range(0, nest.references().size())
                .mapToObj(index -> card(nest, index, index == chosen, answers))
                .toList();
        return Figures.flow(9, width, Anchor.MIDDLE, cards);
    }

    private static Figure card(Nest nest, int index, boolean chosen, boolean answers) {
        Reference reference = nest.references().get(index);
        boolean aligns = Alignment.of(nest, reference) instanceof Alignment.Aligned;
        Figure heading = Figures.row(
                8,
                Figures.standingFor(
                        new Subject.Code(reference.span()),
                        "",
                        Figures.card(
                                Figures.text(reference.text(), Lettering.CODE.sized(13)),
                                2,
                                new Pen(null, null, 0, false))),
                answers
                        ? Figures.text(aligns ? "✓" : "no T", Lettering.NOTE.in(aligns ? Role.GOOD : Role.BAD))
                        : Figure.EMPTY);
        Figure matrices = reference.obstacle().isPresent()
                ? Figures.text("not affine", Lettering.NOTE)
                : Figures.row(
                        10,
                        Typeset.named("F", accessMatrix(nest, reference), SIZE),
                        Typeset.named("f", Typeset.vector(nest.accessOffset(reference), SIZE), SIZE));
        Pen pen = chosen
                ? Pen.fill(Role.ACCENT.tint()).outlined(Role.ACCENT, 1.5)
                : Pen.fill(Role.PANEL).outlined(Role.RULE, 1);
        String hint = "Iteration (" + String.join(", ", nest.iterators()) + ") reads element F·("
                + String.join(", ", nest.iterators()) + ") + f.";
        return Figures.standingFor(
                new Numbered(index), hint, Figures.card(Figures.column(4, Anchor.START, heading, matrices), 7, pen));
    }

    /** F, each row of which stands for its subscript in the source. */
    private static Figure accessMatrix(Nest nest, Reference reference) {
        Typeset matrix = new Typeset(Typeset.texts(nest.accessMatrix(reference)), SIZE);
        List<Span> written = subscripts(reference.span());
        if (written.size() == reference.subscripts().size()) {
            for (int row = 0; row < written.size(); row++) {
                matrix.standFor(
                        row,
                        new Subject.Code(written.get(row)),
                        "Row " + (row + 1) + " holds the factors of " + String.join(", ", nest.iterators()) + " in "
                                + nest.typicalSubscripts(reference).get(row) + ".");
            }
        }
        return matrix.figure();
    }

    /** The subscripts that are written out in a reference such as {@code a[i, j+1]} or {@code a[i][j+1]}. */
    private static List<Span> subscripts(Span reference) {
        List<Span> found = new ArrayList<>();
        String text = reference.source().text();
        int depth = 0;
        int start = reference.start();
        for (int at = reference.start(); at < reference.end(); at++) {
            char c = text.charAt(at);
            if (depth == 1 && (c == ',' || c == ']')) {
                String piece = text.substring(start, at);
                int first = at - piece.stripLeading().length();
                found.add(new Span(
                        reference.source(), first, first + piece.strip().length()));
            }
            depth += c == '[' || c == '(' ? 1 : c == ']' || c == ')' ? -1 : 0;
            start = depth == 1 && (c == '[' || c == ',') ? at + 1 : start;
        }
        return found;
    }
}
