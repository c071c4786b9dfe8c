package ropewalk.workbench;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.launch.shell.Connector;
import ropewalk.launch.shell.Prompter;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;
import ropewalk.workbench.model.Preferences;
import ropewalk.workbench.model.Prompts;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Workers;

/** Opens and closes the workbench for a UI test, in a window that needs no display. */
final class Headless {
    private Headless() {}

    /** Starts JavaFX, or skips the calling test where it cannot set text. */
    static void start() throws TimeoutException {
        System.setProperty("testfx.headless", "true");
        System.setProperty("testfx.robot", "glass");
        System.setProperty("prism.order", "sw");
        System.setProperty("headless.geometry", "1366x768-32");
        System.setProperty(
                "javafx.cachedir", Repository.path("app/target/javafx-natives").toString());
        FxToolkit.registerPrimaryStage();
        OutsideProgram.require("JavaFX's native text support (FreeType, Pango and Fontconfig)", canSetText());
    }

    /** Its settings and its cache are kept in the folder. */
    static Session session(Path folder) {
        return session(folder, Connector::asking);
    }

    static Session session(Path folder, Function<Prompter, Connector> connector) {
        return new Session(
                new Workers(Platform::runLater),
                new Preferences(folder.resolve(".settings/preferences")),
                launcher(folder),
                connector);
    }

    /** On the JavaFX thread. */
    static MainWindow show(Stage stage, Session session, Prompts prompts) {
        MainWindow window = new MainWindow(stage, session, prompts);
        stage.setX(0);
        stage.setY(0);
        stage.show();
        stage.requestFocus();
        return window;
    }

    static Launcher launcher(Path folder) {
        return new Launcher(new ProgramCache(folder.resolve(".cache")));
    }

    /** Waits until a condition holds on the JavaFX thread. */
    static void await(Callable<Boolean> condition) throws TimeoutException {
        WaitForAsyncUtils.waitFor(
                2, TimeUnit.MINUTES, () -> WaitForAsyncUtils.asyncFx(condition).get());
    }

    /** Also throws whatever was thrown on the JavaFX thread. */
    static void close() throws Throwable {
        FxToolkit.cleanupStages();
        WaitForAsyncUtils.checkException();
    }

    private static boolean canSetText() throws TimeoutException {
        return FxToolkit.setupFixture(() -> {
            try {
                return new Text("F·i + f").getLayoutBounds().getWidth() > 0;
            } catch (RuntimeException | LinkageError e) {
                return false;
            }
        });
    }
}
