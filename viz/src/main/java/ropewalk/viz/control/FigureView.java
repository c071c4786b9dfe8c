package ropewalk.viz.control;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.draw.Theme;

/** Shows a figure, fitted to the space until the user pans or zooms, with hints and picking for its targets. */
public class FigureView extends Region {
    protected static final double MARGIN = 10;

    private static final double ZOOM_STEP = 1.25;

    private final Canvas canvas = new Canvas();
    private final Label hint = new Label();
    private final HBox tools = new HBox();
    private final ObservableValue<Theme> theme;
    private final ObjectProperty<@Nullable Subject> highlighted = new SimpleObjectProperty<>();
    private Consumer<Subject> onPick = subject -> {};
    private Figure figure = Figure.EMPTY;
    private List<Mark.Target> targets = List.of();
    private double leastFit = 0;
    private double greatestFit = 1.25;
    private boolean fitted = true;
    private double scale = 1;
    private Point origin = new Point(0, 0);
    private Point pointer = new Point(0, 0);

    public FigureView(ObservableValue<Theme> theme) {
        this.theme = theme;
        getStyleClass().add("figure-view");
        hint.getStyleClass().add("figure-hint");
        hint.setMouseTransparent(true);
        hint.setWrapText(true);
        hint.setVisible(false);
        tools.getStyleClass().add("figure-tools");
        tools.getChildren()
                .addAll(
                        tool("−", () -> zoom(1 / ZOOM_STEP, centre())),
                        tool("+", () -> zoom(ZOOM_STEP, centre())),
                        tool("Fit", this::fitAll));
        tools.visibleProperty().bind(hoverProperty());
        getChildren().addAll(canvas, tools, hint);
        setMinSize(0, 0);
        setPrefSize(200, 150);
        theme.addListener((property, before, now) -> requestLayout());
        highlighted.addListener((property, before, now) -> requestLayout());
        followPointer();
    }

    public final Figure figure() {
        return figure;
    }

    /** Replaces the figure and keeps the user's pan and zoom. */
    public final void show(Figure shown) {
        figure = shown;
        targets = shown.targets();
        hint.setVisible(false);
        requestLayout();
    }

    /** Forgets the user's pan and zoom. */
    public final void fit() {
        fitted = true;
        requestLayout();
    }

    /** Bounds the scale at which a figure first appears. What is too large at the least scale shows its top. */
    public final void limitFit(double least, double greatest) {
        leastFit = least;
        greatestFit = greatest;
    }

    /** Leaves out the zoom buttons, for a figure that is read at one size. */
    public final void hideTools() {
        getChildren().remove(tools);
    }

    /** The targets that stand for this subject are outlined. */
    public final ObjectProperty<@Nullable Subject> highlightedProperty() {
        return highlighted;
    }

    public final void setOnPick(Consumer<Subject> action) {
        onPick = action;
    }

    /** Where the middle of a target is, in this control's coordinates. */
    public final Point2D locate(Mark.Target target) {
        Point middle = target.outline().get(0).towards(target.outline().get(2), 0.5);
        return new Point2D(origin.x() + middle.x() * scale, origin.y() + middle.y() * scale);
    }

