package ropewalk.workbench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.TreeItem;
import ropewalk.workbench.assist.Folder;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Tabs;

/** The sidebar's branch for the user's folder. Rows are kept from one listing to the next, and with them the selection. */
final class FileBranch {
    private final Folder folder;
    private final FileCommands files;
    private final Tabs tabs;
    private final TreeItem<Sidebar.Entry> root = Sidebar.section("Files");
    private final TreeItem<Sidebar.Entry> invitation;
    private Map<Path, TreeItem<Sidebar.Entry>> rows = Map.of();

    FileBranch(Session session, Folder folder, FileCommands files, Runnable chooseFolder) {
        this.folder = folder;
        this.files = files;
        this.tabs = session.tabs();
        invitation = new TreeItem<>(
                new Sidebar.Entry("Open a folder…", "Show a folder's programs here", false, chooseFolder));
        folder.tree().value().subscribe(tree -> update());
        tabs.active().subscribe(this::update);
    }

    TreeItem<Sidebar.Entry> root() {
        return root;
    }

    private void update() {
        Map<Path, TreeItem<Sidebar.Entry>> kept = new HashMap<>();
        folder.tree().get().ifPresent(tree -> {
            root.setValue(new Sidebar.Entry(
                    "Files: " + Objects.requireNonNullElse(tree.path().getFileName(), tree.path()),
                    tree.path().toString(),
                    false,
                    null));
            fill(root, tree, kept);
        });
        if (root.getChildren().isEmpty()) {
            root.getChildren().add(invitation);
        }
        rows = kept;
    }

    private void fill(TreeItem<Sidebar.Entry> parent, Folder.Entry listed, Map<Path, TreeItem<Sidebar.Entry>> kept) {
        List<TreeItem<Sidebar.Entry>> children = new ArrayList<>();
        for (Folder.Entry entry : listed.contents()) {
            Path path = entry.path();
            TreeItem<Sidebar.Entry> row = Objects.requireNonNullElseGet(rows.get(path), () -> row(entry));
            row.setValue(new Sidebar.Entry(
                    path.getFileName().toString(),
                    "",
                    tabs.active().get().file().equals(Optional.of(path)),
                    entry.isFolder() ? () -> {} : () -> files.open(path)));
            kept.put(path, row);
            fill(row, entry, kept);
            children.add(row);
        }
        if (!children.equals(parent.getChildren())) {
            parent.getChildren().setAll(children);
        }
    }

    private TreeItem<Sidebar.Entry> row(Folder.Entry entry) {
        TreeItem<Sidebar.Entry> row = new TreeItem<>() {
            @Override
            public boolean isLeaf() {
                return !entry.isFolder();
            }
        };
        row.expandedProperty().addListener((property, before, open) -> folder.setUnfolded(entry.path(), open));
        return row;
    }
}
