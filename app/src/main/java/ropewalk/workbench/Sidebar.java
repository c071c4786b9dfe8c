package ropewalk.workbench;

import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.stages.Controls;

/** The user's folder, the samples, and the outline of the active tab. */
final class Sidebar extends BorderPane {
    record Entry(
            String text,
            String hint,
            boolean current,
            @Nullable Runnable action) {
        @Override
        public String toString() {
            return text;
        }
    }

    Sidebar(Session session, FileCommands files, FileBranch ownFiles, OutlineBranch outline) {
        TreeItem<Entry> root = section("");
        TreeItem<Entry> topics = section("Samples");
        root.getChildren().addAll(List.of(ownFiles.root(), topics));

        session.samplesByTopic().forEach((topic, members) -> {
            TreeItem<Entry> folder = section(topic);
            folder.setExpanded(members.stream()
                    .map(Document.Contents::of)
                    .anyMatch(session.document().saved().get()::equals));
            session.document()
                    .saved()
                    .subscribe(open -> folder.getChildren()
                            .setAll(members.stream()
                                    .map(sample -> new TreeItem<>(new Entry(
                                            sample.name(),
                                            sample.summary(),
                                            open.equals(Document.Contents.of(sample)),
                                            () -> files.open(sample))))
                                    .toList()));
            topics.getChildren().add(folder);
        });

        TreeView<Entry> samples = tree(root);
        samples.setId("samples");
        samples.setShowRoot(false);
        TreeView<Entry> functions = tree(outline.root());
        functions.setId("outline");
        functions.prefHeightProperty().bind(heightProperty().multiply(0.4));
        functions.getStyleClass().add("outline");
        setCenter(samples);
        setBottom(functions);
        getStyleClass().add("sidebar");
        setPrefWidth(185);
        setMinHeight(0);
    }

    private static TreeView<Entry> tree(TreeItem<Entry> root) {
        TreeView<Entry> tree = new TreeView<>(root);
        tree.setCellFactory(view -> new EntryCell());
        tree.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER && tree.getSelectionModel().getSelectedItem() != null) {
                follow(tree.getSelectionModel().getSelectedItem().getValue());
            }
        });
        return tree;
    }

    static TreeItem<Entry> section(String title) {
        TreeItem<Entry> section = new TreeItem<>(new Entry(title, "", false, null));
        section.setExpanded(true);
        return section;
    }

    private static void follow(@Nullable Entry entry) {
        if (entry != null && entry.action() != null) {
            entry.action().run();
        }
    }

    private static final class EntryCell extends TreeCell<Entry> {
        EntryCell() {
            setPrefWidth(0);
            setOnMouseClicked(event -> follow(getItem()));
        }

        @Override
        protected void updateItem(@Nullable Entry entry, boolean empty) {
            super.updateItem(entry, empty);
            setText(entry == null ? null : entry.text());
            setTooltip(entry == null || entry.hint().isEmpty() ? null : Controls.tip(entry.hint()));
            pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), entry != null && entry.current());
            pseudoClassStateChanged(PseudoClass.getPseudoClass("section"), entry != null && entry.action() == null);
        }
    }
}
