package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import ropewalk.instances.RegionPicture;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.control.TurningView;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.loops.InstanceFigure;
import ropewalk.viz.loops.InstanceView.Layout;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.InstanceModel;

/** A region's instances over a row of controls. A drag turns a solid. */
final class InstancePane extends BorderPane {
    /** For the caption above and the legend below. */
    private static final double ROOM_FOR_WORDS = 90;

    private static final double LONGEST_PLAY_SECONDS = 20;
    private static final double SLOWEST_STEP_SECONDS = 0.6;

    private final InstanceModel model;
    private final FlowPane controls = new FlowPane();
    private final VBox below = new VBox(controls);

    InstancePane(Session session, String id, InstanceModel model) {
        this.model = model;
        FigureView view = new TurningView(session.preferences().theme(), model::turn);
        view.setId(id);
        view.setOnPick(session.selection()::pick);
        view.highlightsProperty().bind(session.selection().highlights());
        model.figure().value().subscribe(any -> view.show(model.figure().get().orElse(Figure.EMPTY)));
        model.picture().value().subscribe(view::fit);
        model.side()
                .bind(Bindings.max(
                        200,
                        Bindings.min(
                                view.widthProperty().subtract(40),
                                view.heightProperty().subtract(ROOM_FOR_WORDS))));
        Label failure = new Label();
        failure.getStyleClass().add("notice");
        failure.setWrapText(true);
        failure.textProperty()
                .bind(model.picture()
                        .failure()
                        .map(cause -> "This cannot be drawn: " + Failures.describe(cause) + "."));
        centerProperty()
                .bind(model.picture().failure().<Node>map(cause -> failure).orElse(view));

        ObservableValue<RegionPicture> picture = model.picture().value();
        ToggleButton cube = layoutToggle("Cube", Layout.CUBE, "Give the innermost loop an axis of its own");
        cube.setId(id + "-cube");
        picture.map(InstanceFigure::canFold).orElse(false).subscribe(can -> Controls.setShown(cube, can));
        ToggleButton apart = layoutToggle("Apart", Layout.APART, "Draw each statement in a space of its own");
        apart.setId(id + "-apart");
        picture.map(shown -> shown.scop().instructions().size() > 1)
                .orElse(false)
                .subscribe(several -> Controls.setShown(apart, several));
        Label turning = Controls.caption("Drag to turn");
        model.solid().subscribe(solid -> Controls.setShown(turning, solid));
        controls.getChildren().addAll(cube, apart, turning);
        controls.getStyleClass().add("instance-bar");
        below.getStyleClass().add("ruled-above");
        below.setMinWidth(0);
        bottomProperty()
                .bind(Bindings.createObjectBinding(
                        () -> controls.getChildren().stream().anyMatch(Node::isVisible) ? below : null,
                        controls.getChildren(),
                        apart.visibleProperty(),
                        turning.visibleProperty()));
        setMinSize(0, 0);
    }

    private ToggleButton layoutToggle(String name, Layout layout, String tip) {
        ToggleButton toggle = Controls.toggle(
                name,
                model.view().map(now -> now.layout() == layout),
                () -> model.change(now -> now.withLayout(now.layout() == layout ? Layout.FOLDED : layout)));
        toggle.setTooltip(Controls.tip(tip));
        return toggle;
    }

    /** Puts more controls before its own. */
    void add(Node... more) {
        controls.getChildren().addAll(0, List.of(more));
    }

    /** Adds a row that plays the time steps. */
    void addPlayback(ObservableValue<Boolean> showing) {
        IntegerProperty step = model.step();
        ObservableValue<Integer> steps = model.steps();
        Timeline clock = new Timeline();
        Runnable advance = () -> step.set(step.get() >= steps.getValue() ? 0 : step.get() + 1);
        clock.getKeyFrames().add(new KeyFrame(Duration.seconds(SLOWEST_STEP_SECONDS), event -> {
            if (!model.figure().busy().get()) {
                advance.run();
            }
        }));
        clock.setCycleCount(Animation.INDEFINITE);
        step.subscribe(now -> {
            if (now.intValue() == 0) {
                clock.stop();
            }
        });
        showing.subscribe(clock::stop);
        Button play =
                Controls.button("", Feather.PLAY, "Play or pause the schedule, one time step after another", () -> {
                    if (clock.getStatus() == Animation.Status.RUNNING) {
                        clock.stop();
                    } else {
                        advance.run();
                        clock.play();
                        clock.setRate(Math.max(1, steps.getValue() * SLOWEST_STEP_SECONDS / LONGEST_PLAY_SECONDS));
                    }
                });
        play.graphicProperty()
                .bind(clock.statusProperty()
                        .map(status ->
                                new FontIcon(status == Animation.Status.RUNNING ? Feather.PAUSE : Feather.PLAY)));
        Button next = Controls.button("", Feather.SKIP_FORWARD, "Run one time step", () -> {
            clock.stop();
            advance.run();
        });
        next.setId("next-step");
        Button stop =
                Controls.button("", Feather.SQUARE, "End the playback, and show all instances", () -> step.set(0));
        stop.disableProperty().bind(step.isEqualTo(0));
        Slider position = new Slider(0, 1, 0);
        position.getStyleClass().add(Styles.SMALL);
        position.setAccessibleText("The time step");
        position.setBlockIncrement(1);
        position.setMinWidth(30);
        position.maxProperty().bind(steps.map(count -> Math.max(1, count)));
        position.valueProperty().subscribe(value -> step.set((int) Math.round(value.doubleValue())));
        step.subscribe(now -> position.setValue(now.intValue()));
        HBox.setHgrow(position, Priority.ALWAYS);
        Label words = Controls.caption("");
        words.setId("time-step");
        words.setMinWidth(110);
        words.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> step.get() > 0
                                ? "Step " + step.get() + " of " + steps.getValue()
                                : Quantities.count(steps.getValue(), "time step"),
                        step,
                        steps));
        HBox row = new HBox(play, next, stop, position, words);
        row.getStyleClass().add("instance-bar");
        row.disableProperty().bind(steps.map(count -> count == 0));
        below.getChildren().add(row);
    }
}
