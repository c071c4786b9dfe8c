package ropewalk.viz.control;

import java.util.List;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import ropewalk.viz.draw.Theme;
import ropewalk.viz.space.Camera;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.SpaceFigure;

/** Shows a space. Dragging turns one of three dimensions, and one of more gets a choice of axes. */
public final class SpaceView extends BorderPane {
    private static final double RADIANS_PER_PIXEL = 0.01;

    private final FigureView view;
    private final HBox axisChoice = new HBox();
    private Space space = new Space("", "", List.of(), 1, List.of());
    private List<Integer> axes = List.of();
    private Space shown = space;
    private Camera camera = Camera.STANDARD;
    private OptionalInt focus = OptionalInt.empty();

    public SpaceView(ObservableValue<Theme> theme) {
        view = new FigureView(theme) {
            @Override
            protected void drag(double dx, double dy, boolean shift) {
                if (axes.size() == 3 && !shift) {
                    camera = camera.turned(dx * RADIANS_PER_PIXEL, dy * RADIANS_PER_PIXEL);
                    redraw();
                } else {
                    super.drag(dx, dy, shift);
                }
            }
        };
        view.limitFit(0, 1);
        view.layoutBoundsProperty().addListener((property, before, now) -> redraw());
        axisChoice.getStyleClass().add("axis-choice");
        getStyleClass().add("space-view");
        setCenter(view);
    }

    public FigureView view() {
        return view;
    }

    public Space space() {
        return space;
    }

    public void show(Space next) {
        boolean sameAxes = next.axes().equals(space.axes());
        space = next;
        if (!sameAxes) {
            axes = IntStream.range(0, Math.min(3, next.axes().size())).boxed().toList();
            offerAxes();
            view.fit();
        }
        project();
    }

    /** Shows only what one rank holds and receives, or everything. */
    public void focusOn(OptionalInt rank) {
        focus = rank;
        redraw();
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
        setBottom(space.axes().size() > 3 ? axisChoice : null);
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
        shown = space.onto(axes);
        redraw();
    }

    private void redraw() {
        double width = view.getWidth() - 20;
        double side = axes.size() == 1 ? width - 20 : Math.min(width, view.getHeight() - 30);
        view.show(SpaceFigure.of(shown, camera, focus, Math.max(120, side)));
    }
}
