package ropewalk.tune;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import ropewalk.choice.Choices;
import ropewalk.choice.RegionPins;
import ropewalk.choice.UnfitChoice;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Scop;
import ropewalk.sets.BudgetExceeded;

/** Times one region under one tile size after another, until the time is up. An interrupt ends it with what it has. */
public final class Tuner {
    /** Builds and runs a program, and gives its kernel's seconds. A failure's message is for the user. */
    public interface Stopwatch {
        double secondsOf(ImperativeCompilation program) throws IOException;
    }

    /** A trial is given up once it has taken so many times as long as the quickest, building included. */
    private static final int PATIENCE = 4;

    private static final long LEAST_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final ImperativeCompilation program;
    private final Scop scop;
    private final Stopwatch stopwatch;
    private final long limit;
    private final long start = System.nanoTime();
    private final List<Tuning.Trial> trials = new ArrayList<>();
    private OptionalDouble untuned = OptionalDouble.empty();
    private long quickest = Long.MAX_VALUE / PATIENCE;

    private Tuner(ImperativeCompilation program, Scop scop, Stopwatch stopwatch, Duration limit) {
        this.program = program;
        this.scop = scop;
        this.stopwatch = stopwatch;
        this.limit = limit.toNanos();
    }

    /** Throws {@link UnfitChoice} if the region cannot be tiled. The listener hears of each trial. */
    public static Tuning tune(
            ImperativeCompilation program, Scop scop, Stopwatch stopwatch, Duration limit, Consumer<Tuning> listener)
            throws IOException {
        return new Tuner(program, scop, stopwatch, limit).search(listener);
    }

    /** The kernel's deepest region, which is the likeliest to gain. */
    public static Optional<Scop> likeliest(ImperativeCompilation program) {
        return program.kernelRegions().stream().map(RegionPlan::scop).max(Comparator.comparingInt(Scop::depth));
    }

    /** The program's choices, with these tiles saved for a region. */
    public static Choices pinning(ImperativeCompilation program, Scop scop, List<Integer> tile) {
        Choices choices = program.settings().choices();
        RegionPins pins =
                regionOf(program, scop).pins().withStrategy(Strategy.TILES).withTile(tile);
        return choices.withRegions(choices.regions().withOption(RegionPins.NONE).with(scop, program.scops(), pins));
    }

    private static RegionPlan regionOf(ImperativeCompilation program, Scop scop) {
        return program.regions().stream()
                .filter(region -> region.scop().span().equals(scop.span()))
                .findFirst()
                .orElseThrow();
    }

    private Tuning search(Consumer<Tuning> listener) throws IOException {
        Attempt tiles = regionOf(program, scop).scheduler().attempt(Strategy.TILES);
        if (tiles instanceof Attempt.Refused refused) {
            throw new UnfitChoice(scop.id() + " cannot be tiled: " + refused.reason());
        }
        double before = timed(() -> stopwatch.secondsOf(program));
        untuned = Double.isFinite(before) ? OptionalDouble.of(before) : untuned;
        List<Integer> first = Neighbourhood.padded(((Attempt.Scheduled) tiles).tile(), scop.depth());
        Set<List<Integer>> tried = new HashSet<>();
        Optional<List<Integer>> next = Optional.of(first);
        while (next.isPresent() && remaining() > 0 && !Thread.currentThread().isInterrupted()) {
            listener.accept(soFar());
            List<Integer> tile = next.get();
            tried.add(tile);
            double seconds = timed(() -> secondsWith(tile));
            if (Double.isFinite(seconds)
                    || (remaining() > 0 && !Thread.currentThread().isInterrupted())) {
                trials.add(new Tuning.Trial(tile, seconds));
            }
            next = Neighbourhood.next(soFar().best().map(Tuning.Trial::tile).orElse(first), tried);
        }
        return new Tuning(untuned, List.copyOf(trials), 1);
    }

    private double secondsWith(List<Integer> tile) throws IOException {
        ImperativeCompilation tiled = program.with(program.settings().withChoices(pinning(program, scop, tile)));
        return regionOf(tiled, scop).scheduled().strategy() == Strategy.TILES
                ? stopwatch.secondsOf(tiled)
                : Double.POSITIVE_INFINITY;
    }

    private double timed(Callable<Double> trial) throws IOException {
        long began = System.nanoTime();
        FutureTask<Double> task = new FutureTask<>(trial);
        Thread thread = new Thread(task, "trial");
        thread.setDaemon(true);
        thread.start();
        try {
            double seconds = task.get(
                    Math.min(remaining(), Math.max(LEAST_PATIENCE_NANOS, PATIENCE * quickest)), TimeUnit.NANOSECONDS);
            quickest = Double.isFinite(seconds) ? Math.min(quickest, System.nanoTime() - began) : quickest;
            return seconds;
        } catch (TimeoutException e) {
            return Double.POSITIVE_INFINITY;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Double.POSITIVE_INFINITY;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof BudgetExceeded) {
                return Double.POSITIVE_INFINITY;
            } else if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw new IOException(Objects.requireNonNull(e.getCause()).getMessage(), e);
        } finally {
            task.cancel(true);
        }
    }

    private long remaining() {
        return limit - (System.nanoTime() - start);
    }

    private Tuning soFar() {
        return new Tuning(untuned, List.copyOf(trials), Math.min(1, 1 - (double) remaining() / limit));
    }
}
