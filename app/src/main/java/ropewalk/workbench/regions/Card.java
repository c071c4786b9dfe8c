package ropewalk.workbench.regions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Subject;

/**
 * One entry of a list beside a picture.
 *
 * @param code lines in the monospaced face, under the title
 * @param subject what a click on it picks
 */
public record Card(
        String title,
        Ink ink,
        List<String> code,
        List<String> paragraphs,
        Figure figure,
        boolean chosen,
        Optional<Subject> subject) {
    private static final double PADDING = 7;
    private static final Lettering TEXT = Lettering.BODY.sized(12);
    private static final Lettering CODE = Lettering.CODE.sized(11.5);

    public static Card of(String title, Ink ink, String... paragraphs) {
        return new Card(title, ink, List.of(), List.of(paragraphs), Figure.EMPTY, false, Optional.empty());
    }

    public Card withCode(List<String> lines) {
        return new Card(title, ink, lines, paragraphs, figure, chosen, subject);
    }

    public Card withFigure(Figure other) {
        return new Card(title, ink, code, paragraphs, other, chosen, subject);
    }

    public Card chosenIf(boolean other) {
        return new Card(title, ink, code, paragraphs, figure, other, subject);
    }

    public Card standingFor(Subject other) {
        return new Card(title, ink, code, paragraphs, figure, chosen, Optional.of(other));
    }

    /** One under the other, all of one width. */
    public static Figure column(List<Card> cards, double width) {
        return Figures.column(
                6, Anchor.START, cards.stream().map(card -> card.draw(width)).toList());
    }

    private Figure draw(double width) {
        double room = width - 2.6 * PADDING;
        List<Figure> parts = new ArrayList<>(
                List.of(Figures.paragraph(title, Lettering.HEADING.sized(12.5).in(ink), room)));
        code.forEach(line -> parts.add(Figures.paragraph(withBreaks(line, room), CODE, room)));
        parts.add(figure);
        paragraphs.stream()
                .filter(text -> !text.isEmpty())
                .forEach(text -> parts.add(Figures.paragraph(text, TEXT, room)));
        Figure content = Figures.column(3, Anchor.START, parts);
        Figure card = Figures.card(
                new Figure(room, content.height(), content.marks()),
                PADDING,
                chosen
                        ? Pen.fill(Role.ACCENT.tint()).outlined(Role.ACCENT, 1.5)
                        : subject.isPresent() ? Pen.fill(Role.PANEL).outlined(Role.RULE, 1) : Pen.line(Role.RULE, 0.6));
        return subject.map(own -> Figures.standingFor(own, "", card)).orElse(card);
    }

    /** Breaks code at a space where it can, and otherwise where the line is full. */
    private static String withBreaks(String line, double room) {
        int columns = (int) Math.max(8, room / CODE.width("m"));
        return line.replaceAll("(.{1," + columns + "})(?: +|$)|(.{" + columns + "})", "$1$2\n")
                .stripTrailing();
    }
}
