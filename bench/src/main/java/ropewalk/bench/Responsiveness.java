package ropewalk.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import org.fxmisc.richtext.CodeArea;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.control.SpaceGallery;
import ropewalk.viz.control.SpaceView;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.graph.GraphNode;
import ropewalk.workbench.StartClock;
import ropewalk.workbench.editor.Listing;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.ProgramModel;

/** Times the workbench's start, how soon each stage follows an edit, and the frames while a large graph is handled. */
final class Responsiveness {
    private static final int STARTS = 3;
    private static final long MILLIS_BEFORE_FIRST_RUN = 3000;
    private static final int WARMING_EDITS = 4;
    private static final int EDITS = 5;
    private static final long MILLIS_BETWEEN_EDITS = 300;
    private static final int LOOPS_IN_LARGE_GRAPH = 185;

    private final Path root;
    private final Path home;

    Responsiveness(Path root) throws IOException {
        this.root = root;
        home = Files.createTempDirectory(root.resolve("bench/target"), "home");
    }

    /** Given words, it prints only the rows of actions that have them. */
    void print(List<String> words) throws IOException, InterruptedException {
        if (words.isEmpty()) {
            starting();
        }
        try (Screen screen = Screen.open(home)) {
            screen.settle(() -> {});
            Thread.sleep(MILLIS_BEFORE_FIRST_RUN);
            ActionTimes actions = new ActionTimes(screen, home, new Growth(words));
            actions.printFirstRun();
            if (words.isEmpty()) {
                screen.settle(() -> screen.turnTo(Phase.SOURCE));
                typing(screen);
                largeGraph(screen);
            }
            actions.print();
        }
    }

