package ropewalk.viz.control;

import java.util.HashMap;
import java.util.Map;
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

    private final GraphicsContext canvas;
    private final Theme theme;
    private final double scale;
    private final Bounds visible;
    private final Map<Lettering, Font> fonts = new HashMap<>();

    /** {@code visible} is the part of the outermost figure that the canvas shows. */
    CanvasPainter(GraphicsContext canvas, Theme theme, double scale, Bounds visible) {
        this.canvas = canvas;
        this.theme = theme;
        this.scale = scale;
        this.visible = visible;
        canvas.setTextBaseline(VPos.BASELINE);
        canvas.setLineJoin(StrokeLineJoin.ROUND);
    }

    static Color colour(Theme theme, Ink ink) {
        int rgb = theme.rgb(ink);
        return Color.rgb(rgb >> 16, (rgb >> 8) & 0xFF, rgb & 0xFF);
    }

    void paint(Figure figure, Point origin) {
        for (Mark mark : figure.marks()) {
            if (mark instanceof Mark.Inset inset) {
                paint(inset.figure(), origin.plus(inset.at().x(), inset.at().y()));
            } else if (mark instanceof Mark.Box box) {
                box(box, origin.plus(box.x(), box.y()));
            } else if (mark instanceof Mark.Polyline line) {
                polyline(line, origin);
            } else if (mark instanceof Mark.Text text) {
                text(text, origin.plus(text.at().x(), text.at().y()));
            }
        }
    }

    private void box(Mark.Box box, Point at) {
        if (!visible.intersects(at.x(), at.y(), box.width(), box.height())) {
            return;
        }
        double arc = 2 * box.radius();
        with(
                box.pen(),
                () -> canvas.fillRoundRect(at.x(), at.y(), box.width(), box.height(), arc, arc),
                () -> canvas.strokeRoundRect(at.x(), at.y(), box.width(), box.height(), arc, arc));
    }

    private void polyline(Mark.Polyline line, Point origin) {
        canvas.beginPath();
        line.points().forEach(point -> canvas.lineTo(origin.x() + point.x(), origin.y() + point.y()));
        if (line.closed()) {
            canvas.closePath();
        }
        with(line.pen(), canvas::fill, canvas::stroke);
    }

    private void text(Mark.Text text, Point at) {
        Lettering lettering = text.lettering();
        double reach = lettering.size() * text.text().length();
        if (lettering.size() * scale < SMALLEST_LEGIBLE_TEXT
                || !visible.intersects(at.x() - reach, at.y() - lettering.size(), 2 * reach, 2 * lettering.size())) {
            return;
        }
        canvas.setFont(fonts.computeIfAbsent(lettering, Typefaces::font));
        canvas.setFill(colour(theme, lettering.ink()));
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
            canvas.setFill(colour(theme, pen.fill()));
            fill.run();
        }
        if (pen.line() != null) {
            canvas.setStroke(colour(theme, pen.line()));
            canvas.setLineWidth(pen.width());
            canvas.setLineDashes(pen.dashed() ? new double[] {4, 4} : new double[0]);
            stroke.run();
        }
    }
}
