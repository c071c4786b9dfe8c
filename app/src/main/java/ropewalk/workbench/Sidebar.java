package ropewalk.workbench;

import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.If1Function;
import ropewalk.nest.Nest;
import ropewalk.types.TypeText;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.stages.Controls;

/** The samples, and the outline of the open program. */
final class Sidebar extends BorderPane {
    private record Entry(
            String text,
            String hint,
            boolean current,
            @Nullable Runnable action) {
        @Override
        public String toString() {
            return text;
        }
    }

    private final TreeItem<Entry> outline = section("Outline");
    private final Session session;

    Sidebar(Session session, FileCommands files) {
        this.session = session;
        TreeItem<Entry> root = section("");

        session.samplesByTopic().forEach((topic, members) -> {
            TreeItem<Entry> folder = section("Samples: " + topic);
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
            root.getChildren().add(folder);
        });
        session.program().nest().subscribe(() -> outline());
        session.program().linked().value().subscribe(() -> outline());
        TreeView<Entry> samples = tree(root);
        samples.setId("samples");
        samples.setShowRoot(false);
        TreeView<Entry> functions = tree(outline);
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

    private void outline() {
        List<If1Function> functions = session.program().functions();
        outline.getChildren().setAll(functions.stream().map(this::function).toList());
    }

    private TreeItem<Entry> function(If1Function function) {
        TreeItem<Entry> item = new TreeItem<>(new Entry(
                function.name(),
                TypeText.of(function.signature()),
                false,
                () -> session.selection().goTo(function.span())));
        item.setExpanded(true);
        for (Nest nest : session.program().nests()) {
            if (nest.id().startsWith(function.name() + ".")
                    && nest.id().lastIndexOf('.') == function.name().length()) {
                item.getChildren()
                        .add(new TreeItem<>(new Entry(
                                nest.id() + " (" + String.join(", ", nest.iterators()) + ")",
                                "The nest at line " + nest.span().line(),
                                session.program().nest().getValue().equals(Optional.of(nest)),
                                () -> session.choose(nest))));
            }
        }
        return item;
    }

    private static TreeItem<Entry> section(String title) {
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
