package ropewalk.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.stage.Stage;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Mapping;
import ropewalk.picture.NestPicture;
import ropewalk.source.Source;
import ropewalk.viz.control.SpaceView;
import ropewalk.viz.draw.Theme;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.Spaces;
import ropewalk.viz.space.Staging;

/** Turns a million iterations in a real window, through JavaFX's software pipeline, and counts the frames. */
final class Frames {
    private static final int SIDE = 700;
    private static final int WARM_FRAMES = 90;
    private static final int TIMED_FRAMES = 180;

    /** A plan of the matrix product's 100 × 100 × 100 iterations on four ranks. */
    private record Case(String name, Mapping mapping, boolean apart) {}

    private Frames() {}

    static void print(Path root) throws IOException {
        System.setProperty("prism.order", "sw");
        Platform.startup(() -> Platform.setImplicitExit(false));
        try {
            Source source = Source.read(root.resolve("sample-programs/thesis/matmul.sis"));
            System.out.printf(
                    Locale.ROOT,
                    "%d frames in a window of %d x %d; JavaFX stops at 60 a second.%n",
                    TIMED_FRAMES,
                    SIDE,
                    SIDE);
            for (Case one : List.of(
                    new Case("block", new Mapping.Block(0), false),
                    new Case("block, ranks apart", new Mapping.Block(0), true),
                    new Case("cyclic, ranks apart (all exposed)", new Mapping.BlockCyclic(1), true))) {
                measure(source, one);
            }
        } finally {
            Platform.exit();
        }
    }

    private static void measure(Source source, Case one) {
        Compilation free = new Compilation(List.of(source), Settings.DEFAULT);
        Pins pins = Pins.NONE.withMatrix(Matrix.parse("1 0 0")).withMapping(one.mapping());
        Compilation compilation = free.with(
                Settings.DEFAULT.withChoices(Choices.NONE.with(free.nests().get(0), free.nests(), pins)));
        NestPicture picture =
                new NestPicture(compilation.plan(), compilation.nests().get(0), compilation.sizes(Map.of(), 100));
        Clocks start = Clocks.now();
        Space space = Spaces.iterations(picture);
        Clocks listing = Clocks.now().since(start);
        CompletableFuture<Clocks> timed = new CompletableFuture<>();
        Platform.runLater(() -> turn(space, one.apart(), timed));
        Clocks turning = timed.orTimeout(5, TimeUnit.MINUTES).join();
        System.out.printf(
                Locale.ROOT,
                "  %-34s %,d points listed in %.2f s (CPU %.2f s); %5.1f frames a second, CPU %4.1f ms a frame%n",
                one.name(),
                space.cells().size(),
                listing.wall(),
                listing.cpu(),
                TIMED_FRAMES / turning.wall(),
                1000 * turning.cpu() / TIMED_FRAMES);
    }

    /** A pulse waits until the one before it has been rendered, so pulses are frames. */
    private static void turn(Space space, boolean apart, CompletableFuture<Clocks> timed) {
        SpaceView view = new SpaceView(new SimpleObjectProperty<>(Theme.LIGHT));
        view.show(space, Staging.PLAIN.withApart(apart));
        Stage stage = new Stage();
        stage.setScene(new Scene(view, SIDE, SIDE));
        stage.show();
        new AnimationTimer() {
            private int frame;
            private Clocks start = Clocks.now();

            @Override
            public void handle(long now) {
                if (frame == WARM_FRAMES) {
                    start = Clocks.now();
                } else if (frame == WARM_FRAMES + TIMED_FRAMES) {
                    timed.complete(Clocks.now().since(start));
                    stop();
                    stage.close();
                }
                view.turn(3.5, 0);
                frame++;
            }
        }.start();
    }

    /** In seconds; the CPU time is that of all threads. */
    private record Clocks(double wall, double cpu) {
        static Clocks now() {
            long cpu = ProcessHandle.current()
                    .info()
                    .totalCpuDuration()
                    .orElseThrow()
                    .toNanos();
            return new Clocks(System.nanoTime() / 1e9, cpu / 1e9);
        }

        Clocks since(Clocks start) {
            return new Clocks(wall - start.wall, cpu - start.cpu);
        }
    }
}
