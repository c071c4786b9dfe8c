package ropewalk.workbench.run;

import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import ropewalk.workbench.stages.Controls;

/** What the dialogs have in common. */
final class Dialogs {
    private Dialogs() {}

    static Dialog<ButtonType> of(Window owner, String title, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner);
        dialog.setTitle(title);
        dialog.setResizable(true);
        StackPane padded = new StackPane(content);
        padded.setStyle("-fx-padding: 14 14 0 14;");
        dialog.getDialogPane().setContent(padded);
        // The theme would keep a dialog narrower than a form of two columns.
        dialog.getDialogPane().setStyle("-fx-max-width: 4000;");
        dialog.getDialogPane().getButtonTypes().addAll(buttons);
        return dialog;
    }

    /** Adds a button that leaves the dialog open. */
    static void action(Dialog<?> dialog, String text, ObservableValue<Boolean> disabled, Runnable action) {
        ButtonType type = new ButtonType(text, ButtonBar.ButtonData.OTHER);
        dialog.getDialogPane().getButtonTypes().add(type);
        Node button = dialog.getDialogPane().lookupButton(type);
        button.disableProperty().bind(disabled);
        button.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            action.run();
        });
    }

    static boolean confirm(Window owner, String question, String yes) {
        ButtonType agreed = new ButtonType(yes, ButtonBar.ButtonData.OTHER);
        return of(owner, "Ropewalk", text(question), agreed, ButtonType.CANCEL)
                .showAndWait()
                .equals(Optional.of(agreed));
    }

    static Label text(String words, String... styles) {
        Label label = new Label(words);
        label.setWrapText(true);
        label.setMaxWidth(620);
        label.setMinHeight(Region.USE_PREF_SIZE);
        label.getStyleClass().addAll(styles);
        return label;
    }

    static Label text(ObservableValue<String> words, String... styles) {
        Label label = text("", styles);
        words.subscribe(now -> {
            label.setText(now);
            Controls.setShown(label, !now.isEmpty());
        });
        return label;
    }

    static ScrollPane scrolling(Node content, double height) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        pane.setPrefHeight(height);
        VBox.setVgrow(pane, Priority.ALWAYS);
        return pane;
    }

    static HBox row(Node... parts) {
        HBox row = new HBox(8, parts);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }
}
