package ropewalk.viz.control;

import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Theme;
import ropewalk.viz.space.Camera;
import ropewalk.viz.space.Cells;
import ropewalk.viz.space.Cloud;
import ropewalk.viz.space.Display;
import ropewalk.viz.space.Section;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.SpaceFigure;
import ropewalk.viz.space.Staging;

/** Shows a space: a small one as a figure, and a large one as a cloud. It can be turned and sliced, and its axes chosen. */
public final class SpaceView extends BorderPane {
    private static final double RADIANS_PER_PIXEL = 0.01;
    private static final Duration REST = Duration.millis(400);

    private final FigureView figureView;
    private final CloudView cloudView;
    private final HBox axisChoice = new HBox();
    private final SliceBar sliceBar = new SliceBar(this::project);
    private final VBox controls = new VBox();
    private final PauseTransition rest = new PauseTransition(REST);
    private Space space = new Space("", "", List.of(), 1, Cells.none(0));
    private List<Integer> axes = List.of();
    private boolean slicing;
    private Staging staging = Staging.PLAIN;
    private Highlights highlights = Highlights.NONE;
    private Camera camera = Camera.STANDARD;
    private Display display = new Display(Section.of(space), staging);
    private @Nullable Cloud cloud;
    private CompletableFuture<?> forExport = new CompletableFuture<>();

    public SpaceView(ObservableValue<Theme> theme) {
        figureView = new TurningView(theme, this::turn);
        cloudView = new CloudView(theme, this::turn);
        Pane picture = new Pane(figureView, cloudView) {
            @Override
            protected void layoutChildren() {
                // Beside a cloud, the figure takes no room: it is kept for export.
                figureView.resize(cloud == null ? getWidth() : 0, cloud == null ? getHeight() : 0);
                cloudView.resize(cloud == null ? 0 : getWidth(), cloud == null ? 0 : getHeight());
            }
        };
        picture.setMinSize(0, 0);
        picture.layoutBoundsProperty().addListener((property, before, now) -> redraw());
        rest.setOnFinished(event -> drawForExport());
        axisChoice.getStyleClass().add("axis-choice");
        getStyleClass().add("space-view");
        setCenter(picture);
        setBottom(controls);
    }

    /** The one that is on show. */
    public FigureView view() {
        return cloud == null ? figureView : cloudView;
    }

    public Space space() {
        return space;
    }

    /** What the slices and the choice of axes leave of the space. */
    public Space shown() {
        return display.section().shown();
    }

    public void show(Space next, Staging staged) {
        boolean sameAxes = next.axes().equals(space.axes());
        space = next;
        staging = staged;
        sliceBar.offer(next);
        if (!sameAxes) {
            axes = IntStream.range(0, Math.min(3, next.axes().size())).boxed().toList();
            offerAxes();
            views().forEach(FigureView::fit);
        }
        project();
    }

    public void stage(Staging staged) {
        if (!staged.equals(staging)) {
            staging = staged;
            display(display.section());
        }
    }

    public void highlight(Highlights marks) {
        highlights = marks;
        redraw();
    }

    /** Offers slice planes if the space has three axes or more. They cut only while they are offered. */
    public void offerSlices(boolean offered) {
        slicing = offered;
        project();
    }

    /** Turns a solid as a drag of so many pixels does, and tells whether there was one. */
    public boolean turn(double dx, double dy) {
        if (axes.size() == 3) {
            camera = camera.turned(dx * RADIANS_PER_PIXEL, dy * RADIANS_PER_PIXEL);
            redraw();
        }
        return axes.size() == 3;
    }

    List<FigureView> views() {
        return List.of(figureView, cloudView);
    }

    private void offerAxes() {
        axisChoice.getChildren().setAll(new Label("Axes"));
        for (int axis = 0; axis < space.axes().size(); axis++) {
            int toggled = axis;
            ToggleButton button = new ToggleButton(space.axes().get(axis));
            button.setMnemonicParsing(false);
            button.setSelected(axes.contains(axis));
            button.setOnAction(event -> toggle(toggled));
            axisChoice.getChildren().add(button);
        }
    }

    /** Keeps one to three axes: a fourth takes the place of the innermost. */
    private void toggle(int axis) {
        SortedSet<Integer> chosen = new TreeSet<>(axes);
        if (chosen.size() == 1 || !chosen.remove(axis)) {
            if (chosen.size() == 3) {
                chosen.remove(chosen.last());
            }
            chosen.add(axis);
        }
        axes = List.copyOf(chosen);
        offerAxes();
        project();
    }

    private void project() {
        boolean sliced = slicing && space.axes().size() > 2 && !space.cells().isEmpty();
        List<Node> wanted = Stream.<Node>of(sliceBar, axisChoice)
                .filter(bar -> bar.equals(sliceBar) ? sliced : space.axes().size() > 3)
                .toList();
        if (!wanted.equals(controls.getChildren())) {
            controls.getChildren().setAll(wanted);
        }
        display(Section.of(space, axes, sliced ? sliceBar.planes() : Map.of()));
    }

    private void display(Section section) {
        display = new Display(section, staging);
        cloud = section.shown().isLarge() ? new Cloud(display) : null;
        cloudView.setVisible(cloud != null);
        figureView.setDisable(cloud != null);
        redraw();
    }

    private void redraw() {
        cloudView.show(cloud == null ? null : cloud.view(camera, side()), highlights);
        forExport.cancel(false);
        if (cloud == null) {
            rest.stop();
            figureView.highlightsProperty().set(display.section().translated(highlights));
            figureView.show(SpaceFigure.of(display, camera, highlights, side()));
        } else {
            rest.playFromStart();
        }
    }

    /** Grouping a million points into steps is too slow for this thread. */
    private void drawForExport() {
        Display drawn = display;
        Camera from = camera;
        double side = side();
        forExport = CompletableFuture.supplyAsync(() -> SpaceFigure.of(drawn, from, Highlights.NONE, side))
                .thenAcceptAsync(figureView::show, Platform::runLater);
    }

    private double side() {
        Bounds room = getCenter().getLayoutBounds();
        double width = room.getWidth() - 20;
        return Math.max(120, axes.size() == 1 ? width - 20 : Math.min(width, room.getHeight() - 30));
    }
}
