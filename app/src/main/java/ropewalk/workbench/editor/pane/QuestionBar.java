package ropewalk.workbench.editor.pane;

import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.stages.Controls;

/** Asks for one line of text, and stays open with the reason for as long as the answer is refused. */
final class QuestionBar extends VBox {
    /** Acts on an answer, and then tells the reason if it would not. */
    interface Action {
        void on(String answer, Consumer<Optional<String>> then);
    }

    private final Label question = Controls.caption("");
    private final TextField answer = new TextField();
    private final Label refusal = new Label();
    private final Runnable backToText;

    QuestionBar(Runnable backToText) {
        this.backToText = backToText;
        answer.setId("answer");
        HBox.setHgrow(answer, Priority.ALWAYS);
        question.setLabelFor(answer);
        refusal.setId("answer-refused");
        refusal.getStyleClass().add("refusal");
        refusal.setWrapText(true);
        refusal.setMaxWidth(Double.MAX_VALUE);
        refusal.setMinHeight(USE_PREF_SIZE);
        refusal.visibleProperty().bind(refusal.textProperty().isNotEmpty());
        refusal.managedProperty().bind(refusal.visibleProperty());
        getChildren()
                .addAll(
                        Controls.bar(question, answer, Controls.button("", Feather.X, "Cancel (Esc)", this::finish)),
                        refusal);
        managedProperty().bind(visibleProperty());
        setVisible(false);
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                event.consume();
                finish();
            }
        });
    }

    void ask(String text, String suggestion, Action action) {
        question.setText(text);
        refusal.setText("");
        answer.setText(suggestion);
        answer.setOnAction(
                event -> action.on(answer.getText(), reason -> reason.ifPresentOrElse(this::refuse, this::finish)));
        setVisible(true);
        answer.requestFocus();
        answer.selectAll();
    }

    private void refuse(String reason) {
        refusal.setText(Failures.sentence(reason));
    }

    private void finish() {
        backToText.run();
        setVisible(false);
    }
}
