package ropewalk.workbench;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Alert;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import org.fxmisc.richtext.CodeArea;
import ropewalk.source.Language;
import ropewalk.workbench.editor.pane.SourceEditor;
import ropewalk.workbench.model.ChoiceHistory;
import ropewalk.workbench.model.FigureExports;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.ProgramModel;
import ropewalk.workbench.model.RunModel;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.stages.Controls;

/** The menu bar, which also holds the keyboard shortcuts. */
final class Menus {
    private final MenuBar bar = new MenuBar();
    private final Session session;

    Menus(Session session, FileCommands files, FigureExports figures, SourceEditor source, WindowCommands window) {
        this.session = session;
        bar.setUseSystemMenuBar(true);
        bar.getMenus()
                .addAll(
                        file(files, figures, window),
                        edit(source),
                        EditorMenus.code(source),
                        view(window),
                        EditorMenus.go(source, session.tabs(), window),
                        run(window),
                        help());
    }

    MenuBar bar() {
        return bar;
    }

    private Menu file(FileCommands files, FigureExports figures, WindowCommands window) {
        Menu samples = new Menu("Samples");
        session.samplesByTopic().forEach((topic, members) -> {
            Menu menu = new Menu(topic);
            members.forEach(sample -> menu.getItems().add(Controls.item(sample.name(), () -> files.open(sample))));
            samples.getItems().add(menu);
        });
        return new Menu(
                "_File",
                null,
                item("New", "Shortcut+N", files::create),
                new Menu(
                        "New in another language",
                        null,
                        Controls.item("C", () -> files.create(Language.C)),
                        Controls.item("Fortran, free form", () -> files.create(Language.FREE_FORTRAN)),
                        Controls.item("Fortran, fixed form", () -> files.create(Language.FIXED_FORTRAN)),
                        Controls.item("The loop language", () -> files.create(Language.LOOP))),
                item("Open…", "Shortcut+O", files::open),
                item("Open a folder…", "Shortcut+Shift+O", window::openFolder),
                EditorMenus.recent(session.preferences(), files),
                samples,
                new SeparatorMenuItem(),
                Controls.item("Link another file…", files::link),
                enabledIf(
                        session.document().otherFiles().isNotEqualTo(List.of()),
                        Controls.item("Unlink the other files", files::unlink)),
                new SeparatorMenuItem(),
                item("Save", "Shortcut+S", files::save),
                item("Save as…", "Shortcut+Shift+S", files::saveAs),
                Controls.item("Save all", files::saveAll),
                Controls.item("Export project…", window::exportProject),
                FigureMenu.of(figures, () -> bar.getScene().getRoot()),
                new SeparatorMenuItem(),
                item(
                        "Close the tab",
                        "Shortcut+W",
                        () -> files.close(session.tabs().active().get())),
                item("Quit", "Shortcut+Q", window::quit));
    }

    /** The editor has its own keys for the commands on text. */
    private Menu edit(SourceEditor source) {
        ChoiceHistory choices = session.plan().history();
        return new Menu(
                "_Edit",
                null,
                Controls.item("Undo", () -> focused(source).undo()),
                Controls.item("Redo", () -> focused(source).redo()),
                new SeparatorMenuItem(),
                Controls.item("Cut", () -> focused(source).cut()),
                Controls.item("Copy", () -> focused(source).copy()),
                Controls.item("Paste", () -> focused(source).paste()),
                Controls.item("Select all", () -> focused(source).selectAll()),
                new SeparatorMenuItem(),
                enabledIf(choices.canUndo(), item("Undo choice", "Shortcut+Open Bracket", choices::undo)),
                enabledIf(choices.canRedo(), item("Redo choice", "Shortcut+Close Bracket", choices::redo)),
                enabledIf(
                        session.document().plan().isNotEmpty(),
                        Controls.item("Forget choices whose nests are gone", session.plan()::forgetLost)),
                enabledIf(
                        session.document().plan().isNotEmpty(),
                        Controls.item("Forget all choices", () -> choices.record(""))));
    }

    private static CodeArea focused(SourceEditor otherwise) {
        return otherwise.getScene().getFocusOwner() instanceof CodeArea area ? area : otherwise.area();
    }

