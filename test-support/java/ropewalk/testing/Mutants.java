package ropewalk.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/**
 * The property of every reader: damaged samples are accepted or refused, no exception escapes, and nothing hangs.
 * {@code -Dropewalk.mutants=N} tries more than the quick slice, and {@code -Dropewalk.firstMutant=N} starts later.
 */
public final class Mutants {
    private static final int FIRST = Integer.getInteger("ropewalk.firstMutant", 0);
    private static final int COUNT = Integer.getInteger("ropewalk.mutants", 600);
    private static final int BETWEEN_REPORTS = 10_000;
    private static final int FRAMES_SHOWN = 14;
    private static final long STACK_BYTES = 256L << 20;
    private static final long HANG_SECONDS = 120;

    /** One damaged text. Its number alone decides which sample it is from, and the damage. */
    public record Mutant(int number, int sample, String text) {
        /** For work too slow to do on every mutant. */
        public boolean isOneIn(int share) {
            return number % share == 0;
        }
    }

    /** Reads a mutant. Anything that it throws is a fault. */
    public interface Reader {
        boolean accepts(Mutant mutant);
    }

    private Mutants() {}

    /** Fails with the first mutant for each place that threw, or if nearly all or nearly none are accepted. */
    public static void check(String language, List<String> samples, Reader reader) {
        Map<String, String> faults = new LinkedHashMap<>();
        Thread[] reading = new Thread[1];
        ExecutorService worker = Executors.newSingleThreadExecutor(task -> {
            reading[0] = new Thread(null, task, "mutants", STACK_BYTES);
            reading[0].setDaemon(true);
            return reading[0];
        });
        int accepted = 0;
        try {
            for (int done = 1; done <= COUNT; done++) {
                Mutant mutant = mutant(FIRST + done - 1, samples);
                Future<Boolean> verdict = worker.submit(() -> reader.accepts(mutant));
                try {
                    accepted += verdict.get(HANG_SECONDS, TimeUnit.SECONDS) ? 1 : 0;
                } catch (ExecutionException e) {
                    StackTraceElement[] frames = e.getCause().getStackTrace();
                    faults.computeIfAbsent(e.getCause().getClass() + placeOf(frames), key -> {
                        String report = report(mutant, e.getCause().toString(), frames);
                        System.out.println(report);
                        return report;
                    });
                } catch (TimeoutException e) {
                    fail(report(mutant, "hangs", reading[0].getStackTrace()));
                }
                if (done % BETWEEN_REPORTS == 0) {
                    System.out.println(language + ": " + done + " mutants, " + accepted + " accepted, " + faults.size()
                            + " faults");
                }
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        } finally {
            worker.shutdownNow();
        }
        assertTrue(faults.isEmpty(), () -> String.join("\n", faults.values()));
        assertTrue(accepted >= COUNT / 20 && accepted <= COUNT - COUNT / 20, accepted + " were accepted");
    }

    private static Mutant mutant(int number, List<String> samples) {
        Random random = new Random(number * 0x9E3779B97F4A7C15L);
        int sample = random.nextInt(samples.size());
        return new Mutant(number, sample, new Mutator(random).damage(samples.get(sample)));
    }

    private static String placeOf(StackTraceElement[] frames) {
        return Arrays.stream(frames)
                .filter(frame -> frame.getClassName().startsWith("ropewalk."))
                .limit(2)
                .toList()
                .toString();
    }

    private static String report(Mutant mutant, String what, StackTraceElement[] frames) {
        return "Mutant " + mutant.number() + ": " + what
                + Arrays.stream(frames)
                        .filter(frame -> !frame.getClassName().startsWith("java."))
                        .limit(FRAMES_SHOWN)
                        .map(frame -> "\n  at " + frame)
                        .collect(Collectors.joining())
                + "\n" + mutant.text();
    }
}
