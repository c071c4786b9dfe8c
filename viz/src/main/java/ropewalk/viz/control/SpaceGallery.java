package ropewalk.viz.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Pane;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.draw.Theme;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.Staging;

/** Several spaces in the grid that gives each the most room. It scrolls when they would be too small to read, and one can be enlarged. */
public final class SpaceGallery extends ScrollPane {
    private static final double LEAST_SIDE = 160;
    private static final double LEAST_LINE_HEIGHT = 95;

    private final ObservableValue<Theme> theme;
    private final Consumer<Subject> onPick;
    private final List<SpaceView> views = new ArrayList<>();
    /** For each view, what ties it to the gallery. */
    private final List<Subscription> ties = new ArrayList<>();

    private final ObjectProperty<@Nullable SpaceView> enlarged = new SimpleObjectProperty<>();
    private Staging staging = Staging.PLAIN;
    private IntPredicate pending = staging.pending();
    private Highlights highlights = Highlights.NONE;
    private boolean slicing;
    private final Pane grid = new Pane() {
        @Override
        protected double computeMinHeight(double width) {
            return enlarged.get() != null
                    ? 0
                    : (areLines() ? LEAST_LINE_HEIGHT : LEAST_SIDE) * rows(mostColumns(SpaceGallery.this.getWidth()));
        }

        @Override
        protected void layoutChildren() {
            arrange(getWidth(), getHeight());
        }
    };

    public SpaceGallery(ObservableValue<Theme> theme, Consumer<Subject> onPick) {
        this.theme = theme;
        this.onPick = onPick;
        setContent(grid);
        setFitToWidth(true);
        setFitToHeight(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        setMinSize(0, 0);
        enlarged.addListener((property, before, now) -> fill());
    }

    public List<SpaceView> views() {
        return List.copyOf(views);
    }

    /** Views are kept, and with them the way that the user has turned each. Playback ends. */
    public void show(List<Space> spaces) {
        while (views.size() < spaces.size()) {
            SpaceView view = new SpaceView(theme);
            view.offerSlices(slicing);
            view.highlight(highlights);
            Subscription tie = Subscription.EMPTY;
            for (FigureView inner : view.views()) {
                inner.setOnPick(onPick);
                Button enlarge = inner.addTool(
                        "Enlarge", FigureTools.OUTWARDS, () -> enlarged.set(enlarged.get() == null ? view : null));
                tie = tie.and(enlarged.subscribe(alone -> FigureTools.label(
                        enlarge,
                        alone == null ? "Enlarge" : "Show all",
                        alone == null ? FigureTools.OUTWARDS : FigureTools.INWARDS)));
            }
            views.add(view);
            ties.add(tie);
        }
        while (views.size() > spaces.size()) {
            views.remove(views.size() - 1);
            ties.remove(ties.size() - 1).unsubscribe();
        }
        pending = staging.pending();
        IntStream.range(0, spaces.size()).forEach(index -> views.get(index).show(spaces.get(index), staging));
        if (!views.contains(enlarged.get())) {
            enlarged.set(null);
        }
        fill();
    }

    /** Shows only what one rank holds and receives, or everything. */
    public void focusOn(OptionalInt rank) {
        staging = staging.withFocus(rank);
        restage();
    }

    public void pullApart(boolean apart) {
        staging = staging.withApart(apart);
        restage();
    }

    /** Holds back the iterations that playback has yet to reach. */
    public void holdBack(IntPredicate unreached) {
        pending = unreached;
        restage();
    }

    public void highlight(Highlights marks) {
        highlights = marks;
        views.forEach(view -> view.highlight(marks));
    }

    public void offerSlices(boolean offered) {
        slicing = offered;
        views.forEach(view -> view.offerSlices(offered));
    }

    private void restage() {
        views.forEach(view -> view.stage(view.space().isIterations() ? staging.withPending(pending) : staging));
    }

    private void fill() {
        SpaceView alone = enlarged.get();
        List<SpaceView> wanted = alone == null ? views : List.of(alone);
        if (!wanted.equals(grid.getChildren())) {
            grid.getChildren().setAll(wanted);
        }
    }

    private void arrange(double width, double height) {
        SpaceView alone = enlarged.get();
        if (alone != null) {
            alone.resizeRelocate(0, 0, width, height);
            return;
        }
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
        return areLines() ? 1 : Math.max(1, Math.min(views.size(), (int) (width / LEAST_SIDE)));
    }

    private boolean areLines() {
        return views.stream().allMatch(view -> view.space().axes().size() == 1);
    }

    private int rows(int columns) {
        return Math.max(1, (views.size() + columns - 1) / columns);
    }
}