    /** The first two starts are not counted: they make the class data that the others read. */
    private void starting() throws IOException, InterruptedException {
        List<String[]> runs = new ArrayList<>();
        for (int round = 0; round < 2 + STARTS; round++) {
            ProcessBuilder builder = new ProcessBuilder(root.resolve("ropewalk").toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment()
                    .put(
                            "ROPEWALK_JAVA_OPTS",
                            "-Duser.home=" + home + " -D" + StartClock.SINCE + "=" + System.currentTimeMillis());
            Process process = builder.start();
            String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new IOException("the workbench did not start");
            }
            runs.add(printed.strip().split("\\s+"));
        }
        double[] medians = IntStream.range(0, 4)
                .mapToDouble(column -> median(runs.subList(2, runs.size()), run -> Double.parseDouble(run[column])))
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "./ropewalk, median of %d: window drawn in %.0f ms (CPU %.0f), sample planned in %.0f ms (CPU %.0f)%n",
                STARTS,
                medians[0],
                medians[1],
                medians[2],
                medians[3]);
    }

    private void typing(Screen screen) throws IOException, InterruptedException {
        String program = Files.readString(root.resolve("bench/tank.sis"));
        CodeArea source = screen.ask(screen::editor);
        screen.time(
                () -> source.replaceText(program),
                () -> screen.find("#nest", Labeled.class).getText().startsWith("hump"));
        // The edit is to a bound of the selected nest, which changes every stage.
        int digit = program.indexOf("0, n+1");
        System.out.printf(
                Locale.ROOT,
                "From a keystroke to the stage drawn (the typing pause is %d ms), %d lines, median of %d edits:%n",
                ProgramModel.TYPING_PAUSE_MILLIS,
                program.lines().count(),
                EDITS);
        Map<String, Supplier<List<Object>>> stages = new LinkedHashMap<>();
        stages.put("source", () -> List.of(iterations(screen, "#overview-spaces")));
        stages.put("if1", () -> List.of(figure(screen, "#if1-graph")));
        stages.put("align", () -> List.of(figure(screen, "#alignment")));
        stages.put("decompose", () -> List.of(iterations(screen, "#spaces"), figure(screen, "#tree")));
        stages.put("map", () -> List.of(iterations(screen, "#map-spaces"), figure(screen, "#mapping-figure")));
        stages.put("code", () -> List.of(screen.find("#code", Listing.class).text()));
        for (Map.Entry<String, Supplier<List<Object>>> stage : stages.entrySet()) {
            screen.settle(() -> screen.press("#to-" + stage.getKey()));
            Supplier<List<Object>> views = stage.getValue();
            screen.time(() -> {}, () -> views.get().stream().noneMatch(List.of("", Figure.EMPTY)::contains));
            List<Screen.Wait> waits = new ArrayList<>();
            for (int edit = 0; edit < WARMING_EDITS + EDITS; edit++) {
                Thread.sleep(MILLIS_BETWEEN_EDITS);
                List<Object> before = screen.ask(views);
                waits.add(screen.time(
                        () -> source.replaceText(
                                digit,
                                digit + 1,
                                source.getText(digit, digit + 1).equals("0") ? "1" : "0"),
                        () -> isRenewed(before, views.get())));
            }
            List<Screen.Wait> warm = waits.subList(WARMING_EDITS, waits.size());
            System.out.printf(
                    Locale.ROOT,
                    "  %-10s %5.0f ms (CPU %.0f)%n",
                    stage.getKey(),
                    median(warm, Screen.Wait::millis),
                    median(warm, Screen.Wait::cpuMillis));
        }
    }

    private void largeGraph(Screen screen) {
        String program = IntStream.rangeClosed(1, LOOPS_IN_LARGE_GRAPH)
                .mapToObj(k ->
                        "s%d := for i in 1, n returns value of sum if i < s%d then i * %d + s%d else a[i] - s%d * i end if end for"
                                .formatted(k, k - 1, k, k / 2, k / 3))
                .collect(Collectors.joining(
                        ";\n",
                        "define main function main(n: integer; a: array[integer] returns integer) let s0 := n;\n",
                        " in s" + LOOPS_IN_LARGE_GRAPH + " end let end function"));
        screen.settle(() -> screen.press("#to-if1"));
        FigureView graph = screen.ask(() -> screen.find("#if1-graph", FigureView.class));
        report("Pasted", screen.time(() -> screen.editor().replaceText(program), () -> true));
        report("Laid out", screen.time(() -> {}, () -> graph.figure().height() > 10_000));
        System.out.println("  ("
                + graph.figure().targets().stream()
                        .filter(target -> target.subject() instanceof GraphNode)
                        .count() + " nodes)");
        report("Fitted", screen.time(graph::fitAll, () -> true));
        report(
                "Searched",
                screen.time(() -> screen.find("#if1-search", TextField.class).setText("times"), () -> true));
        Figure open = graph.figure();
        report(
                "Folded",
                screen.time(
                        () -> screen.find("#fold-all", Button.class).fire(),
                        () -> !graph.figure().equals(open)));
    }

    private static void report(String what, Screen.Wait wait) {
        System.out.printf(
                Locale.ROOT,
                "Large graph: %-9s in %5.0f ms; longest frame %4.0f ms%n",
                what.toLowerCase(Locale.ROOT),
                wait.millis(),
                wait.longestFrameMillis());
    }

    /** By identity, as a view that is made again may be equal to the last. */
    private static boolean isRenewed(List<Object> before, List<Object> now) {
        return IntStream.range(0, now.size())
                .allMatch(view -> now.get(view) instanceof String text
                        ? !text.equals(before.get(view))
                        : now.get(view) != before.get(view));
    }

    private static Object figure(Screen screen, String id) {
        return screen.find(id, FigureView.class).figure();
    }

    private static Object iterations(Screen screen, String id) {
        return screen.find(id, SpaceGallery.class).views().stream()
                .<Object>map(SpaceView::space)
                .findFirst()
                .orElse("");
    }

    private static <T> double median(List<T> values, ToDoubleFunction<T> measure) {
        return Command.median(values.stream().mapToDouble(measure).toArray());
    }
}
