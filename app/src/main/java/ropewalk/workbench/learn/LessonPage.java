package ropewalk.workbench.learn;

import static ropewalk.workbench.learn.Typesetter.styled;

import java.util.ArrayList;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.lesson.Block;
import ropewalk.lesson.Question;
import ropewalk.workbench.model.Attempt;
import ropewalk.workbench.model.Course;
import ropewalk.workbench.model.LessonModel;
import ropewalk.workbench.stages.Controls;

/** One step of a lesson, over the buttons that turn its pages. */
final class LessonPage extends BorderPane {
    private final LessonModel model;
    private final TextColumn sheet = new TextColumn();
    private final List<QuestionCard> cards = new ArrayList<>();
    private final HBox steps = new HBox(4);
    private final Button back;
    private final Button next;
    private Subscription following;

    LessonPage(Course course, LessonModel model) {
        this.model = model;
        back = Controls.button("Previous", Feather.CHEVRON_LEFT, "The step before", () -> model.turnTo(position() - 1));
        next = Controls.button("Continue", Feather.CHEVRON_RIGHT, "The next step", () -> {
            if (isLast()) {
                course.list();
            } else {
                model.turnTo(position() + 1);
            }
        });
        back.setId("step-back");
        next.setId("step-on");
        next.setContentDisplay(ContentDisplay.RIGHT);
        steps.setAlignment(Pos.CENTER);
        steps.setMinWidth(0);
        following = Subscription.EMPTY;
        for (int step = 0; step < model.lesson().steps().size(); step++) {
            steps.getChildren().add(stepButton(step));
            for (Attempt attempt : model.attemptsAt(step)) {
                following = following.and(attempt.state().subscribe(this::markSteps));
            }
        }
        following = following.and(model.position().subscribe(shown -> showStep()));
        setCenter(sheet);
        setBottom(styled(Controls.bar(back, Controls.spring(), steps, Controls.spring(), next), "lower"));
    }

    void dispose() {
        following.unsubscribe();
        cards.forEach(QuestionCard::dispose);
    }

    private Button stepButton(int step) {
        Button button = styled(new Button(Integer.toString(step + 1)), "step");
        button.setTooltip(Controls.tip(model.lesson().steps().get(step).title()));
        button.setOnAction(event -> model.turnTo(step));
        return button;
    }

    private void showStep() {
        cards.forEach(QuestionCard::dispose);
        cards.clear();
        List<Node> contents =
                new ArrayList<>(List.of(Typesetter.flow(model.step().title(), "headline")));
        for (Block block : model.step().blocks()) {
            if (block instanceof Question) {
                QuestionCard card =
                        new QuestionCard(model.attemptsAt(position()).get(cards.size()), sheet::bringIntoSight);
                cards.add(card);
                contents.add(card);
            } else {
                contents.add(Typesetter.block(block));
            }
        }
        sheet.show(contents.toArray(Node[]::new));
        back.setDisable(position() == 0);
        next.setText(isLast() ? "Finish" : "Continue");
        markSteps();
    }

    private void markSteps() {
        for (int step = 0; step < steps.getChildren().size(); step++) {
            List<Attempt> attempts = model.attemptsAt(step);
            Node button = steps.getChildren().get(step);
            button.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), step == position());
            button.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("solved"),
                    !attempts.isEmpty()
                            && attempts.stream()
                                    .allMatch(attempt -> attempt.state().get() == Attempt.State.SOLVED));
        }
    }

    private int position() {
        return model.position().get();
    }

    private boolean isLast() {
        return position() == model.lesson().steps().size() - 1;
    }
}
