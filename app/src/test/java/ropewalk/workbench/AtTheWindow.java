package ropewalk.workbench;

import static ropewalk.workbench.Headless.await;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Subject;
import ropewalk.workbench.model.ScriptedPrompts;
import ropewalk.workbench.model.Session;

/** For tests that each get a fresh workbench, and work it as a user would. */
abstract class AtTheWindow {
    final FxRobot robot = new FxRobot();
    final ScriptedPrompts prompts = new ScriptedPrompts();
    Session session;
    MainWindow window;

    @TempDir
    Path folder;

    @BeforeEach
    final void openWindow() throws TimeoutException {
        Headless.start();
        FxToolkit.setupStage(stage -> {
            session = Headless.session(folder);
            window = Headless.show(stage, session, prompts);
        });
    }

    @AfterEach
    final void closeWindow() throws Throwable {
        Headless.close();
    }

    final void type(String field, String text) {
        robot.interact(() -> {
            TextField found = robot.lookup(field).queryAs(TextField.class);
            found.requestFocus();
            found.setText(text);
        });
        robot.type(KeyCode.ENTER);
    }

    final void click(String id, Subject subject) throws TimeoutException {
        click(id, subject::equals);
    }

    /** Waits for a figure in that part of the window to show such a subject. */
    final void click(String id, Predicate<Subject> wanted) throws TimeoutException {
        Callable<Optional<Point2D>> place = () -> {
            robot.lookup(id).query().getScene().getRoot().layout();
            return views(id)
                    .flatMap(view -> view.figure().targets().stream()
                            .filter(target -> wanted.test(target.subject()))
                            .map(target -> view.localToScreen(view.locate(target))))
                    .findFirst();
        };
        await(() -> place.call().isPresent());
        WaitForAsyncUtils.waitForFxEvents();
        robot.clickOn(FxToolkit.setupFixture(place).orElseThrow());
    }

    final Stream<FigureView> views(String id) {
        return robot.lookup(id).tryQuery().stream().flatMap(ShownFigures::in);
    }

    /** All the lettering of the figures in a part of the window. */
    final String words(String id) {
        return views(id).map(view -> view.figure().words()).collect(Collectors.joining(" "));
    }

    final String label(String query) {
        return robot.lookup(query).queryAllAs(Labeled.class).stream()
                .map(Labeled::getText)
                .collect(Collectors.joining());
    }
}
