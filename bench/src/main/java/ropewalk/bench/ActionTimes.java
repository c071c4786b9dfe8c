package ropewalk.bench;

import static ropewalk.bench.Workload.Axis.DATA;
import static ropewalk.bench.Workload.Axis.NESTS;
import static ropewalk.bench.Workload.Axis.RANKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import ropewalk.bench.Workload.Axis;
import ropewalk.compile.Compiled;
import ropewalk.compile.Settings;
import ropewalk.source.Source;
import ropewalk.verify.InputGenerator;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.PinActions;
import ropewalk.workbench.model.ProjectExport;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.RegionPinActions;

/** Times each action in the window until all that follows from it is drawn, at the usual size and at ten times it. */
final class ActionTimes {
    private final Screen screen;
    private final Session session;
    private final Path home;
    private final Growth table;
    private final Map<String, List<Axis>> axes = new LinkedHashMap<>();
    private Map<String, Double> seconds = new HashMap<>();
    private int visits;

    ActionTimes(Screen screen, Path home, Growth table) {
        this.screen = screen;
        this.session = screen.session();
        this.home = home;
        this.table = table;
    }

    /** For the sample with which the window opens, and an empty cache. */
    void printFirstRun() {
        double first = untilOutput();
        System.out.printf(
                Locale.ROOT,
                "Run to first output in a new window: %.2f s, and repeated %.2f s%n",
                first,
                untilOutput());
    }

    void print() throws IOException {
        table.printHeading();
        for (Workload.Kind kind : List.of(Workload.Kind.SISAL, Workload.Kind.C)) {
            Workload usual = Workload.usual(kind);
            List<Axis> shown = Stream.of(Axis.values())
                    .filter(axis -> table.shows(Growth.title(kind, axis, "")))
                    .toList();
            if (shown.isEmpty()) {
                continue;
            }
            axes.clear();
            // The first visit builds the stages and warms the JIT.
            visit(usual);
            Map<String, Double> before = visit(usual);
            for (Axis axis : shown) {
                Map<String, Double> after = visit(usual.tenfold(axis));
                axes.forEach((action, growing) -> {
                    if (growing.contains(axis)) {
                        table.print(
                                Growth.title(kind, axis, action),
                                before.getOrDefault(action, Double.NaN),
                                after.getOrDefault(action, Double.NaN));
                    }
                });
            }
        }
    }

    private Map<String, Double> visit(Workload load) throws IOException {
        seconds = new HashMap<>();
        Path file = withInput(load);
        Document.Contents contents = Document.Contents.read(file);
        screen.settle(() -> {
            screen.turnTo(Phase.SOURCE);
            session.plan().ranks().set(load.ranks());
        });
        time("open", () -> session.document().open(contents), () -> true, NESTS, RANKS);
        screen.settle(() -> session.plan().pictureSize().set(load.drawnSide()));
        editing(load);
        for (Phase phase : Phase.of(!load.isSisal())) {
            if (phase != Phase.SOURCE) {
                time("show " + phase.title(), () -> screen.turnTo(phase), () -> true, NESTS, DATA, RANKS);
            }
        }
        record("Run to first output, first", untilOutput(), NESTS, DATA, RANKS);
        record("Run to first output, repeated", untilOutput(), NESTS, DATA, RANKS);
        choosing(load);
        time(
                "save",
                () -> screen.choose("_File", "Save"),
                () -> !session.document().modified().get(),
                NESTS);
        ProjectExport export = screen.ask(() -> new ProjectExport(session));
        time("export", export::export, () -> export.outcome().get().state() == ProjectExport.State.WRITTEN, NESTS);
        screen.settle(() -> screen.choose("_File", "Close the tab"));
        return seconds;
    }

    private Path withInput(Workload load) throws IOException {
        Path folder = Files.createDirectories(home.resolve("visit" + ++visits));
        Path file = load.writeIn(folder);
        Compiled program = Compiled.of(List.of(Source.read(file)), Settings.DEFAULT);
        Files.writeString(
                folder.resolve("chain.in"), InputGenerator.generate(program, Map.of("n", (long) load.side()), 1));
        return file;
    }

    /** Each visit types another number, so that its first run has to compile. */
    private void editing(Workload load) {
        String text = load.text();
        screen.settle(() -> {
            screen.editor().requestFocus();
            screen.editor().moveTo(text.indexOf("/ 4") + 3);
        });
        time(
                "type",
                () -> screen.type(Integer.toString(visits)),
                () -> session.document().modified().get(),
                NESTS,
                DATA,
                RANKS);
        screen.settle(() -> screen.editor().moveTo(screen.editor().getText().lastIndexOf("pass0") + 2));
        time(
                "complete",
                () -> screen.choose("_Code", "Complete"),
                () -> screen.find("#completions", Node.class).isVisible(),
                NESTS);
        screen.settle(() -> {
            screen.strike(KeyCode.ESCAPE);
            screen.choose("_Code", "Find…");
            screen.find("#find", TextField.class).clear();
        });
        time("find", () -> screen.find("#find", TextField.class).setText("u["), () -> true, NESTS);
        screen.settle(() -> screen.find("#find", TextField.class).clear());
        if (load.isSisal()) {
            screen.settle(() -> {
                screen.editor().moveTo(text.indexOf("Grid") + 1);
                screen.choose("_Code", "Rename…");
                screen.find("#answer", TextField.class).setText("Mesh");
            });
            time(
                    "rename",
                    () -> screen.find("#answer", TextField.class).fireEvent(new ActionEvent()),
                    () -> !screen.editor().getText().contains("Grid"),
                    NESTS);
        }
    }

    private void choosing(Workload load) {
        PinActions nest = screen.ask(() -> new PinActions(session.plan()));
        RegionPinActions region = screen.ask(() -> new RegionPinActions(session));
        screen.settle(() -> screen.turnTo(Phase.DECOMPOSE));
        time(
                "choose a solution",
                load.isSisal() ? () -> nest.setMatrix("0 1") : () -> region.setMatrix("0 1"),
                () -> session.document().plan().get().contains("0 1"),
                NESTS,
                DATA,
                RANKS);
        screen.settle(() -> screen.turnTo(Phase.MAP));
        time(
                "change the mapping",
                load.isSisal() ? () -> nest.setMapping("cyclic") : () -> region.setMapping("cyclic"),
                () -> session.document().plan().get().contains("cyclic"),
                NESTS,
                DATA,
                RANKS);
        time("change the ranks", () -> session.plan().ranks().set(load.ranks() + 1), () -> true, NESTS, DATA, RANKS);
    }

    private double untilOutput() {
        Screen.Wait wait = screen.time(
                () -> screen.press("#run"),
                () -> !session.run().output().text().get().isEmpty());
        screen.settle(() -> {});
        if (screen.ask(() -> session.run().result().get()).isEmpty()) {
            throw new IllegalStateException(
                    screen.ask(() -> session.run().output().text().get()));
        }
        return wait.millis() / 1000;
    }

    private void time(String title, Runnable action, BooleanSupplier effect, Axis... growing) {
        Screen.Wait wait = screen.time(action, () -> session.workers().isIdle() && effect.getAsBoolean());
        record(title, wait.millis() / 1000, growing);
    }

    private void record(String title, double taken, Axis... growing) {
        axes.put(title, List.of(growing));
        seconds.put(title, taken);
    }
}
