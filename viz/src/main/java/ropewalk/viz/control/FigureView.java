package ropewalk.viz.control;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.WeakChangeListener;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;
import javafx.scene.transform.Transform;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.draw.Theme;

/** Shows a figure, fitted to the space until the user pans or zooms, with hints and picking for its targets. */
public class FigureView extends Region {
    protected static final double MARGIN = Viewport.MARGIN;

    static final Point ZERO = new Point(0, 0);

    private final Canvas canvas = new Canvas();
    private final FigureInput input;
    private final FigureTools tools = new FigureTools();
    private final ObservableValue<Theme> theme;
    private final ObjectProperty<Highlights> highlights = new SimpleObjectProperty<>(Highlights.NONE);
    /** The theme outlives a view, and must not keep it and its canvas. */
    private final ChangeListener<Theme> repainting = (property, before, now) -> requestLayout();

    private final Scale shrink = new Scale();
    private Figure figure = Figure.EMPTY;
    private List<Mark.Target> targets = List.of();
    private @Nullable Subject keptInSight;
    private @Nullable Overview overview;
    private double leastFit = 0;
    private double greatestFit = 1.25;
    private boolean fitted = true;
    private Viewport viewport = new Viewport(ZERO, ZERO, ZERO, 1);

    public FigureView(ObservableValue<Theme> theme) {
        this.theme = theme;
        getStyleClass().add("figure-view");
        input = new FigureInput(this, canvas);
        tools.visibleProperty().bind(hoverProperty());
        hoverProperty().subscribe(this::placeTools);
        addTool("Zoom out", FigureTools.MINUS, () -> zoom(1 / FigureInput.ZOOM_STEP));
        addTool("Zoom in", FigureTools.PLUS, () -> zoom(FigureInput.ZOOM_STEP));
        addTool("Fit", FigureTools.CORNERS, this::fitAll);
        getChildren().addAll(canvas, tools, input.hint());
        setMinSize(0, 0);
        setPrefSize(200, 150);
        theme.addListener(new WeakChangeListener<>(repainting));
        Stream.of(
                        highlights,
                        focusVisibleProperty(),
                        localToSceneTransformProperty().map(Transform::getMxx))
                .forEach(cause -> cause.addListener((property, before, now) -> requestLayout()));
        canvas.getTransforms().add(shrink);
    }

    public final Figure figure() {
        return figure;
    }

    /** Replaces the figure and keeps the user's pan and zoom. */
    public final void show(Figure shown) {
        figure = shown;
        targets = shown.targets();
        input.follow(targets);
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

    /** Adds a small map of the whole figure, which appears while some of it is out of sight. */
    public final void addOverview() {
        overview = new Overview(point -> move(viewport.centredOn(point)));
        getChildren().add(1, overview);
    }

    /** The targets that stand for these subjects are outlined. */
    public final ObjectProperty<Highlights> highlightsProperty() {
        return highlights;
    }

    /** Brings a target to the middle, at a size that can be read, unless it can be seen so already. */
    public final void reveal(Mark.Target target) {
        layout();
        Point corner = target.outline().get(0);
        Viewport legible = viewport.zoomed(Math.max(1, leastFit / viewport.scale()), ZERO);
        if (!legible.equals(viewport)
                || !viewport.shows(corner)
                || !viewport.shows(target.outline().get(2))) {
            // Of a target that is larger than the view, the corner with its name is shown.
            Point middle = target.middle();
            move(legible.centredOn(new Point(
                    Math.min(middle.x(), corner.x() + 0.4 * getWidth() / legible.scale()),
                    Math.min(middle.y(), corner.y() + 0.4 * getHeight() / legible.scale()))));
        }
    }

    /** Shows all of the figure, however small that makes it. */
    public final void fitAll() {
        move(Viewport.fitting(size(), room(), 0, greatestFit));
        fitted = viewport.scale() >= leastFit;
    }

    public final void setOnPick(Consumer<Subject> action) {
        input.setOnPick(action);
    }

    /** Where the middle of a target is, in this control's coordinates. */
    public final Point2D locate(Mark.Target target) {
        Point middle = viewport.toControl(target.middle());
        return new Point2D(middle.x(), middle.y());
    }

    @Override
    public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        return attribute == AccessibleAttribute.TEXT
                ? figure.words()
                : super.queryAccessibleAttribute(attribute, parameters);
    }

    /** Pans, or scrolls if the drag began on the bar of a figure that overflows. */
    protected void drag(double dx, double dy, boolean shift) {
        Point overflow = viewport.overflow();
        if (overflow.y() > 1 && input.pressed().x() > getWidth() - MARGIN) {
            move(viewport.scrolled(0, -dy * overflow.y()));
        } else if (overflow.x() > 1 && input.pressed().y() > getHeight() - MARGIN) {
            move(viewport.scrolled(-dx * overflow.x(), 0));
        } else {
            move(viewport.panned(dx, dy));
        }
    }

    @Override
    protected void layoutChildren() {
        // A canvas is a bitmap, so under a magnifying transform it is made larger and shrunk back.
        double density = Math.max(1, getLocalToSceneTransform().getMxx());
        canvas.setWidth(density * getWidth());
        canvas.setHeight(density * getHeight());
        shrink.setX(1 / density);
        shrink.setY(1 / density);
        boolean resized = !room().equals(viewport.room());
        viewport = fitted ? Viewport.fitting(size(), room(), leastFit, greatestFit) : viewport.resized(size(), room());
        if (fitted) {
            targetsOf(keptInSight)
                    .map(this::locate)
                    .findFirst()
                    .filter(middle -> middle.getY() > getHeight())
                    .ifPresent(middle -> viewport = viewport.scrolled(0, getHeight() / 2 - middle.getY()));
        }
        // The buttons stay under the pointer while it zooms with them.
        if (fitted || resized) {
            placeTools();
        }
        CanvasPainter painter = new CanvasPainter(canvas.getGraphicsContext2D(), theme.getValue(), viewport, density);
        painter.paint(figure);
        Highlights shown = input.underCursor()
                .map(target -> highlights.get().with(target.subject(), Emphasis.READ))
                .orElse(highlights.get());
        painter.paint(shown.over(targets, viewport.scale()));
        painter.scrollBars();
        if (isFocusVisible()) {
            painter.focusRing();
        }
        if (overview != null) {
            overview.update(figure, theme.getValue(), viewport);
        }
    }

    final Viewport viewport() {
        return viewport;
    }

    final Button addTool(String name, String glyph, Runnable action) {
        return tools.add(name, glyph, action);
    }

    /** Beside an overview, which has the bottom left, they keep to the bottom right. */
    private void placeTools() {
        if (isHover() && tools.getParent() != null) {
            tools.place(overview == null ? figure : Figure.EMPTY, viewport);
        }
    }

    final void zoom(double factor) {
        move(viewport.zoomed(factor, ZERO.towards(room(), 0.5)));
    }

    final void move(Viewport moved) {
        fitted &= moved.equals(viewport);
        viewport = moved;
        input.hint().setVisible(false);
        requestLayout();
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
}
