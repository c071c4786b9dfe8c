package ropewalk.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.stage.Stage;
import ropewalk.workbench.WorkbenchApplication;

/** Works the real window from another thread, and times what appears in it. */
final class Screen {
    private static final long PATIENCE_SECONDS = 120;

    /**
     * How long something took to appear.
     *
     * @param cpuMillis of the whole process, with its compilers and its collector
     * @param longestFrameMillis the longest time in which the window drew no frame
     */
    record Wait(double millis, double cpuMillis, double longestFrameMillis) {}

    private final Scene scene;

    private Screen(Scene scene) {
        this.scene = scene;
    }

    /** Opens the workbench in this process. */
    static Screen open() {
        CompletableFuture<Scene> shown = new CompletableFuture<>();
        Platform.startup(() -> {
            Stage stage = new Stage();
            new WorkbenchApplication().start(stage);
            shown.complete(stage.getScene());
        });
        return new Screen(shown.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join());
    }

    <T> T find(String id, Class<T> type) {
        return type.cast(scene.lookup(id));
    }

    <T> T ask(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, Platform::runLater).join();
    }

    void press(String id) {
        CompletableFuture.runAsync(() -> find(id, ButtonBase.class).fire(), Platform::runLater)
                .join();
    }

    /** Times an action until the end of the first frame in which a condition holds. */
    Wait time(Runnable action, BooleanSupplier done) {
        CompletableFuture<Wait> result = new CompletableFuture<>();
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
                    if (drawn) {
                        stop();
                        result.complete(
                                new Wait((now - start) / 1e6, (system.getProcessCpuTime() - cpu) / 1e6, longest / 1e6));
                    }
                    drawn = done.getAsBoolean();
                }
            }.start();
        });
        return result.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }
}
