package ropewalk.viz.control;

import java.nio.IntBuffer;
import java.util.Collections;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.MouseEvent;
import javafx.scene.transform.Scale;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.draw.Theme;
import ropewalk.viz.space.Cloud;
import ropewalk.viz.space.Raster;

/**
 * Shows a cloud through a {@link PixelBuffer}, which needs no graphics card. Its figure is a blank of the cloud's size, to
 * be panned and zoomed, with one target for the point under the pointer.
 */
final class CloudView extends TurningView {
    /** All that the pixels depend on. */
    private record Painted(Cloud.View view, Viewport viewport, double density, Theme theme, Highlights highlights) {}

    private final ObservableValue<Theme> theme;
    private final Canvas frame = new Canvas();
    private final Scale shrink = new Scale();
    private final ImageView points = new ImageView();
    private Raster raster = new Raster(0, 0);
    private @Nullable PixelBuffer<IntBuffer> buffer;
    private Cloud.@Nullable View view;
    private Highlights marks = Highlights.NONE;
    private @Nullable Painted painted;

    CloudView(ObservableValue<Theme> theme, Turner turner) {
        super(theme, turner);
        this.theme = theme;
        frame.getTransforms().add(shrink);
        points.setSmooth(false);
        getChildren().addAll(0, List.of(frame, points));
        addEventFilter(MouseEvent.MOUSE_MOVED, this::aim);
        addEventFilter(MouseEvent.MOUSE_CLICKED, this::aim);
        setOnMouseExited(event -> showBlank(List.of()));
    }

    /** Null lets go of the points. */
    void show(Cloud.@Nullable View shown, Highlights highlights) {
        view = shown;
        marks = highlights;
        painted = null;
        showBlank(List.of());
    }

    @Override
    public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        return attribute == AccessibleAttribute.TEXT && view != null
                ? view.frame().words()
                : super.queryAccessibleAttribute(attribute, parameters);
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (view == null || getWidth() < 1 || getHeight() < 1) {
            return;
        }
        Point corner = located(new Point(0, 0));
        Viewport viewport = new Viewport(
                new Point(figure().width(), figure().height()),
                new Point(getWidth(), getHeight()),
                corner,
                located(new Point(1, 0)).x() - corner.x());
        double magnified = Math.max(1, getLocalToSceneTransform().getMxx());
        Window window = getScene() == null ? null : getScene().getWindow();
        Painted wanted = new Painted(
                view, viewport, magnified * (window == null ? 1 : window.getRenderScaleX()), theme.getValue(), marks);
        if (!wanted.equals(painted)) {
            painted = wanted;
            frame.setWidth(magnified * getWidth());
            frame.setHeight(magnified * getHeight());
            shrink.setX(1 / magnified);
            shrink.setY(1 / magnified);
            new CanvasPainter(frame.getGraphicsContext2D(), wanted.theme(), viewport, magnified).paint(view.frame());
            paintPoints(wanted);
        }
    }

    private void paintPoints(Painted wanted) {
        double density = wanted.density();
        int width = (int) (getWidth() * density);
        int height = (int) (getHeight() * density);
        if (buffer == null || raster.width() != width || raster.height() != height) {
            raster = new Raster(width, height);
            buffer = new PixelBuffer<>(
                    width, height, IntBuffer.wrap(raster.pixels()), PixelFormat.getIntArgbPreInstance());
            points.setImage(new WritableImage(buffer));
        }
        points.setFitWidth(width / density);
        points.setFitHeight(height / density);
        Point corner = wanted.viewport().origin();
        buffer.updateBuffer(all -> {
            wanted.view()
                    .paint(
                            raster,
                            new Point(corner.x() * density, corner.y() * density),
                            wanted.viewport().scale() * density,
                            wanted.theme(),
                            wanted.highlights());
            return null;
        });
    }

    private void aim(MouseEvent event) {
        layout();
        Painted shown = painted;
        if (shown != null) {
            Point at = shown.viewport().toFigure(new Point(event.getX(), event.getY()));
            List<Point> around = List.of(at.plus(-1, -1), at.plus(1, -1), at.plus(1, 1), at.plus(-1, 1));
            showBlank(shown.view()
                    .targetAt(
                            raster,
                            (int) (event.getX() * shown.density()),
                            (int) (event.getY() * shown.density()),
                            around)
                    .<List<Mark>>map(List::of)
                    .orElse(List.of()));
        }
    }

    private void showBlank(List<Mark> targets) {
        show(
                view == null
                        ? Figure.EMPTY
                        : new Figure(view.frame().width(), view.frame().height(), targets));
    }

    private Point located(Point inFigure) {
        Point2D at = locate(new Mark.Target(Collections.nCopies(3, inFigure), new Subject.Rank(0), ""));
        return new Point(at.getX(), at.getY());
    }
}