    private Menu view(WindowCommands window) {
        Menu menu = new Menu("_View");
        for (int place = 0; place < Phase.of(true).size(); place++) {
            menu.getItems().add(stageItem(place));
        }
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        item("Show or hide the sidebar", "Shortcut+B", window::toggleSidebar),
                        item("Show or hide the lower panel", "Shortcut+J", window::togglePanel),
                        item("Presentation mode", "Shift+F11", window::togglePresentation),
                        item("Full screen", "F11", window::toggleFullScreen),
                        item("Light or dark", "Shortcut+Shift+D", session.preferences()::switchTheme));
        return menu;
    }

    /** Leads to whichever stage has that place for the program's language. */
    private MenuItem stageItem(int place) {
        ObservableValue<Optional<Phase>> phase = session.document()
                .imperative()
                .map(imperative -> Phase.of(imperative).stream().skip(place).findFirst());
        MenuItem item = item(
                "",
                "Shortcut+" + (place + 1),
                () -> phase.getValue().ifPresent(session.selection().phase()::set));
        item.textProperty().bind(phase.map(found -> found.map(Phase::title).orElse("")));
        item.visibleProperty().bind(phase.map(Optional::isPresent));
        return item;
    }

    private Menu run(WindowCommands window) {
        RunModel run = session.run();
        ProgramModel program = session.program();
        Menu entry = new Menu("Entry function");
        Runnable list = () -> entry.getItems()
                .setAll(program.entries().stream().map(this::entryItem).toList());
        program.linked().value().subscribe(list);
        program.written().value().subscribe(list);
        program.entry().subscribe(list);
        return new Menu(
                "_Run",
                null,
                enabledIf(run.busy().not(), item("Run", "F5", run::start)),
                enabledIf(run.busy(), item("Stop", "Shift+F5", run::stop)),
                new SeparatorMenuItem(),
                item("Generate input", "Shortcut+G", run.input()::generate),
                entry,
                new SeparatorMenuItem(),
                Controls.item("Clusters…", window::editClusters),
                Controls.item("Jobs left on clusters…", window::listJobs),
                Controls.item("C files to link…", window::chooseCFiles),
                unlinkCFiles());
    }

    private MenuItem unlinkCFiles() {
        ObjectProperty<List<Path>> linked = session.places().cFiles();
        MenuItem item = Controls.item("", () -> linked.set(List.of()));
        item.setMnemonicParsing(false);
        linked.subscribe(files -> {
            item.setDisable(files.isEmpty());
            item.setText(
                    files.isEmpty()
                            ? "Unlink the C files"
                            : files.stream()
                                    .map(file -> String.valueOf(file.getFileName()))
                                    .collect(Collectors.joining(", ", "Unlink ", "")));
        });
        return item;
    }

    private MenuItem entryItem(String name) {
        ObjectProperty<Optional<String>> entry = session.program().entry();
        CheckMenuItem item = new CheckMenuItem(name);
        item.setMnemonicParsing(false);
        item.setSelected(entry.get().equals(Optional.of(name)));
        item.setOnAction(event -> entry.set(item.isSelected() ? Optional.of(name) : Optional.empty()));
        return item;
    }

    private Menu help() {
        Supplier<String> stages = () -> Phase.of(session.document().imperative().getValue()).stream()
                .map(phase -> phase.title() + ": " + phase.purpose())
                .collect(Collectors.joining("\n"));
        return new Menu(
                "_Help",
                null,
                item(
                        "The stages and the pictures",
                        "F1",
                        () -> inform(
                                "From source to run",
                                stages.get()
                                        + "\n\nIn a picture, point for details and click to select. Drag to move it or to turn a cube, and"
                                        + " hold Ctrl (⌘ on a Mac) while you scroll to zoom.")),
                Controls.item(
                        "About Ropewalk",
                        () -> inform(
                                "Ropewalk",
                                "Shows how a loop nest is spread over processors, lets you steer each choice, and runs the result.")));
    }

    private void inform(String header, String text) {
        Alert alert = new Alert(Alert.AlertType.INFORMATION, text);
        alert.initOwner(bar.getScene().getWindow());
        alert.setTitle("Ropewalk");
        alert.setHeaderText(header);
        alert.getDialogPane().setPrefWidth(620);
        alert.show();
    }

    static MenuItem item(String text, String keys, Runnable action) {
        MenuItem item = Controls.item(text, action);
        item.setAccelerator(KeyCombination.keyCombination(keys));
        return item;
    }

    private static MenuItem enabledIf(ObservableValue<Boolean> condition, MenuItem item) {
        item.disableProperty().bind(condition.map(holds -> !holds));
        return item;
    }
}
