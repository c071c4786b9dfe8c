package ropewalk.bench;

import static ropewalk.bench.Workload.Axis.DATA;
import static ropewalk.bench.Workload.Axis.NESTS;
import static ropewalk.bench.Workload.Axis.RANKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import ropewalk.bench.Workload.Axis;
import ropewalk.bench.Workload.Kind;

/** Times each command in a new JVM, once, at the usual size and at ten times it. */
final class CommandTimes {
    private static final int STUDENTS = 20;
    private static final List<String> ANSWERS = List.of("1 0", "0 1", "1 0; 0 1", "1 1", "1 -1");

    /** One way to call Ropewalk on a workload, whose file lies in a folder of its own. */
    private interface Timing {
        double secondsOf(Workload load, Path folder) throws IOException, InterruptedException;
    }

    private record Measured(String work, Workload load) {}

    private final Path root;
    private final Growth table;
    private final Path scratch;
    private final Map<Measured, Double> measured = new HashMap<>();
    private final Map<Workload, Path> folders = new HashMap<>();

    CommandTimes(Path root, Growth table) throws IOException {
        this.root = root;
        this.table = table;
        scratch = Files.createTempDirectory(root.resolve("bench/target"), "commands");
    }

    void print() throws IOException, InterruptedException {
        // The first call of a new build prepares its class data.
        ropewalk(scratch, List.of("--help"));
        table.printHeading();
        for (Kind kind : List.of(Kind.SISAL, Kind.C)) {
            row(kind, "check", (load, folder) -> on(load, folder, "check"), NESTS);
            row(kind, "analyze", this::analyze, NESTS, RANKS);
            running(kind, NESTS, DATA, RANKS);
            row(kind, "verify", (load, folder) -> executing(load, folder, "verify"), NESTS, DATA, RANKS);
            row(kind, "export", (load, folder) -> on(load, folder, "export --target c --force -o c"), NESTS);
        }
        row(Kind.C_IN_ONE_REGION, "analyze", this::analyze, NESTS);
        running(Kind.C_IN_ONE_REGION, NESTS);
        row(Kind.SISAL, "if1", (load, folder) -> on(load, folder, "if1"), NESTS);
        views(Kind.SISAL, NESTS, "if1", "references", "align", "tree", "derivation");
        views(Kind.SISAL, DATA, "space", "data");
        views(Kind.SISAL, RANKS, "map", "traffic");
        row(Kind.SISAL, "render timeline", this::timeline, RANKS);
        views(Kind.C_IN_ONE_REGION, NESTS, "flow", "ssa", "dependences");
        views(Kind.C, NESTS, "calls");
        views(Kind.C, DATA, "space", "regions");
        row(Kind.C, "render tiles", (load, folder) -> render(load, folder, "tiles --nest pass2.1 --tile 4x4"), DATA);
        if (table.shows("grade")) {
            table.print("grade, " + STUDENTS + " students (students)", grade(STUDENTS), grade(10 * STUDENTS));
        }
        if (table.shows("doctor")) {
            System.out.printf(Locale.ROOT, "  %-52s %8.2f%n", "doctor", ropewalk(scratch, List.of("doctor")));
        }
        row(Kind.C, "tune, for each trial", this::trial, DATA);
    }

    /** Each workload has a cache of its own, which its first run fills. */
    private void running(Kind kind, Axis... axes) throws IOException, InterruptedException {
        Timing run = (load, folder) -> executing(load, folder, "run");
        row(kind, "run, first", run, axes);
        row(kind, "run, repeated", run, axes);
    }

    private void views(Kind kind, Axis axis, String... views) throws IOException, InterruptedException {
        for (String view : views) {
            row(kind, "render " + view, (load, folder) -> render(load, folder, view), axis);
        }
    }

    private void row(Kind kind, String work, Timing timing, Axis... axes) throws IOException, InterruptedException {
        Workload usual = Workload.usual(kind);
        for (Axis axis : axes) {
            String title = Growth.title(kind, axis, work);
            if (table.shows(title)) {
                table.print(title, once(work, timing, usual), once(work, timing, usual.tenfold(axis)));
            }
        }
    }

    private double once(String work, Timing timing, Workload load) throws IOException, InterruptedException {
        Measured key = new Measured(work, load);
        Double seconds = measured.get(key);
        if (seconds == null) {
            Path folder = folders.computeIfAbsent(load, any -> scratch.resolve("load" + folders.size()));
            seconds = timing.secondsOf(load, Files.createDirectories(folder));
            measured.put(key, seconds);
        }
        return seconds;
    }

    private double analyze(Workload load, Path folder) throws IOException, InterruptedException {
        return on(load, folder, "analyze --np " + load.ranks());
    }

    private double executing(Workload load, Path folder, String command) throws IOException, InterruptedException {
        return on(load, folder, command + " --generate --np " + load.ranks() + " --param n=" + load.side());
    }

    private double render(Workload load, Path folder, String view) throws IOException, InterruptedException {
        return on(
                load,
                folder,
                "render --view " + view + " --np " + load.ranks() + " --picture-size " + load.drawnSide()
                        + (view.equals("derivation") ? " -o view.html" : " -o view.svg"));
    }

    private double timeline(Workload load, Path folder) throws IOException, InterruptedException {
        executing(load, folder, "run --trace trace.json");
        return ropewalk(folder, List.of("render", "trace.json", "--view", "timeline", "-o", "view.svg"));
    }

    private double trial(Workload load, Path folder) throws IOException, InterruptedException {
        double seconds = on(load, folder, "tune --seconds 5 --param n=" + load.side());
        // A line for each trial, and one for the outcome.
        return seconds / (Files.readAllLines(folder.resolve("output")).size() - 1);
    }

    /** The students give five different answers, each file in its own words. */
    private double grade(int students) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(scratch.resolve("class" + students));
        Path plans = Files.createDirectories(folder.resolve("plans"));
        for (int student = 0; student < students; student++) {
            Files.writeString(
                    plans.resolve(student + ".toml"),
                    "# Student %d\nformat = 1\n[[nest]]\nid = 'spread.1'\nC = '%s'\n[[nest]]\nid = 'change.1'\nC = '%2$s'\n"
                            .formatted(student, ANSWERS.get(student % ANSWERS.size())));
        }
        Path assignment = root.resolve("sample-programs/assignments/plate.assignment.toml");
        double seconds = ropewalk(folder, List.of("grade", assignment.toString(), "plans", "-o", "grades.csv"));
        if (Files.readString(folder.resolve("grades.csv")).contains(",,,,")) {
            throw new IllegalStateException("a plan was not run: see " + folder);
        }
        return seconds;
    }

    private double on(Workload load, Path folder, String call) throws IOException, InterruptedException {
        return ropewalk(
                folder,
                Stream.concat(
                                Stream.of(call.split(" ")),
                                Stream.of(load.writeIn(folder).toString()))
                        .toList());
    }

    private double ropewalk(Path folder, List<String> arguments) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(root.resolve("ropewalk").toString()));
        words.addAll(arguments);
        Path log = folder.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("output").toFile())
                .redirectError(log.toFile());
        builder.environment().put("XDG_CACHE_HOME", folder.toString());
        long start = System.nanoTime();
        if (builder.start().waitFor() != 0) {
            throw new IOException(String.join(" ", words) + " failed:\n" + Files.readString(log));
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
