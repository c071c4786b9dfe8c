package ropewalk.workbench.editor.pane;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Tabs;
import ropewalk.workbench.stages.Controls;

/** The row of tabs. They have no contents: the editor below shows the active buffer. */
final class TabStrip extends TabPane {
    private final Tabs tabs;
    private final FileCommands files;
    private final Map<Buffer, Tab> shown = new HashMap<>();
    private boolean updating;

    TabStrip(Session session, FileCommands files) {
        this.tabs = session.tabs();
        this.files = files;
        setId("tabs");
        setTabClosingPolicy(TabClosingPolicy.ALL_TABS);
        setFocusTraversable(false);
        setMinHeight(USE_PREF_SIZE);
        tabs.all().subscribe(this::update);
        tabs.active().subscribe(buffer -> update());
        session.document().otherFiles().subscribe(others -> update());
        getSelectionModel().selectedIndexProperty().addListener((property, before, index) -> {
            if (!updating && index.intValue() >= 0) {
                tabs.select(tabs.all().get(index.intValue()));
            }
        });
    }

    private void update() {
        updating = true;
        shown.keySet().retainAll(tabs.all());
        getTabs().retainAll(shown.values());
        for (Buffer buffer : tabs.all()) {
            Tab tab = shown.computeIfAbsent(buffer, this::add);
            Optional<Buffer> main = tabs.mainOf(buffer);
            if (main.isPresent() != (tab.getGraphic() != null)) {
                tab.setGraphic(main.isPresent() ? new FontIcon(Feather.LINK) : null);
            }
            tab.getTooltip()
                    .setText(buffer.file().map(Path::toString).orElse("Not saved yet")
                            + main.map(found -> "\nLinked to " + found.name()).orElse(""));
        }
        getSelectionModel().select(shown.get(tabs.active().get()));
        updating = false;
    }

    private Tab add(Buffer buffer) {
        Tab tab = new Tab();
        tab.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> buffer.name() + (buffer.modified().get() ? " •" : ""),
                        buffer.saved(),
                        buffer.modified()));
        tab.setTooltip(Controls.tip(""));
        tab.getTooltip().setOnShowing(event -> update());
        tab.setOnCloseRequest(event -> {
            event.consume();
            files.close(buffer);
        });
        getTabs().add(tab);
        return tab;
    }
}
