package ropewalk.workbench.editor.pane;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.Tabs;
import ropewalk.workbench.stages.Controls;

/** Tells of a file that changed on disk or of recovered text, and offers the ways to settle it. */
final class NoticeBar extends HBox {
    NoticeBar(Tabs tabs, FileCommands files) {
        setId("notice");
        getStyleClass().addAll("pane-bar", "notice-bar");
        managedProperty().bind(visibleProperty());
        Runnable keep = () -> tabs.active().get().keepMine();
        Runnable revert = () -> tabs.active().get().revert();
        tabs.active().flatMap(Buffer::notice).subscribe(notice -> {
            setVisible(notice != Buffer.Notice.NONE);
            getChildren()
                    .setAll(
                            switch (notice) {
                                case NONE -> List.<Node>of();
                                case CHANGED ->
                                    row(
                                            "This file has changed on disk.",
                                            button("Keep mine", keep),
                                            button("Reload", revert));
                                case GONE ->
                                    row(
                                            "This file is gone from the disk, or unreadable.",
                                            button("Save it", files::save));
                                case RECOVERED ->
                                    row(
                                            "These unsaved changes were recovered.",
                                            button("Keep", keep),
                                            button("Discard", revert));
                            });
        });
    }

    private static List<Node> row(String text, Button... buttons) {
        Label label = new Label(text);
        label.setWrapText(true);
        return Stream.<Node>concat(Stream.of(label, Controls.spring()), Stream.of(buttons))
                .toList();
    }

    static Button button(String text, Runnable action) {
        Button button = new Button(text);
        button.setMinWidth(USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }
}
