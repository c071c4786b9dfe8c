package ropewalk.viz.control;

import java.util.function.Consumer;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Theme;

/** A small map of a whole figure, in the corner of its view, with a frame around what is in sight. */
final class Overview extends Pane {
    private static final double LONGEST = 140;
    private static final double SHORTEST = 60;

    private final Canvas canvas = new Canvas();
    private final Rectangle frame = new Rectangle();
    private @Nullable Figure drawn;
    private @Nullable Theme drawnIn;
    private Viewport map = new Viewport(new Point(0, 0), new Point(0, 0), new Point(0, 0), 1);

    /** {@code centre} is given the point of the figure that the user presses or drags to. */
    Overview(Consumer<Point> centre) {
        getStyleClass().add("overview");
        frame.getStyleClass().add("overview-frame");
        getChildren().addAll(canvas, frame);
        setManaged(false);
        setCursor(Cursor.MOVE);
        setOnMousePressed(event -> centre.accept(map.toFigure(new Point(event.getX(), event.getY()))));
        setOnMouseDragged(getOnMousePressed());
    }

    void update(Figure figure, Theme theme, Viewport view) {
        setVisible(!figure.marks().isEmpty() && !(view.shows(new Point(0, 0)) && view.shows(view.figure())));
        if (!isVisible()) {
            return;
        }
        if (!figure.equals(drawn) || theme != drawnIn) {
            drawnIn = theme;
            double scale = LONGEST / Math.max(figure.width(), figure.height());
            Point room = new Point(
                    Math.max(SHORTEST, Math.ceil(scale * figure.width())),
                    Math.max(SHORTEST, Math.ceil(scale * figure.height())));
            map = Viewport.fitting(view.figure(), room, 0, 1);
            canvas.setWidth(room.x());
            canvas.setHeight(room.y());
            new CanvasPainter(canvas.getGraphicsContext2D(), theme, map, 1).paint(blocks(figure, map.scale()));
        }
        drawn = figure;
        resizeRelocate(
                Viewport.MARGIN,
                view.room().y() - canvas.getHeight() - 1.5 * Viewport.MARGIN,
                canvas.getWidth(),
                canvas.getHeight());
        Point first = inside(view.toFigure(new Point(0, 0)));
        Point last = inside(view.toFigure(view.room()));
        frame.setX(first.x());
        frame.setY(first.y());
        frame.setWidth(Math.max(3, last.x() - first.x()));
        frame.setHeight(Math.max(3, last.y() - first.y()));
    }

    /** The figure's targets as shaded blocks, each large enough to be seen. */
    private static Figure blocks(Figure figure, double scale) {
        Pen pen = Pen.fill(Ink.Role.MUTED.blend(Ink.Role.PAPER, 0.8)).outlined(Ink.Role.MUTED, 0.6 / scale);
        return new Figure(
                figure.width(),
                figure.height(),
                figure.targets().stream()
                        .<Mark>map(target -> {
                            Point corner = target.outline().get(0);
                            Point opposite = target.outline().get(2);
                            return new Mark.Box(
                                    corner.x(),
                                    corner.y(),
                                    opposite.x() - corner.x(),
                                    opposite.y() - corner.y(),
                                    0,
                                    pen);
                        })
                        .toList());
    }

    private Point inside(Point ofFigure) {
        Point at = map.toControl(ofFigure);
        return new Point(
                Math.max(0, Math.min(canvas.getWidth(), at.x())), Math.max(0, Math.min(canvas.getHeight(), at.y())));
    }
}
