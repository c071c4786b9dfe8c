package ropewalk.viz.draw;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import ropewalk.viz.draw.Mark.Anchor;

/** Collects marks at any coordinates and trims the figure to them. */
public final class Sketch {
    private final List<Mark> marks = new ArrayList<>();
    private double left = Double.POSITIVE_INFINITY;
    private double top = Double.POSITIVE_INFINITY;
    private double right = Double.NEGATIVE_INFINITY;
    private double bottom = Double.NEGATIVE_INFINITY;

    public void box(double x, double y, double width, double height, double radius, Pen pen) {
        reserve(x, y, width, height);
        marks.add(new Mark.Box(x, y, width, height, radius, pen));
    }

    public void disc(Point centre, double radius, Pen pen) {
        box(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius, radius, pen);
    }

    public void line(List<Point> points, Pen pen) {
        points.forEach(point -> reserve(point.x(), point.y(), 0, 0));
        marks.add(new Mark.Polyline(points, false, pen));
    }

    public void polygon(List<Point> points, Pen pen) {
        points.forEach(point -> reserve(point.x(), point.y(), 0, 0));
        marks.add(new Mark.Polyline(points, true, pen));
    }

    /** A line through the points with a head at the last. */
    public void arrow(List<Point> points, Ink ink, double width) {
        arrow(points, Pen.line(ink, width));
    }

    public void arrow(List<Point> points, Pen pen) {
        Point tip = points.get(points.size() - 1);
        Point before = points.get(points.size() - 2);
        Point base = tip.towards(before, (3 + 2 * pen.width()) / Math.max(tip.distance(before), 1e-9));
        double dx = (tip.x() - base.x()) * 0.55;
        double dy = (tip.y() - base.y()) * 0.55;
        List<Point> shaft = new ArrayList<>(points);
        shaft.set(shaft.size() - 1, base);
        line(shaft, pen);
        polygon(List.of(tip, base.plus(-dy, dx), base.plus(dy, -dx)), Pen.fill(Objects.requireNonNull(pen.line())));
    }

    public void text(double x, double y, String plain, Anchor anchor, Lettering lettering) {
        String text = lettering.typeset(plain);
        double width = lettering.width(text);
        reserve(x - anchor.before(width), y - lettering.lineHeight() / 2, width, lettering.lineHeight());
        marks.add(new Mark.Text(new Point(x, y), text, anchor, lettering));
    }

    public void place(double x, double y, Figure figure) {
        reserve(x, y, figure.width(), figure.height());
        marks.add(new Mark.Inset(new Point(x, y), figure));
    }

    public void target(double x, double y, double width, double height, Subject subject, String hint) {
        Point corner = new Point(x, y);
        target(
                List.of(corner, corner.plus(width, 0), corner.plus(width, height), corner.plus(0, height)),
                subject,
                hint);
    }

    public void target(List<Point> outline, Subject subject, String hint) {
        marks.add(new Mark.Target(outline, subject, hint));
    }

    /** Keeps a rectangle inside the figure even if nothing is drawn there. */
    public void reserve(double x, double y, double width, double height) {
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + width);
        bottom = Math.max(bottom, y + height);
    }

    public Figure figure() {
        if (left > right) {
            return Figure.EMPTY;
        }
        Figure drawn = new Figure(right - left, bottom - top, List.copyOf(marks));
        return new Figure(drawn.width(), drawn.height(), List.of(new Mark.Inset(new Point(-left, -top), drawn)));
    }
}
