package ropewalk.workbench.editor.pane;

import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.workbench.assist.Search;
import ropewalk.workbench.stages.Controls;

/** The fields and switches of a search. */
final class FindBar extends GridPane {
    private final Search search;
    private final TextField sought = field("find", "Find");
    private final TextField replacement = field("replacement", "Replace with");
    private final BooleanProperty replacing = new SimpleBooleanProperty();

    FindBar(Search search, Runnable backToText) {
        this.search = search;
        getStyleClass().addAll("pane-bar", "find-bar");
        visibleProperty().bind(search.open());
        managedProperty().bind(search.open());
        sought.textProperty().bindBidirectional(search.sought());
        replacement.textProperty().bindBidirectional(search.replacement());
        Runnable close = () -> {
            backToText.run();
            search.open().set(false);
        };
        Label status = new Label();
        status.setId("found");
        status.getStyleClass().add("note");
        status.setWrapText(true);
        status.textProperty().bind(search.status());
        addRow(
                0,
                sought,
                new HBox(
                        option("Aa", "Match case", search.matchCase()),
                        option("W", "Whole words", search.wholeWords()),
                        option(".*", "Regular expression", search.pattern()),
                        Controls.button("", Feather.ARROW_UP, "Previous match (Shift+Enter)", search::previous),
                        Controls.button("", Feather.ARROW_DOWN, "Next match (Enter)", search::next),
                        Controls.button("", Feather.X, "Close (Esc)", close)));
        HBox actions = new HBox(
                NoticeBar.button("Replace", search::replace), NoticeBar.button("Replace all", search::replaceAll));
        addRow(1, replacement, actions);
        Stream.of(replacement, actions).forEach(node -> {
            node.visibleProperty().bind(replacing);
            node.managedProperty().bind(replacing);
        });
        add(status, 0, 2, 2, 1);
        sought.addEventFilter(
                KeyEvent.KEY_PRESSED, event -> onEnter(event, event.isShiftDown() ? search::previous : search::next));
        replacement.addEventFilter(
                KeyEvent.KEY_PRESSED,
                event -> onEnter(event, event.isShortcutDown() ? search::replaceAll : search::replace));
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                event.consume();
                close.run();
            }
        });
    }

    void begin(boolean toReplace) {
        replacing.set(toReplace);
        search.begin();
        sought.requestFocus();
        sought.selectAll();
    }

    private static void onEnter(KeyEvent event, Runnable action) {
        if (event.getCode() == KeyCode.ENTER) {
            event.consume();
            action.run();
        }
    }

    private static TextField field(String id, String purpose) {
        TextField field = new TextField();
        field.setId(id);
        field.setPromptText(purpose);
        field.setAccessibleText(purpose);
        field.setPrefColumnCount(6);
        setHgrow(field, Priority.ALWAYS);
        return field;
    }

    private static ToggleButton option(String text, String purpose, BooleanProperty value) {
        ToggleButton option = Controls.toggle(text, value, () -> value.set(!value.get()));
        option.setTooltip(Controls.tip(purpose));
        option.setAccessibleText(purpose);
        return option;
    }
}
