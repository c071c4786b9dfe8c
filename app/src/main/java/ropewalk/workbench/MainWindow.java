package ropewalk.workbench;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import ropewalk.viz.control.Typefaces;
import ropewalk.viz.draw.Theme;
import ropewalk.workbench.assist.Folder;
import ropewalk.workbench.editor.pane.SourceEditor;
import ropewalk.workbench.learn.CoursePane;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.FigureExports;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.Housekeeping;
import ropewalk.workbench.model.Prompts;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.run.RunDialogs;
import ropewalk.workbench.stages.Stages;

/** Lays the parts of the workbench out in a window. */
final class MainWindow implements WindowCommands {
    private final Stage stage;
    private final Session session;
    private final Prompts prompts;
    private final FileCommands files;
    private final RunDialogs runDialogs;
    private final Housekeeping housekeeping;
    private final Arrangement arrangement;
    private final Folder folder;
    private final BottomPanel bottom;
    private final Palette palette;
    private final FocusRing focusRing;
    private final Magnifier root;

    MainWindow(Stage stage, Session session, Prompts prompts) {
        this.stage = stage;
        this.session = session;
        this.prompts = prompts;
        runDialogs = new RunDialogs(stage, session, prompts);
        files = new FileCommands(session, prompts);
        housekeeping = new Housekeeping(session, files, prompts);
        arrangement = new Arrangement(session);
        folder = new Folder(session);
        Typefaces.register();
        SourceEditor editor = new SourceEditor(session, files);
        bottom = new BottomPanel(session, editor);
        Sidebar sidebar = new Sidebar(
                session,
                files,
                new FileBranch(session, folder, files, this::openFolder),
                new OutlineBranch(session, editor.assistant()));
        Stages stages = new Stages(session, prompts);
        Menus menus = new Menus(session, files, new FigureExports(session, prompts), editor, this);
        menus.bar().getMenus().add(menus.bar().getMenus().size() - 1, CoursePane.menu(session.course(), prompts));
        CoursePane course = new CoursePane(session.course(), prompts, editor);
        VBox bars = new VBox(Bars.top(session, menus.bar()), Bars.stages(session, arrangement.sidebarShown()));
        BorderPane parts = new BorderPane(workArea(sidebar, course, stages), bars, null, bottom, null);
        palette = new Palette(menus.bar());
        focusRing = new FocusRing(() -> Stream.of(
                        sidebar, course.lookup("#course"), editor.getCenter(), editor.getTop(), stages, bottom, bars)
                .filter(Objects::nonNull)
                .toList());
        root = new Magnifier(new StackPane(parts, palette));
        Scene scene = arrangement.sceneFor(stage, root);
        scene.getStylesheets().addAll(resource("workbench.css"), resource("editor.css"));
        session.preferences().theme().subscribe(theme -> {
            Application.setUserAgentStylesheet(
                    (theme == Theme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
            root.pseudoClassStateChanged(PseudoClass.getPseudoClass("dark"), theme == Theme.DARK);
        });
        dress();
        editor.requestFocus();
        // When a stage goes, JavaFX would give its focus to the first control, and typing would change the ranks.
        session.selection().phase().subscribe(() -> {
            if (FocusRing.hasFocus(stages)) {
                editor.requestFocus();
            }
        });
        housekeeping.rounds().addListener((property, before, now) -> {
            folder.refresh();
            arrangement.noteSizeOf(stage);
        });
        housekeeping.restore();
        housekeeping.start();
    }

    FileCommands files() {
        return files;
    }

    @Override
    public void openFolder() {
        prompts.chooseFolder(folder.root()).ifPresent(chosen -> {
            folder.show(chosen);
            arrangement.sidebarShown().set(true);
        });
    }

    @Override
    public void quit() {
        arrangement.noteSizeOf(stage);
        runDialogs.close(housekeeping::quit, stage::close);
    }

    @Override
    public void exportProject() {
        runDialogs.exportProject();
    }

    @Override
    public void editClusters() {
        runDialogs.editClusters();
    }

    @Override
    public void listJobs() {
        runDialogs.listJobs();
    }

    @Override
    public void chooseCFiles() {
        runDialogs.chooseCFiles();
    }

    @Override
    public void toggleSidebar() {
        arrangement.sidebarShown().set(!arrangement.sidebarShown().get());
    }

    @Override
    public void togglePanel() {
        bottom.toggle();
    }

    @Override
    public void togglePresentation() {
        root.presenting().set(!root.presenting().get());
        if (root.presenting().get()) {
            bottom.fold();
        }
    }

    @Override
    public void toggleFullScreen() {
        stage.setFullScreen(!stage.isFullScreen());
    }

    @Override
    public void moveFocus(int direction) {
        focusRing.step(direction);
    }

    @Override
    public void findCommand() {
        palette.open();
    }

    private Node workArea(Sidebar sidebar, Node editor, Stages stages) {
        sidebar.visibleProperty().bind(arrangement.sidebarShown());
        sidebar.managedProperty().bind(arrangement.sidebarShown());
        SplitPane split = new SplitPane(new BorderPane(editor, null, null, null, sidebar), stages);
        arrangement.keepDivider(split);
        return split;
    }

    private void dress() {
        Document document = session.document();
        // Esc closes lists and bars, and should not also leave the full screen.
        stage.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
        stage.titleProperty()
                .bind(Bindings.createStringBinding(
                        () -> document.name() + (document.modified().get() ? "*" : "") + " – Ropewalk",
                        document.saved(),
                        document.modified()));
        IntStream.of(16, 32, 48, 64, 128, 256)
                .forEach(size -> stage.getIcons().add(new Image(resource("ropewalk-" + size + ".png"))));
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
        stage.setOnHidden(event -> {
            session.close();
            housekeeping.abandon();
        });
    }

    private static String resource(String name) {
        return MainWindow.class.getResource(name).toExternalForm();
    }
}
