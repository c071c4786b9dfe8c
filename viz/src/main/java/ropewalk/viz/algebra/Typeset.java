package ropewalk.viz.algebra;

import java.util.List;
import ropewalk.linear.Matrix;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;
import ropewalk.viz.draw.Subject;

/** A matrix in square brackets, with stacked fractions, and with any marks on its rows and entries. */
public final class Typeset {
    private final Sketch sketch = new Sketch();
    private final List<List<Figure>> entries;
    private final double size;
    private final double cellWidth;
    private final double cellHeight;
    private double barX;

    Typeset(List<List<String>> texts, double size) {
        this.size = size;
        entries = texts.stream()
                .map(row -> row.stream().map(text -> entry(text, size)).toList())
                .toList();
        List<Figure> all = entries.stream().flatMap(List::stream).toList();
        cellWidth = Math.max(
                        size * 0.7,
                        all.stream().mapToDouble(Figure::width).max().orElse(0))
                + size * 0.65;
        cellHeight = all.stream().mapToDouble(Figure::height).max().orElse(size) + (size > 15 ? size * 0.25 : 0);
    }

    public static Figure matrix(Matrix matrix, double size) {
        return new Typeset(texts(matrix), size).figure();
    }

    /** A column vector. */
    public static Figure vector(List<?> entries, double size) {
        return new Typeset(
                        entries.stream().map(entry -> List.of(entry.toString())).toList(), size)
                .figure();
    }

    /** {@code name = value}. */
    public static Figure named(String name, Figure value, double size) {
        return Figures.row(
                size * 0.3,
                Figures.text(name, Lettering.SYMBOL.sized(size * 1.08)),
                Figures.text("=", Lettering.BODY.sized(size)),
                value);
    }

    public static Figure named(String name, Matrix matrix, double size) {
        return named(name, matrix(matrix, size), size);
    }

    static List<List<String>> texts(Matrix matrix) {
        return matrix.entries().stream()
                .map(row -> row.stream().map(Matrix::text).toList())
                .toList();
    }

    void washRow(int row, Ink ink) {
        sketch.box(2, row * cellHeight + 1, width() - 4, cellHeight - 2, 4, Pen.fill(ink.blend(Role.PAPER, 0.78)));
    }

    void standFor(int row, Subject subject, String hint) {
        sketch.target(0, row * cellHeight, width(), cellHeight, subject, hint);
    }

    void washColumns(int rows, int from, Ink ink) {
        sketch.box(
                from * cellWidth + 3,
                1,
                width() - from * cellWidth - 5,
                rows * cellHeight - 2,
                4,
                Pen.fill(ink.blend(Role.PAPER, 0.78)));
    }

    void ring(int row, int column, Ink ink) {
        sketch.box(column * cellWidth + 2, row * cellHeight + 2, cellWidth - 4, cellHeight - 4, 9, Pen.line(ink, 2));
    }

    /** Makes it an augmented matrix: a bar before a column, a heading over each half and the rows' names beside them. */
    void augment(int bar, String left, String right) {
        double x = bar * cellWidth;
        barX = x;
        Lettering heading = Lettering.SYMBOL.in(Role.MUTED);
        sketch.text(x / 2, -13, left, Anchor.MIDDLE, heading);
        sketch.text((x + width()) / 2, -13, right, Anchor.MIDDLE, heading);
        for (int row = 0; row < entries.size(); row++) {
            sketch.text(-9, (row + 0.5) * cellHeight, "R" + (row + 1), Anchor.END, Lettering.NOTE);
        }
        sketch.reserve(0, height(), 0, 23);
    }

    Figure figure() {
        for (int row = 0; row < entries.size(); row++) {
            for (int column = 0; column < entries.get(row).size(); column++) {
                Figure entry = entries.get(row).get(column);
                sketch.place(
                        (column + 0.5) * cellWidth - entry.width() / 2,
                        (row + 0.5) * cellHeight - entry.height() / 2,
                        entry);
            }
        }
        if (barX > 0) {
            sketch.line(List.of(new Point(barX, 2), new Point(barX, height() - 2)), Pen.line(Role.MUTED, 1));
        }
        bracket(-1, size * 0.28);
        bracket(width() + 1, -size * 0.28);
        return sketch.figure();
    }

    private void bracket(double x, double serif) {
        sketch.line(
                List.of(
                        new Point(x + serif, 0),
                        new Point(x, 0),
                        new Point(x, height()),
                        new Point(x + serif, height())),
                Pen.line(Role.TEXT, size / 13));
    }

    private double width() {
        return cellWidth * (entries.isEmpty() ? 1 : entries.get(0).size());
    }

    private double height() {
        return cellHeight * Math.max(1, entries.size());
    }

    private static Figure entry(String text, double size) {
        Lettering lettering = Lettering.BODY.sized(size).in(text.equals("0") ? Role.MUTED : Role.TEXT);
        int slash = text.indexOf('/');
        if (slash < 0) {
            return Figures.text(Quantities.signed(text), lettering);
        }
        boolean negative = text.startsWith("-");
        String above = Quantities.signed(text.substring(negative ? 1 : 0, slash).replaceAll("[()]", ""));
        String below = text.substring(slash + 1);
        Lettering small = lettering.sized(size * 0.78);
        double half = Math.max(small.width(above), small.width(below)) / 2 + 1;
        Sketch fraction = new Sketch();
        fraction.text(0, -size * 0.48, above, Anchor.MIDDLE, small);
        fraction.line(List.of(new Point(-half, 0), new Point(half, 0)), Pen.line(Role.TEXT, size / 18));
        fraction.text(0, size * 0.48, below, Anchor.MIDDLE, small);
        return Figures.row(1, negative ? Figures.text("−", lettering) : Figure.EMPTY, fraction.figure());
    }
}
