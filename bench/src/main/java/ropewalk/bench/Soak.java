package ropewalk.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.scene.input.KeyCode;
import ropewalk.export.Target;
import ropewalk.source.Language;
import ropewalk.source.Source;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Places;
import ropewalk.workbench.model.Sample;
import ropewalk.workbench.model.Session;

/** Works the window as a person would, with pauses, and prints what the process holds as time passes. */
final class Soak {
    private static final Duration BETWEEN_REPORTS = Duration.ofMinutes(3);
    private static final long PAUSE_MILLIS = 700;
    private static final long MILLIS_BETWEEN_KEYS = 200;

    private final Random random = new Random(1);
    private final Instant start = Instant.now();
    private final Screen screen;
    private final Session session;
    private final Path home;
    private int programs;
    private int edits;
    private int results;

    private Soak(Screen screen, Path home) {
        this.screen = screen;
        this.home = home;
        session = screen.session();
    }

    static void print(Path root, Duration length) throws IOException, InterruptedException {
        Path home = Files.createTempDirectory(Files.createDirectories(root.resolve("bench/target")), "home");
        try (Screen screen = Screen.open(home)) {
            new Soak(screen, home).workFor(length);
        }
    }

    /** SISAL, which has most of the samples, takes turns with each of the other languages. */
    private void workFor(Duration length) throws IOException, InterruptedException {
        TreeMap<Language, List<Sample>> samples = Sample.bundled().stream()
                .collect(Collectors.groupingBy(Soak::languageOf, TreeMap::new, Collectors.toList()));
        List<Language> others =
                samples.keySet().stream().filter(Language::isImperative).toList();
        Instant nextReport = start;
        System.out.println("minutes  programs  edits  results  threads  classes  cores  heap after collection (MiB)");
        while (Instant.now().isBefore(start.plus(length))) {
            Language language = programs % 2 == 0 ? Language.SISAL : others.get(programs / 2 % others.size());
            work(any(samples.getOrDefault(language, List.of())));
            if (Instant.now().isAfter(nextReport)) {
                report();
                nextReport = nextReport.plus(BETWEEN_REPORTS);
            }
        }
        report();
    }

    private void work(Sample sample) throws IOException, InterruptedException {
        boolean imperative = languageOf(sample).isImperative();
        act(() -> screen.choose("_File", "Samples", sample.topic(), sample.name()));
        Path file = Files.writeString(home.resolve(sample.fileName()), sample.text());
        Files.writeString(home.resolve(sample.fileName().replaceFirst("\\.\\w+$", ".in")), sample.input());
        Document.Contents copy = Document.Contents.read(file);
        act(() -> {
            session.document().open(copy);
            session.plan().ranks().set(1 + random.nextInt(4));
            session.places().target().set(random.nextInt(4) > 0 ? Target.JAVA : any(Places.targets(imperative)));
        });
        for (Phase phase : Phase.of(imperative)) {
            act(() -> screen.turnTo(phase));
            if (random.nextInt(3) == 0) {
                edit();
            }
        }
        act(() -> screen.press("#run"));
        results += screen.ask(() -> session.run().result().get()).isPresent() ? 1 : 0;
        act(() -> screen.choose("_File", "Save"));
        act(() -> screen.choose("_File", "Close the tab"));
        programs++;
    }

    /** A slip that is then mended, and a new first line, which changes the generated code so that it is compiled again. */
    private void edit() throws InterruptedException {
        screen.settle(() -> {
            screen.editor().requestFocus();
            screen.editor().moveTo(random.nextInt(screen.editor().getLength()));
            screen.type("q");
        });
        Thread.sleep(MILLIS_BETWEEN_KEYS);
        screen.settle(() -> screen.strike(KeyCode.BACK_SPACE));
        Thread.sleep(MILLIS_BETWEEN_KEYS);
        act(() -> screen.editor().insertText(0, "\n"));
        edits += 3;
    }

    private void act(Runnable action) throws InterruptedException {
        // A person looks longer at what took longer to come.
        Thread.sleep(PAUSE_MILLIS + 3 * (long) screen.settle(action).cpuMillis());
    }

    private <T> T any(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private static Language languageOf(Sample sample) {
        return new Source(sample.fileName(), "").language();
    }

    private void report() {
        ManagementFactory.getMemoryMXBean().gc();
        Duration passed = Duration.between(start, Instant.now());
        System.out.printf(
                Locale.ROOT,
                "%7.1f %9d %6d %8d %8d %8d %6.2f  %.1f%n",
                passed.toSeconds() / 60.0,
                programs,
                edits,
                results,
                ManagementFactory.getThreadMXBean().getThreadCount(),
                ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
                (double) ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                                .getProcessCpuTime()
                        / passed.toNanos(),
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1048576.0);
    }
}
