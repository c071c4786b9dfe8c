package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import ropewalk.workbench.model.AlignModel;

/** Steps through an alignment, or plays it. */
final class StepButtons extends HBox {
    /** Long enough to read a step's sentence. */
    private static final Duration PACE = Duration.seconds(2.2);

    StepButtons(AlignModel model) {
        super(8);
        Label position = new Label();
        position.setMinWidth(110);
        position.setAlignment(Pos.CENTER);
        Button first = Controls.button("", Feather.SKIP_BACK, "To the problem", () -> model.step(-Integer.MAX_VALUE));
        Button back = Controls.button("Back", Feather.CHEVRON_LEFT, "One step back (←)", () -> model.step(-1));
        Button next = Controls.button("Next", Feather.CHEVRON_RIGHT, "One step on (→)", () -> model.step(1));
        Button last = Controls.button("", Feather.SKIP_FORWARD, "To the outcome", () -> model.step(Integer.MAX_VALUE));
        Button play = Controls.button("Play", Feather.PLAY, "Play the steps, or pause", model::playOrPause);
        back.setId("back");
        next.setId("next");
        play.setId("play-alignment");
        play.setMinWidth(84);
        next.getStyleClass().add(Styles.ACCENT);
        next.setContentDisplay(ContentDisplay.RIGHT);
        Timeline clock = new Timeline(new KeyFrame(PACE, event -> model.playOn()));
        clock.setCycleCount(Animation.INDEFINITE);
        model.playing().addListener((property, before, playing) -> {
            play.setText(playing ? "Pause" : "Play");
            play.setGraphic(new FontIcon(playing ? Feather.PAUSE : Feather.PLAY));
            if (playing) {
                clock.playFrom(PACE.divide(2));
            } else {
                clock.stop();
            }
        });
        Stream.of(model.frames().value(), model.frameProperty())
                .forEach(input -> input.addListener((property, before, now) -> {
                    position.setText(model.position());
                    // Dimmed, not disabled, so that the arrow keys keep their focus at either end.
                    Stream.of(first, back).forEach(button -> button.setOpacity(model.frame() == 0 ? 0.4 : 1));
                    Stream.of(next, last)
                            .forEach(button -> button.setOpacity(model.frame() == model.lastFrame() ? 0.4 : 1));
                }));
        getChildren().addAll(first, back, position, next, last, play);
        setAlignment(Pos.CENTER);
        setPadding(new Insets(6));
        getStyleClass().add("ruled-above");
    }
}
