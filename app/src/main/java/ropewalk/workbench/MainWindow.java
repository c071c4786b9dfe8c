package ropewalk.workbench;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javafx.application.Application;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.image.Image;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import ropewalk.viz.control.Typefaces;
import ropewalk.viz.draw.Theme;
import ropewalk.workbench.editor.SourceEditor;
import ropewalk.workbench.learn.CoursePane;
import ropewalk.workbench.model.Course;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.model.FigureExports;
import ropewalk.workbench.model.FileCommands;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Prompts;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.stages.Stages;

/** Lays the parts of the workbench out in a window. */
final class MainWindow {
    private static final double WIDTH = 1366;
    private static final double HEIGHT = 768;

    private final Stage stage;
    private final Session session;
    private final Prompts prompts;
    private final FileCommands files;
    private final BooleanProperty sidebarShown = new SimpleBooleanProperty(true);

    MainWindow(Stage stage, Session session, Prompts prompts) {
        this.stage = stage;
        this.session = session;
        this.prompts = prompts;
        files = new FileCommands(session.document(), prompts);
        Typefaces.register();
        SourceEditor editor = new SourceEditor(session);
        BottomPanel bottom = new BottomPanel(session, editor.area());
        Menus menus = new Menus(
                session,
                files,
                new FigureExports(session, prompts),
                editor.area(),
                sidebarShown,
                bottom,
                this::askToClose);
        menus.bar().getMenus().add(menus.bar().getMenus().size() - 1, CoursePane.menu(session.course(), prompts));
        BorderPane root = new BorderPane(workArea(editor));
        root.setTop(new VBox(Bars.top(session, menus.bar()), Bars.stages(session, sidebarShown)));
        root.setBottom(bottom);
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(root, Math.min(WIDTH, screen.getWidth()), Math.min(HEIGHT, screen.getHeight()));
        scene.getStylesheets().add(resource("workbench.css"));
        session.preferences().theme().subscribe(theme -> {
            Application.setUserAgentStylesheet(
                    (theme == Theme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
            root.pseudoClassStateChanged(PseudoClass.getPseudoClass("dark"), theme == Theme.DARK);
        });
        session.preferences().theme().addListener((property, before, now) -> saveSettings());
        dress(scene);
        editor.area().requestFocus();
    }

    void open(Path file) {
        if (Course.opens(file)) {
            session.course().open(file);
        } else {
            files.open(file);
        }
    }

    /** The sidebar gives way to the pictures after the Source stage, unless the user calls it back. */
    private Node workArea(SourceEditor editor) {
        Sidebar sidebar = new Sidebar(session, files);
        sidebar.visibleProperty().bind(sidebarShown);
        sidebar.managedProperty().bind(sidebarShown);
        SplitPane split = new SplitPane(
                new BorderPane(new CoursePane(session.course(), prompts, editor), null, null, null, sidebar),
                new Stages(session));
        editor.setMinWidth(0);
        double[] dividers = {0.61, 0.356};
        split.setDividerPositions(dividers[0]);
        session.course()
                .isOpen()
                .flatMap(learning -> session.selection().phase().map(phase -> phase == Phase.SOURCE && !learning))
                .addListener((property, before, atSource) -> {
                    sidebarShown.set(atSource);
                    dividers[atSource ? 1 : 0] = split.getDividerPositions()[0];
                    split.setDividerPositions(dividers[atSource ? 0 : 1]);
                });
        return split;
    }

    private void dress(Scene scene) {
        Document document = session.document();
        stage.setScene(scene);
        stage.setMinWidth(1000);
        stage.setMinHeight(600);
        stage.titleProperty()
                .bind(Bindings.createStringBinding(
                        () -> document.name() + (document.modified().get() ? "*" : "") + " – Ropewalk",
                        document.saved(),
                        document.modified()));
        IntStream.of(16, 32, 48, 64, 128, 256)
                .forEach(size -> stage.getIcons().add(new Image(resource("ropewalk-" + size + ".png"))));
        stage.setOnCloseRequest(event -> {
            event.consume();
            askToClose();
        });
        stage.setOnHidden(event -> session.close());
    }

    private void askToClose() {
        if (files.mayLeave()) {
            stage.close();
        }
    }

    private void saveSettings() {
        try {
            session.preferences().save();
        } catch (IOException e) {
            prompts.report("Cannot remember the theme", Failures.describe(e));
        }
    }

    private static String resource(String name) {
        return MainWindow.class.getResource(name).toExternalForm();
    }
}