    @Override
    public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        return attribute == AccessibleAttribute.TEXT
                ? figure.words()
                : super.queryAccessibleAttribute(attribute, parameters);
    }

    /** Pans. */
    protected void drag(double dx, double dy, MouseEvent event) {
        fitted = false;
        origin = origin.plus(dx, dy);
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        if (fitted) {
            frame(leastFit);
        }
        tools.autosize();
        tools.relocate(getWidth() - tools.getWidth() - 6, getHeight() - tools.getHeight() - 6);
        paint();
    }

    private void fitAll() {
        frame(0);
        fitted = scale >= leastFit;
        requestLayout();
    }

    private void frame(double least) {
        double whole =
                Math.min((getWidth() - 2 * MARGIN) / figure.width(), (getHeight() - 2 * MARGIN) / figure.height());
        double wide = (getWidth() - 2 * MARGIN) / figure.width();
        scale = Math.max(0.01, Math.min(greatestFit, Math.max(whole, Math.min(least, wide))));
        origin = new Point(
                Math.rint((getWidth() - figure.width() * scale) / 2),
                Math.rint(Math.max(MARGIN, (getHeight() - figure.height() * scale) / 2)));
    }

    private void paint() {
        GraphicsContext context = canvas.getGraphicsContext2D();
        context.setTransform(1, 0, 0, 1, 0, 0);
        context.clearRect(0, 0, getWidth(), getHeight());
        context.setTransform(scale, 0, 0, scale, origin.x(), origin.y());
        Bounds visible =
                new BoundingBox(-origin.x() / scale, -origin.y() / scale, getWidth() / scale, getHeight() / scale);
        CanvasPainter painter = new CanvasPainter(context, theme.getValue(), scale, visible);
        painter.paint(figure, new Point(0, 0));
        List<Mark> outlines = targets.stream()
                .filter(target -> target.subject().equals(highlighted.get()))
                .<Mark>map(target -> new Mark.Polyline(target.outline(), true, Pen.line(Ink.Role.ACCENT, 2 / scale)))
                .toList();
        painter.paint(new Figure(figure.width(), figure.height(), outlines), new Point(0, 0));
        context.setTransform(1, 0, 0, 1, 0, 0);
        context.setFill(CanvasPainter.colour(theme.getValue(), Ink.Role.MUTED.blend(Ink.Role.PAPER, 0.45)));
        thumb(
                origin.y(),
                figure.height() * scale,
                getHeight(),
                (from, length) -> context.fillRoundRect(getWidth() - 6, from, 4, length, 4, 4));
        thumb(
                origin.x(),
                figure.width() * scale,
                getWidth(),
                (from, length) -> context.fillRoundRect(from, getHeight() - 6, length, 4, 4, 4));
    }

    /** Marks the visible share of a figure that overflows, as a scroll bar would. */
    private static void thumb(double start, double extent, double room, BiConsumer<Double, Double> draw) {
        if (extent > room) {
            draw.accept(-start / extent * room, room / extent * room);
        }
    }

    private void followPointer() {
        canvas.setOnMousePressed(event -> pointer = position(event));
        canvas.setOnMouseDragged(event -> {
            if (!event.isStillSincePress()) {
                hint.setVisible(false);
                drag(event.getX() - pointer.x(), event.getY() - pointer.y(), event);
                pointer = position(event);
            }
        });
        canvas.setOnMouseClicked(event -> {
            if (event.isStillSincePress()) {
                targetAt(position(event)).ifPresent(target -> onPick.accept(target.subject()));
            }
        });
        canvas.setOnMouseMoved(event -> showHint(position(event)));
        canvas.setOnMouseExited(event -> hint.setVisible(false));
        canvas.setOnZoom(event -> zoom(event.getZoomFactor(), new Point(event.getX(), event.getY())));
        canvas.setOnScroll(this::scroll);
    }

    /** The wheel zooms with the shortcut key, and otherwise moves a figure that overflows. */
    private void scroll(ScrollEvent event) {
        if (event.isShortcutDown()) {
            zoom(Math.pow(ZOOM_STEP, event.getDeltaY() / 40), new Point(event.getX(), event.getY()));
        } else {
            Point moved = new Point(
                    scrolled(origin.x(), event.getDeltaX(), figure.width() * scale, getWidth()),
                    scrolled(origin.y(), event.getDeltaY(), figure.height() * scale, getHeight()));
            fitted &= moved.equals(origin);
            origin = moved;
            requestLayout();
        }
        hint.setVisible(false);
        event.consume();
    }

    private static double scrolled(double start, double delta, double extent, double room) {
        return extent <= room ? start : Math.max(room - extent - MARGIN, Math.min(MARGIN, start + delta));
    }

    private void zoom(double factor, Point about) {
        double next = Math.max(0.01, Math.min(8, scale * factor));
        origin = about.towards(origin, next / scale);
        scale = next;
        fitted = false;
        requestLayout();
    }

    private void showHint(Point at) {
        Optional<Mark.Target> target = targetAt(at);
        canvas.setCursor(target.isPresent() ? Cursor.HAND : Cursor.DEFAULT);
        hint.setText(target.map(Mark.Target::hint).orElse(""));
        hint.setVisible(!hint.getText().isEmpty());
        double width = Math.min(hint.prefWidth(-1), Math.min(340, getWidth()));
        double height = hint.prefHeight(width);
        double y = at.y() + 18 + height < getHeight() ? at.y() + 18 : Math.max(0, at.y() - height - 8);
        hint.setManaged(false);
        hint.resizeRelocate(Math.max(0, Math.min(at.x() + 10, getWidth() - width)), y, width, height);
    }

    private Optional<Mark.Target> targetAt(Point at) {
        Point point = new Point((at.x() - origin.x()) / scale, (at.y() - origin.y()) / scale);
        return targets.stream().filter(target -> target.contains(point)).reduce((lower, upper) -> upper);
    }

    private Point centre() {
        return new Point(getWidth() / 2, getHeight() / 2);
    }

    private static Point position(MouseEvent event) {
        return new Point(event.getX(), event.getY());
    }

    private static Button tool(String text, Runnable action) {
        Button button = new Button(text);
        button.setOnAction(event -> action.run());
        return button;
    }
}
