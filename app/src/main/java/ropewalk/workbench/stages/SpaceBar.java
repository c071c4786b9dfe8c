package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import ropewalk.viz.control.SpaceGallery;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.space.Space;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.PlaybackModel;
import ropewalk.workbench.model.Session;

/** The controls under a gallery: playback, ranks apart, slices, and sliders for the sizes and the ranks. */
final class SpaceBar extends VBox {
    private static final Duration TICK = Duration.millis(40);
    private static final double SLOWEST_STEP_SECONDS = 0.4;
    private static final double LONGEST_PLAY_SECONDS = 30;
    private static final double LEAST_WIDTH_FOR_WORDS = 490;

    private final String id;
    private final PlaybackModel playback;
    private final Timeline clock = new Timeline(new KeyFrame(TICK, event -> tick()));
    private double stepsDue;

    SpaceBar(Session session, SpaceGallery gallery, Derived<List<Space>> spaces, PlaybackModel playback) {
        this.playback = playback;
        id = gallery.getId();
        getStyleClass().addAll("space-bar", "ruled-above");
        setMinWidth(0);
        clock.setCycleCount(Animation.INDEFINITE);
        session.selection().phase().subscribe(any -> clock.stop());
        spaces.busy().subscribe(any -> clock.stop());

        ToggleButton apart = toggle("apart", "Apart", "Pull the ranks apart", gallery::pullApart);
        ToggleButton slice = toggle(
                "slice", "Slice", "Cut planes out of the spaces that have three axes or more", gallery::offerSlices);
        ObservableValue<Boolean> solid = spaces.value()
                .map(shown -> shown.stream()
                        .anyMatch(space ->
                                space.axes().size() > 2 && !space.cells().isEmpty()))
                .orElse(false);
        solid.subscribe(any -> Controls.setShown(slice, any));
        Node sliders = new SizeSliders(id, session.plan());
        ToggleButton sizes = toggle(
                "sizes",
                "Sizes",
                "Show sliders for the sizes and the number of ranks",
                shown -> Controls.setShown(sliders, shown));
        HBox row = new HBox(play(), next(), stop(), position(), words(solid), apart, slice, sizes);
        row.getStyleClass().add("row");
        getChildren().addAll(row, sliders);
    }

    private Button play() {
        Button play = Controls.button(
                "",
                Feather.PLAY,
                "Play or pause the execution: in each step, every rank runs its next iteration",
                () -> {
                    if (clock.getStatus() == Animation.Status.RUNNING) {
                        clock.stop();
                    } else {
                        stepsDue = 1;
                        clock.play();
                    }
                });
        play.setId(id + "-play");
        play.graphicProperty()
                .bind(clock.statusProperty()
                        .map(status ->
                                new FontIcon(status == Animation.Status.RUNNING ? Feather.PAUSE : Feather.PLAY)));
        play.disableProperty().bind(playback.steps().map(steps -> steps == 0));
        return play;
    }

    private Button next() {
        Button next = Controls.button("", Feather.SKIP_FORWARD, "Run one step", () -> {
            clock.stop();
            playback.advance(1);
        });
        next.setId(id + "-next");
        next.disableProperty().bind(playback.steps().map(steps -> steps == 0));
        return next;
    }

    private Button stop() {
        Button stop = Controls.button("", Feather.SQUARE, "End the playback, and show the whole space", () -> {
            clock.stop();
            playback.step().set(0);
        });
        stop.setId(id + "-stop");
        stop.disableProperty().bind(playback.step().isEqualTo(0));
        return stop;
    }

    private Slider position() {
        Slider position = new Slider(0, 1, 0);
        position.setId(id + "-step");
        position.setMinWidth(0);
        position.getStyleClass().add(Styles.SMALL);
        position.setAccessibleText("The step of the execution");
        position.setTooltip(Controls.tip("The step of the execution"));
        position.setBlockIncrement(1);
        position.setMinWidth(30);
        position.setPrefWidth(30);
        position.maxProperty().bind(playback.steps().map(steps -> Math.max(1, steps)));
        position.disableProperty().bind(playback.steps().map(steps -> steps == 0));
        position.valueProperty().subscribe(value -> playback.step().set((int) Math.round(value.doubleValue())));
        playback.step().subscribe(step -> position.setValue(step.intValue()));
        HBox.setHgrow(position, Priority.ALWAYS);
        return position;
    }

    private Label words(ObservableValue<Boolean> solid) {
        Label words = Controls.caption("");
        words.setId(id + "-words");
        words.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> playback.step().get() > 0
                                ? "Step " + Quantities.count(playback.step().get()) + " of "
                                        + Quantities.count(playback.steps().getValue())
                                : solid.getValue() ? "Drag a cube to turn it" : "Play the execution",
                        playback.step(),
                        solid));
        // Room for the longest count, so that the slider does not move under the pointer.
        words.setMinWidth(165);
        widthProperty().subscribe(width -> Controls.setShown(words, width.doubleValue() >= LEAST_WIDTH_FOR_WORDS));
        return words;
    }

    /** No step is begun before the last has been drawn, so a slow machine takes longer strides. */
    private void tick() {
        stepsDue += TICK.toSeconds()
                * Math.max(1 / SLOWEST_STEP_SECONDS, playback.steps().getValue() / LONGEST_PLAY_SECONDS);
        if (stepsDue >= 1 && !playback.moment().busy().get()) {
            playback.advance((int) stepsDue);
            stepsDue %= 1;
            if (playback.step().get() == 0) {
                clock.stop();
            }
        }
    }

    private ToggleButton toggle(String name, String text, String hint, Consumer<Boolean> action) {
        ToggleButton button = new ToggleButton(text);
        button.setId(id + "-" + name);
        button.setTooltip(Controls.tip(hint));
        button.setMinWidth(USE_PREF_SIZE);
        button.selectedProperty().subscribe(action);
        return button;
    }
}
