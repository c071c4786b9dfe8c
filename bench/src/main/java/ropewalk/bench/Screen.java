package ropewalk.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;
import ropewalk.workbench.WorkbenchApplication;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;

/** Works the real window from another thread, and times what appears in it. Its controls are for use in an action. */
final class Screen implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 120;

    /**
     * How long something took to appear.
     *
     * @param cpuMillis of the whole process, with its compilers and its collector
     * @param longestFrameMillis the longest time in which the window drew no frame
     */
    record Wait(double millis, double cpuMillis, double longestFrameMillis) {}

    private final Scene scene;
    private final Session session;
    private volatile CompletableFuture<Wait> awaited = new CompletableFuture<>();

    private Screen(Stage stage) {
        session = new WorkbenchApplication().open(stage);
        scene = stage.getScene();
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            if (!awaited.completeExceptionally(failure)) {
                failure.printStackTrace();
            }
        });
    }

    /** Opens the workbench in this process, as a user with that home folder. */
    static Screen open(Path home) {
        System.setProperty("user.home", home.toString());
        CompletableFuture<Screen> shown = new CompletableFuture<>();
        Platform.startup(() -> shown.complete(new Screen(new Stage())));
        return shown.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    Session session() {
        return session;
    }

    CodeArea editor() {
        return find("#source", CodeArea.class);
    }

    <T> T find(String id, Class<T> type) {
        return type.cast(scene.lookup(id));
    }

    <T> T ask(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, Platform::runLater).join();
    }

    void press(String id) {
        find(id, ButtonBase.class).fire();
    }

    void turnTo(Phase phase) {
        press("#to-" + phase.name().toLowerCase(Locale.ROOT));
    }

    /** Fires the menu item at the end of a path of titles. */
    void choose(String... titles) {
        List<? extends MenuItem> items = find(".menu-bar", MenuBar.class).getMenus();
        for (String title : titles) {
            MenuItem item = items.stream()
                    .filter(one -> title.equals(one.getText()))
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException("no menu has " + title));
            if (item instanceof Menu menu) {
                items = menu.getItems();
            } else {
                item.fire();
            }
        }
    }

    void type(String character) {
        editor().fireEvent(
                        new KeyEvent(KeyEvent.KEY_TYPED, character, "", KeyCode.UNDEFINED, false, false, false, false));
    }

    void strike(KeyCode key) {
        editor().fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, false, false, false));
    }

    /** Times an action until all the work that it causes is done and drawn. */
    Wait settle(Runnable action) {
        return time(action, session.workers()::isIdle);
    }

    @Override
    public void close() {
        settle(session.run()::stop);
        Platform.exit();
    }

    /** Times an action until the end of the first frame in which a condition holds. */
    Wait time(Runnable action, BooleanSupplier done) {
        CompletableFuture<Wait> result = new CompletableFuture<>();
        awaited = result;
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long cpu = system.getProcessCpuTime();
        long start = System.nanoTime();
        Platform.runLater(() -> {
            action.run();
            new AnimationTimer() {
                private long last = start;
                private long longest;
                private boolean drawn;

                @Override
                public void handle(long pulse) {
                    long now = System.nanoTime();
                    longest = Math.max(longest, now - last);
                    last = now;
                    boolean holds = done.getAsBoolean();
                    if (drawn && holds) {
                        stop();
                        result.complete(
                                new Wait((now - start) / 1e6, (system.getProcessCpuTime() - cpu) / 1e6, longest / 1e6));
                    }
                    drawn = holds;
                }
            }.start();
        });
        return result.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }
}
