package ropewalk.viz.control;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.draw.Theme;

/** Shows a figure, fitted to the space until the user pans or zooms, with hints and picking for its targets. */
public class FigureView extends Region {
    protected static final double MARGIN = Viewport.MARGIN;

    private static final double ZOOM_STEP = 1.25;
    private static final Point ZERO = new Point(0, 0);

    private final Canvas canvas = new Canvas();
    private final Label hint = new Label();
    private final HBox tools = new HBox();
    private final ObservableValue<Theme> theme;
    private final ObjectProperty<@Nullable Subject> highlighted = new SimpleObjectProperty<>();
    private Consumer<Subject> onPick = subject -> {};
    private Figure figure = Figure.EMPTY;
    private List<Mark.Target> targets = List.of();
    private @Nullable Subject keptInSight;
    private double leastFit = 0;
    private double greatestFit = 1.25;
    private boolean fitted = true;
    private Viewport viewport = new Viewport(ZERO, ZERO, ZERO, 1);
    private Point pressed = ZERO;
    private Point pointer = ZERO;

    public FigureView(ObservableValue<Theme> theme) {
        this.theme = theme;
        getStyleClass().add("figure-view");
        hint.getStyleClass().add("figure-hint");
        hint.setMouseTransparent(true);
        hint.setManaged(false);
        hint.setWrapText(true);
        hint.setVisible(false);
        tools.getStyleClass().add("figure-tools");
        tools.visibleProperty().bind(hoverProperty());
        addTool("−", () -> move(viewport.zoomed(1 / ZOOM_STEP, ZERO.towards(room(), 0.5))));
        addTool("+", () -> move(viewport.zoomed(ZOOM_STEP, ZERO.towards(room(), 0.5))));
        addTool("Fit", this::fitAll);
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

    /** Bounds the scale at which a figure first appears. What is too high at the least scale shows its top. */
    public final void limitFit(double least, double greatest) {
        leastFit = least;
        greatestFit = greatest;
    }

    /** Until the user moves it, a figure that overflows is scrolled to show this subject. */
    public final void keepInSight(Subject subject) {
        keptInSight = subject;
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
        Point middle = viewport.toControl(
                target.outline().get(0).towards(target.outline().get(2), 0.5));
        return new Point2D(middle.x(), middle.y());
    }

    @Override
    public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        return attribute == AccessibleAttribute.TEXT
                ? figure.words()
                : super.queryAccessibleAttribute(attribute, parameters);
    }

    /** Pans, or scrolls if the drag began on the bar of a figure that overflows. */
    protected void drag(double dx, double dy, MouseEvent event) {
        Point overflow = viewport.overflow();
        if (overflow.y() > 1 && pressed.x() > getWidth() - MARGIN) {
            move(viewport.scrolled(0, -dy * overflow.y()));
        } else if (overflow.x() > 1 && pressed.y() > getHeight() - MARGIN) {
            move(viewport.scrolled(-dx * overflow.x(), 0));
        } else {
            move(viewport.panned(dx, dy));
        }
    }

    @Override
    protected void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        viewport = fitted ? Viewport.fitting(size(), room(), leastFit, greatestFit) : viewport.resized(size(), room());
        if (fitted) {
            targetsOf(keptInSight)
                    .map(this::locate)
                    .findFirst()
                    .filter(middle -> middle.getY() > getHeight())
                    .ifPresent(middle -> viewport = viewport.scrolled(0, getHeight() / 2 - middle.getY()));
        }
        tools.autosize();
        tools.relocate(getWidth() - tools.getWidth() - MARGIN, getHeight() - tools.getHeight() - MARGIN);
        CanvasPainter painter = new CanvasPainter(canvas.getGraphicsContext2D(), theme.getValue(), viewport);
        painter.paint(figure);
        targetsOf(highlighted.get()).forEach(painter::outline);
        painter.scrollBars();
    }

    final Button addTool(String text, Runnable action) {
        Button button = new Button(text);
        button.setOnAction(event -> action.run());
        tools.getChildren().add(button);
        return button;
    }

    private void fitAll() {
        move(Viewport.fitting(size(), room(), 0, greatestFit));
        fitted = viewport.scale() >= leastFit;
    }

    private void move(Viewport moved) {
        fitted &= moved.equals(viewport);
        viewport = moved;
        hint.setVisible(false);
        requestLayout();
    }

    private void followPointer() {
        canvas.setOnMousePressed(event -> {
            pressed = position(event);
            pointer = pressed;
        });
        canvas.setOnMouseDragged(event -> {
            if (!event.isStillSincePress()) {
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
        canvas.setOnZoom(event -> move(viewport.zoomed(event.getZoomFactor(), new Point(event.getX(), event.getY()))));
        canvas.setOnScroll(this::scroll);
    }

    /** The wheel zooms with the shortcut key. Without it, what this view cannot use goes to the pane around it. */
    private void scroll(ScrollEvent event) {
        Viewport moved = event.isShortcutDown()
                ? viewport.zoomed(Math.pow(ZOOM_STEP, event.getDeltaY() / 40), new Point(event.getX(), event.getY()))
                : viewport.scrolled(event.getDeltaX(), event.getDeltaY());
        if (!moved.equals(viewport)) {
            move(moved);
            event.consume();
        }
    }

    private void showHint(Point at) {
        Optional<Mark.Target> target = targetAt(at);
        canvas.setCursor(target.isPresent() ? Cursor.HAND : Cursor.DEFAULT);
        hint.setText(target.map(Mark.Target::hint).orElse(""));
        hint.setVisible(!hint.getText().isEmpty());
        double width = Math.min(hint.prefWidth(-1), Math.min(340, getWidth()));
        double height = hint.prefHeight(width);
        double y = at.y() + 18 + height < getHeight() ? at.y() + 18 : at.y() - height - 8;
        hint.resizeRelocate(Math.max(0, Math.min(at.x() + 10, getWidth() - width)), y, width, height);
    }

    private Optional<Mark.Target> targetAt(Point at) {
        Point point = viewport.toFigure(at);
        return targets.stream().filter(target -> target.contains(point)).reduce((lower, upper) -> upper);
    }

    private Stream<Mark.Target> targetsOf(@Nullable Subject subject) {
        return subject == null
                ? Stream.empty()
                : targets.stream().filter(target -> target.subject().equals(subject));
    }

    private Point size() {
        return new Point(figure.width(), figure.height());
    }

    private Point room() {
        return new Point(getWidth(), getHeight());
    }

    private static Point position(MouseEvent event) {
        return new Point(event.getX(), event.getY());
    }
}
