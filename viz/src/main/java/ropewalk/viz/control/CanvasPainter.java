package ropewalk.viz.control;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Theme;

/** Draws the marks of a figure on a canvas. */
final class CanvasPainter {
    private static final double SMALLEST_LEGIBLE_TEXT = 2.5;

    private static final double SMALLEST_SEEN = 1;

    private final GraphicsContext canvas;
    private final Theme theme;
    private final Viewport viewport;
    private final double density;
    private final Bounds visible;
    private final Map<Lettering, Font> fonts = new HashMap<>();

    /** Clears the canvas, which has {@code density} units for each of the control's. */
    CanvasPainter(GraphicsContext canvas, Theme theme, Viewport viewport, double density) {
        this.density = density;
        this.canvas = canvas;
        this.theme = theme;
        this.viewport = viewport;
        Point corner = viewport.toFigure(new Point(0, 0));
        visible = new BoundingBox(
                corner.x(),
                corner.y(),
                viewport.room().x() / viewport.scale(),
                viewport.room().y() / viewport.scale());
        canvas.setTransform(density, 0, 0, density, 0, 0);
        canvas.clearRect(0, 0, viewport.room().x(), viewport.room().y());
        canvas.transform(
                viewport.scale(),
                0,
                0,
                viewport.scale(),
                viewport.origin().x(),
                viewport.origin().y());
        canvas.setTextBaseline(VPos.BASELINE);
        canvas.setLineJoin(StrokeLineJoin.ROUND);
    }

    private Color colour(Ink ink) {
        int rgb = theme.rgb(ink);
        return Color.rgb(rgb >> 16, (rgb >> 8) & 0xFF, rgb & 0xFF);
    }

    void paint(Figure figure) {
        figure.visit(new Point(0, 0), (origin, mark) -> {
            if (mark instanceof Mark.Box box) {
                box(box, origin.plus(box.x(), box.y()));
            } else if (mark instanceof Mark.Polyline line) {
                polyline(line, origin);
            } else if (mark instanceof Mark.Text text) {
                text(text, origin.plus(text.at().x(), text.at().y()));
            }
        });
    }

    /** Follows {@link #scrollBars}, in the control's coordinates. */
    void focusRing() {
        with(
                Pen.line(Ink.Role.ACCENT, 2),
                () -> {},
                () -> canvas.strokeRoundRect(
                        1, 1, viewport.room().x() - 2, viewport.room().y() - 2, 8, 8));
    }

    /** Marks the visible share of a figure that overflows. Comes last, as it draws in the control's coordinates. */
    void scrollBars() {
        Point room = viewport.room();
        Point overflow = viewport.overflow();
        canvas.setTransform(density, 0, 0, density, 0, 0);
        canvas.setFill(colour(Ink.Role.MUTED.blend(Ink.Role.PAPER, 0.45)));
        if (overflow.y() > 1) {
            canvas.fillRoundRect(room.x() - 8, -viewport.origin().y() / overflow.y(), 7, room.y() / overflow.y(), 7, 7);
        }
        if (overflow.x() > 1) {
            canvas.fillRoundRect(-viewport.origin().x() / overflow.x(), room.y() - 8, room.x() / overflow.x(), 7, 7, 7);
        }
    }

    private void box(Mark.Box box, Point at) {
        if (!visible.intersects(at.x(), at.y(), box.width(), box.height())) {
            return;
        }
        if (box.radius() * viewport.scale() < SMALLEST_SEEN) {
            with(
                    box.pen(),
                    () -> canvas.fillRect(at.x(), at.y(), box.width(), box.height()),
                    () -> canvas.strokeRect(at.x(), at.y(), box.width(), box.height()));
            return;
        }
        double arc = 2 * box.radius();
        with(
                box.pen(),
                () -> canvas.fillRoundRect(at.x(), at.y(), box.width(), box.height(), arc, arc),
                () -> canvas.strokeRoundRect(at.x(), at.y(), box.width(), box.height(), arc, arc));
    }

    private void polyline(Mark.Polyline line, Point origin) {
        if (isHidden(line.points(), origin) || isSpeck(line.points())) {
            return;
        }
        canvas.beginPath();
        line.points().forEach(point -> canvas.lineTo(origin.x() + point.x(), origin.y() + point.y()));
        if (line.closed()) {
            canvas.closePath();
        }
        with(line.pen(), canvas::fill, canvas::stroke);
    }

    private boolean isSpeck(List<Point> points) {
        return viewport.scale() < 0.5
                && points.stream().allMatch(point -> point.distance(points.get(0)) * viewport.scale() < SMALLEST_SEEN);
    }

    /** Whether all points lie beyond the same edge of the canvas. */
    private boolean isHidden(List<Point> points, Point origin) {
        int beyond = 0b1111;
        for (Point point : points) {
            double x = origin.x() + point.x();
            double y = origin.y() + point.y();
            beyond &= (x < visible.getMinX() ? 1 : 0)
                    | (x > visible.getMaxX() ? 2 : 0)
                    | (y < visible.getMinY() ? 4 : 0)
                    | (y > visible.getMaxY() ? 8 : 0);
        }
        return beyond != 0;
    }

    private void text(Mark.Text text, Point at) {
        Lettering lettering = text.lettering();
        double reach = lettering.size() * text.text().length();
        if (lettering.size() * viewport.scale() < SMALLEST_LEGIBLE_TEXT
                || !visible.intersects(at.x() - reach, at.y() - lettering.size(), 2 * reach, 2 * lettering.size())) {
            return;
        }
        canvas.setFont(fonts.computeIfAbsent(lettering, Typefaces::font));
        canvas.setFill(colour(lettering.ink()));
        canvas.setTextAlign(
                switch (text.anchor()) {
                    case START -> TextAlignment.LEFT;
                    case MIDDLE -> TextAlignment.CENTER;
                    case END -> TextAlignment.RIGHT;
                });
        // Capitals are 0.73 em high in both families.
        canvas.fillText(text.text(), at.x(), at.y() + 0.365 * lettering.size());
    }

    private void with(Pen pen, Runnable fill, Runnable stroke) {
        if (pen.fill() != null) {
            canvas.setFill(
                    pen.opacity() < 1 ? colour(pen.fill()).deriveColor(0, 1, 1, pen.opacity()) : colour(pen.fill()));
            fill.run();
        }
        if (pen.line() != null) {
            canvas.setStroke(colour(pen.line()));
            canvas.setLineWidth(pen.width());
            canvas.setLineDashes(pen.dashed() ? new double[] {4, 4} : new double[0]);
            stroke.run();
        }
    }
}
