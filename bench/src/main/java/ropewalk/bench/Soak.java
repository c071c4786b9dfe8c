package ropewalk.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.workbench.model.CodeModel;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.GraphModel;
import ropewalk.workbench.model.PictureModel;
import ropewalk.workbench.model.Preferences;
import ropewalk.workbench.model.Sample;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Workers;

/** Edits and runs the samples through the workbench's models, with no window, and prints the heap as time passes. */
final class Soak {
    private static final Duration BETWEEN_REPORTS = Duration.ofMinutes(2);
    private static final int EDITS_PER_RUN = 4;
    private static final long PAUSE_MILLIS = 1000;

    private final BlockingQueue<Runnable> posted = new LinkedBlockingQueue<>();
    private final Random random = new Random(1);
    private final Session session;
    private final List<Derived<?>> views;
    private int edits;
    private int runs;
    private int results;

    Soak(Path root) throws IOException {
        Path home = Files.createTempDirectory(Files.createDirectories(root.resolve("bench/target")), "home");
        session = new Session(
                new Workers(posted::add),
                new Preferences(home.resolve("preferences")),
                new Launcher(new ProgramCache(home.resolve("cache"))));
        ObservableValue<Boolean> showing = new SimpleBooleanProperty(true);
        PictureModel pictures = new PictureModel(session, showing);
        views = List.of(
                new CodeModel(session, showing).code(),
                new GraphModel(session, showing).drawing(),
                pictures.spaces(array -> true),
                pictures.mapping());
    }

    void print(Duration length) throws InterruptedException {
        List<Sample> samples =
                session.samplesByTopic().values().stream().flatMap(List::stream).toList();
        Instant start = Instant.now();
        Instant nextReport = start;
        System.out.println("minutes  edits  runs  results  threads  heap after GC (MiB)");
        try (session) {
            while (Instant.now().isBefore(start.plus(length))) {
                work(samples.get(random.nextInt(samples.size())));
                if (Instant.now().isAfter(nextReport)) {
                    report(start);
                    nextReport = nextReport.plus(BETWEEN_REPORTS);
                }
            }
            report(start);
        }
    }

    /** Each edit is a slip that is then mended. The text differs every time, so no cache can answer for it. */
    private void work(Sample sample) throws InterruptedException {
        Document document = session.document();
        document.open(Document.Contents.of(sample));
        session.plan().ranks().set(1 + random.nextInt(6));
        for (int edit = 0; edit < EDITS_PER_RUN; edit++) {
            String text = sample.text() + "\n".repeat(++edits % 50) + " ".repeat(edits / 50);
            document.text()
                    .set(new StringBuilder(text)
                            .deleteCharAt(random.nextInt(sample.text().length()))
                            .toString());
            await(this::isSettled);
            document.text().set(text);
            await(this::isSettled);
        }
        session.run().start();
        await(() -> !session.run().busy().get());
        runs++;
        results += session.run().result().get().isPresent() ? 1 : 0;
        Thread.sleep(PAUSE_MILLIS);
    }

    private boolean isSettled() {
        return !session.program().isBusy()
                && !session.plan().isBusy()
                && views.stream().noneMatch(view -> view.busy().get());
    }

    private void await(BooleanSupplier done) throws InterruptedException {
        while (!posted.isEmpty() || !done.getAsBoolean()) {
            Runnable next = posted.poll(5, TimeUnit.MINUTES);
            if (next == null) {
                throw new IllegalStateException(
                        "the models are stuck on " + session.document().name());
            }
            next.run();
        }
    }

    private void report(Instant start) {
        ManagementFactory.getMemoryMXBean().gc();
        System.out.printf(
                Locale.ROOT,
                "%7.1f %6d %5d %8d %8d  %.1f%n",
                Duration.between(start, Instant.now()).toSeconds() / 60.0,
                edits,
                runs,
                results,
                ManagementFactory.getThreadMXBean().getThreadCount(),
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1048576.0);
    }
}
