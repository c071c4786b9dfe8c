package ropewalk.viz.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Pane;
import ropewalk.viz.draw.Theme;
import ropewalk.viz.space.Space;

/** Several spaces in the grid that gives each the most room. It scrolls when they would be too small to read. */
public final class SpaceGallery extends ScrollPane {
    private static final double LEAST_SIDE = 175;

    private final ObservableValue<Theme> theme;
    private final ObservableValue<OptionalInt> focus;
    private final List<SpaceView> views = new ArrayList<>();
    private final Pane grid = new Pane() {
        @Override
        protected double computeMinHeight(double width) {
            return LEAST_SIDE * rows(mostColumns(SpaceGallery.this.getWidth()));
        }

        @Override
        protected void layoutChildren() {
            arrange(getWidth(), getHeight());
        }
    };

    /** {@code focus} is the rank to single out, if any. */
    public SpaceGallery(ObservableValue<Theme> theme, ObservableValue<OptionalInt> focus) {
        this.theme = theme;
        this.focus = focus;
        setContent(grid);
        setFitToWidth(true);
        setFitToHeight(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        setMinSize(0, 0);
        focus.addListener((property, before, now) -> views.forEach(view -> view.focusOn(now)));
    }

    public List<SpaceView> views() {
        return List.copyOf(views);
    }

    /** Views are kept, and with them the way that the user has turned each. */
    public void show(List<Space> spaces) {
        while (views.size() < spaces.size()) {
            SpaceView view = new SpaceView(theme);
            view.focusOn(focus.getValue());
            views.add(view);
        }
        views.subList(spaces.size(), views.size()).clear();
        IntStream.range(0, spaces.size()).forEach(index -> views.get(index).show(spaces.get(index)));
        grid.getChildren().setAll(views);
    }

    private void arrange(double width, double height) {
        int columns = IntStream.rangeClosed(1, mostColumns(width))
                .boxed()
                .max(Comparator.comparingDouble(count -> Math.min(width / count, height / rows(count))))
                .orElseThrow();
        double cellWidth = Math.floor(width / columns);
        double cellHeight = Math.floor(height / rows(columns));
        for (int index = 0; index < views.size(); index++) {
            int row = index / columns;
            int missing = Math.max(0, (row + 1) * columns - views.size());
            views.get(index)
                    .resizeRelocate(
                            Math.floor((index % columns + missing / 2.0) * cellWidth),
                            row * cellHeight,
                            cellWidth,
                            cellHeight);
        }
    }

    private int mostColumns(double width) {
        return Math.max(1, Math.min(views.size(), (int) (width / LEAST_SIDE)));
    }

    private int rows(int columns) {
        return Math.max(1, (views.size() + columns - 1) / columns);
    }
}
