package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.practice.Practice;
import ropewalk.workbench.model.AlignModel;

/** Takes a student's row operations and answers, and replies to each. */
final class PracticePane extends VBox {
    PracticePane(AlignModel model) {
        TextField entry = new TextField();
        entry.setId("practice-entry");
        entry.setPromptText("A row operation, or T");
        entry.setAccessibleText("A row operation, or T");
        entry.getStyleClass().add("matrix-field");
        HBox.setHgrow(entry, Priority.ALWAYS);
        Runnable submit = () -> {
            model.practise(practice -> practice.enter(entry.getText()));
            if (model.practice()
                    .get()
                    .filter(now -> now.verdict() == Practice.Verdict.OPEN)
                    .isPresent()) {
                entry.clear();
            }
            entry.requestFocus();
        };
        entry.setOnAction(event -> submit.run());
        Button check = Controls.button("Check", Feather.CHECK, "Apply the operation, or check T (Enter)", submit);
        check.getStyleClass().add(Styles.ACCENT);
        HBox controls = new HBox(
                8,
                entry,
                check,
                Controls.button(
                        "No T exists",
                        Feather.SLASH,
                        "Answer that the reference cannot be aligned",
                        () -> model.practise(Practice::deny)),
                Controls.button(
                        "Hint", Feather.HELP_CIRCLE, "Suggest the next step", () -> model.practise(Practice::hint)),
                Controls.button(
                        "", Feather.CORNER_UP_LEFT, "Undo the last operation", () -> model.practise(Practice::undo)));
        controls.setPadding(new Insets(6, 12, 6, 12));
        controls.setAlignment(Pos.CENTER);
        Label reply = new Label();
        reply.setId("practice-reply");
        reply.getStyleClass().add("verdict");
        reply.setWrapText(true);
        reply.setMaxWidth(Double.MAX_VALUE);
        model.practice().subscribe(practice -> {
            Practice.Verdict verdict = practice.map(Practice::verdict).orElse(Practice.Verdict.OPEN);
            reply.setText(practice.map(Practice::reply).orElse("Choose a reference that has an F."));
            reply.pseudoClassStateChanged(PseudoClass.getPseudoClass("right"), verdict == Practice.Verdict.SOLVED);
            reply.pseudoClassStateChanged(PseudoClass.getPseudoClass("wrong"), verdict == Practice.Verdict.WRONG);
            controls.setDisable(practice.isEmpty());
        });
        model.practice()
                .map(practice -> practice.map(Practice::access))
                .addListener((property, before, now) -> entry.clear());
        getChildren().addAll(reply, controls);
        getStyleClass().add("ruled-above");
    }
}
