package ropewalk.workbench;

import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.stage.Stage;
import ropewalk.launch.Launcher;
import ropewalk.workbench.model.Preferences;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Workers;

/** JavaFX's way in. */
public final class WorkbenchApplication extends Application {
    @Override
    public void start(Stage stage) {
        open(stage);
    }

    /** Shows the workbench, and gives its models to a script that works it. */
    public Session open(Stage stage) {
        Session session = new Session(new Workers(Platform::runLater), Preferences.ofUser(), Launcher.standard());
        DialogPrompts prompts = new DialogPrompts(stage);
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> prompts.reportFault(failure));
        MainWindow window = new MainWindow(stage, session, prompts);
        stage.show();
        StartClock.startIfAsked(session);
        session.warmUp();
        Stream.ofNullable(getParameters())
                .flatMap(parameters -> parameters.getRaw().stream())
                .forEach(file -> window.files().open(Path.of(file)));
        return session;
    }
}
