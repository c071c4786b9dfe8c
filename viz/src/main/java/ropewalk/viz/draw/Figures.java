package ropewalk.viz.draw;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ropewalk.viz.draw.Mark.Anchor;

/** Makes figures out of text and of other figures. */
public final class Figures {
    /** A space that is not beside an equals sign. */
    private static final Pattern WORD_BREAK = Pattern.compile("(?<!=) (?!=)");

    private Figures() {}

    public static Figure text(String text, Lettering lettering) {
        Sketch sketch = new Sketch();
        sketch.text(0, 0, text, Anchor.MIDDLE, lettering);
        return sketch.figure();
    }

    /** Text set flush left and broken at spaces to fit a width. */
    public static Figure paragraph(String text, Lettering lettering, double width) {
        Sketch sketch = new Sketch();
        double y = 0;
        for (String passage : text.split("\\R", -1)) {
            String line = "";
            for (String word : WORD_BREAK.split(lettering.typeset(passage), -1)) {
                if (!line.isEmpty() && lettering.width(line + " " + word) > width) {
                    sketch.text(0, y, line, Anchor.START, lettering);
                    y += lettering.lineHeight();
                    line = "";
                }
                line = line.isEmpty() ? word : line + " " + word;
            }
            sketch.text(0, y, line, Anchor.START, lettering);
            y += lettering.lineHeight();
        }
        return sketch.figure();
    }

    /** Side by side, on a common middle line. */
    public static Figure row(double gap, Figure... figures) {
        return row(gap, Anchor.MIDDLE, List.of(figures));
    }

    public static Figure row(double gap, Anchor vertically, List<Figure> figures) {
        Sketch sketch = new Sketch();
        double x = 0;
        for (Figure figure : visible(figures)) {
            sketch.place(x, -vertically.before(figure.height()), figure);
            x += figure.width() + gap;
        }
        return sketch.figure();
    }

    public static Figure column(double gap, Anchor anchor, Figure... figures) {
        return column(gap, anchor, List.of(figures));
    }

    public static Figure column(double gap, Anchor anchor, List<Figure> figures) {
        Sketch sketch = new Sketch();
        double y = 0;
        for (Figure figure : visible(figures)) {
            sketch.place(-anchor.before(figure.width()), y, figure);
            y += figure.height() + gap;
        }
        return sketch.figure();
    }

    /** Rows of figures, as many to a row as fit the width. */
    public static Figure flow(double gap, double width, Anchor anchor, List<Figure> figures) {
        List<Figure> rows = new ArrayList<>();
        List<Figure> row = new ArrayList<>();
        double used = 0;
        for (Figure figure : visible(figures)) {
            if (!row.isEmpty() && used + figure.width() > width) {
                rows.add(row(gap, Anchor.MIDDLE, row));
                row = new ArrayList<>();
                used = 0;
            }
            row.add(figure);
            used += figure.width() + gap;
        }
        rows.add(row(gap, Anchor.MIDDLE, row));
        return column(gap / 3, anchor, rows);
    }

    /** A figure on a rounded panel. */
    public static Figure card(Figure content, double padding, Pen pen) {
        Sketch sketch = new Sketch();
        sketch.box(0, 0, content.width() + 2.6 * padding, content.height() + 2 * padding, 6, pen);
        sketch.place(1.3 * padding, padding, content);
        return sketch.figure();
    }

    /** The same figure, all of which now stands for a subject. */
    public static Figure standingFor(Subject subject, String hint, Figure figure) {
        Sketch sketch = new Sketch();
        sketch.target(0, 0, figure.width(), figure.height(), subject, hint);
        sketch.place(0, 0, figure);
        return sketch.figure();
    }

    /** A table whose first row is a heading. The first column is set flush left and the others by {@code anchor}. */
    public static Figure table(List<List<Figure>> rows, Anchor anchor) {
        double gap = 18;
        double[] widths = IntStream.range(0, rows.get(0).size())
                .mapToDouble(column -> rows.stream()
                        .mapToDouble(row -> row.get(column).width())
                        .max()
                        .orElse(0))
                .toArray();
        double total = Arrays.stream(widths).sum() + gap * (widths.length - 1);
        Sketch sketch = new Sketch();
        double y = 0;
        for (int line = 0; line < rows.size(); line++) {
            List<Figure> row = rows.get(line);
            double height = row.stream().mapToDouble(Figure::height).max().orElse(0) + 6;
            double x = 0;
            for (int column = 0; column < widths.length; column++) {
                Figure cell = row.get(column);
                double indent = column == 0 ? 0 : anchor.before(widths[column] - cell.width());
                sketch.place(x + indent, y + (height - cell.height()) / 2, cell);
                x += widths[column] + gap;
            }
            y += height;
            sketch.line(List.of(new Point(0, y), new Point(total, y)), Pen.line(Ink.Role.RULE, line == 0 ? 1.2 : 0.5));
        }
        return sketch.figure();
    }

    /** A rank's number on its colour. */
    public static Figure rankBadge(int rank) {
        Ink ink = new Ink.OfRank(rank);
        Lettering lettering = Lettering.HEADING.sized(10.5).in(new Ink.LegibleOn(ink));
        double width = Math.max(17, lettering.width(Integer.toString(rank)) + 7);
        Sketch sketch = new Sketch();
        sketch.box(0, 0, width, 17, 4, Pen.fill(ink));
        sketch.text(width / 2, 8.5, Integer.toString(rank), Anchor.MIDDLE, lettering);
        return standingFor(new Subject.Rank(rank), "Rank " + rank + ". Click to see it alone.", sketch.figure());
    }

    private static List<Figure> visible(List<Figure> figures) {
        return figures.stream().filter(figure -> !figure.marks().isEmpty()).toList();
    }
}
