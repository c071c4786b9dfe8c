package ropewalk.workbench.learn;

import static ropewalk.workbench.learn.Typesetter.flow;
import static ropewalk.workbench.learn.Typesetter.styled;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.lesson.Phrase;
import ropewalk.lesson.Question;
import ropewalk.lesson.Task;
import ropewalk.lesson.Verdict;
import ropewalk.workbench.model.Attempt;
import ropewalk.workbench.stages.Controls;

/** A question, the means to answer it, and what the student is told. */
final class QuestionCard extends VBox {
    private final Attempt attempt;
    private final Question question;
    private final TextField field = styled(new TextField(), "answer");
    private final List<RadioButton> options = new ArrayList<>();
    private final Button check;
    private final Button hint;
    private final Button reveal;
    private final VBox remarks = styled(new VBox(), "remarks");
    private final Subscription following;

    /** {@code bringIntoSight} is called with the card when it has something new to say. */
    QuestionCard(Attempt attempt, Consumer<Node> bringIntoSight) {
        this.attempt = attempt;
        question = attempt.question();
        boolean plan = question.task() instanceof Task.Goal;
        check = styled(
                Controls.button(plan ? "Check my plan" : "Check", Feather.CHECK, "Check this answer", attempt::check),
                Styles.ACCENT,
                "check");
        hint = styled(
                Controls.button("Hint", Feather.HELP_CIRCLE, "Give a hint", attempt::hint), Styles.FLAT, "give-hint");
        reveal =
                styled(Controls.button("Show", Feather.EYE, "Show the answer", attempt::reveal), Styles.FLAT, "reveal");
        HBox actions = new HBox(6, check, Controls.spring(), hint, reveal);
        actions.setAlignment(Pos.CENTER_LEFT);

        getChildren().add(flow(question.prompt(), "prompt"));
        if (question.task() instanceof Task.Choice choice) {
            ToggleGroup group = new ToggleGroup();
            choice.options().forEach(option -> getChildren().add(option(option.text(), group)));
        } else if (question.task() instanceof Task.Typed typed) {
            field.setPromptText(typed.form());
            field.setAccessibleText(question.prompt().plain());
            field.setText(attempt.typed().get());
            field.textProperty().subscribe((before, now) -> attempt.typed().set(now));
            field.setOnAction(event -> attempt.check());
            actions.getChildren().add(0, field);
        }
        getChildren().addAll(actions, remarks);
        getStyleClass().add("question");

        Runnable announce = () -> {
            refresh();
            bringIntoSight.accept(this);
        };
        following = Subscription.combine(
                attempt.state().subscribe(announce),
                attempt.verdict().subscribe(announce),
                attempt.hintsGiven().subscribe(announce));
        refresh();
    }

    void dispose() {
        following.unsubscribe();
    }

    private Node option(Phrase text, ToggleGroup group) {
        int index = options.size();
        RadioButton button = new RadioButton();
        button.setToggleGroup(group);
        button.setAccessibleText(text.plain());
        button.selectedProperty().subscribe((before, selected) -> {
            if (selected) {
                attempt.picked().set(index);
            }
        });
        options.add(button);
        Node words = flow(text);
        words.setOnMouseClicked(event -> button.fire());
        HBox.setHgrow(words, Priority.ALWAYS);
        return styled(new HBox(button, words), "option");
    }

    private void refresh() {
        boolean open = attempt.state().get() == Attempt.State.OPEN;
        if (!field.getText().equals(attempt.typed().get())) {
            field.setText(attempt.typed().get());
        }
        field.setEditable(open);
        for (int index = 0; index < options.size(); index++) {
            options.get(index).setSelected(index == attempt.picked().get());
            options.get(index).setDisable(!open && index != attempt.picked().get());
        }
        check.setDisable(!open);
        reveal.setVisible(open);
        hint.setVisible(open && attempt.hintsGiven().get() < question.hints().size());

        remarks.getChildren().clear();
        if (attempt.isOver()) {
            boolean solved = attempt.state().get() == Attempt.State.SOLVED;
            Phrase reply = attempt.verdict().get().map(Verdict::remark).orElse(Phrase.EMPTY);
            remark(
                    solved ? "Right." : "This is an answer.",
                    solved ? "right" : "neutral",
                    reply,
                    question.explanation());
        } else {
            question.hints().stream()
                    .limit(attempt.hintsGiven().get())
                    .forEach(given -> remark("Hint.", "neutral", given));
            attempt.verdict().get().ifPresent(verdict -> {
                if (verdict.outcome() == Verdict.Outcome.WRONG) {
                    remark("Not yet.", "wrong", verdict.remark());
                } else {
                    remarks.getChildren().add(flow(verdict.remark(), "remark", "neutral"));
                }
            });
        }
        remarks.setManaged(!remarks.getChildren().isEmpty());
    }

    private void remark(String lead, String kind, Phrase... phrases) {
        List<Phrase.Run> runs = new ArrayList<>(List.of(new Phrase.Run(lead, Set.of(Phrase.Style.STRONG))));
        for (Phrase phrase : phrases) {
            if (!phrase.runs().isEmpty()) {
                runs.add(new Phrase.Run(" ", Set.of()));
                runs.addAll(phrase.runs());
            }
        }
        remarks.getChildren().add(flow(new Phrase(runs), "remark", kind));
    }
}
