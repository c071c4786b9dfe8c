package ropewalk.workbench.regions;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.launch.KernelStopwatch;
import ropewalk.schedule.Strategy;
import ropewalk.tune.Tuner;
import ropewalk.tune.Tuning;
import ropewalk.tune.TuningSizes;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.loops.HeatMap;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.model.Session;

/** A search for the selected region's tile sizes, by timing its OpenMP version on this computer. */
public final class TuneModel {
    public static final int LONGEST_SECONDS = 3600;
    private static final Tuning NOTHING = new Tuning(OptionalDouble.empty(), List.of(), 0);
    private static final String INVITATION =
            "Tuning builds the region with one tile size after another, and times each under OpenMP on generated input. It needs a C compiler.";

    private final Session session;
    private final IntegerProperty seconds = new SimpleIntegerProperty(30);
    private final ObjectProperty<Optional<Long>> size = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Tuning> tuning = new SimpleObjectProperty<>(NOTHING);
    private final BooleanProperty running = new SimpleBooleanProperty();
    private final StringProperty status = new SimpleStringProperty(INVITATION);
    private Runnable cancel = () -> {};
    private int searches;

    public TuneModel(Session session) {
        this.session = session;
        // Times say nothing of another region, or of this one once it is edited.
        session.regions().region().map(region -> region.map(RegionPlan::scop)).subscribe(() -> {
            stop();
            tuning.set(NOTHING);
            status.set(INVITATION);
        });
    }

    /** The time limit. */
    public IntegerProperty seconds() {
        return seconds;
    }

    /** The value of every size while it is timed. Empty leaves it to Ropewalk. */
    public ReadOnlyObjectProperty<Optional<Long>> size() {
        return size;
    }

    public void setSize(@Nullable String text) {
        if (text == null || text.matches("[1-9][0-9]{0,8}")) {
            size.set(Optional.ofNullable(text).map(Long::valueOf));
        } else {
            status.set("A size is a whole number above 0, not '" + text + "'.");
        }
    }

    public ReadOnlyObjectProperty<Tuning> tuning() {
        return tuning;
    }

    public ReadOnlyBooleanProperty running() {
        return running;
    }

    public ReadOnlyStringProperty status() {
        return status;
    }

    public void start() {
        stop();
        session.regions()
                .judged()
                .get()
                .ifPresent(judged ->
                        session.regions().region().getValue().ifPresent(region -> start(judged.program(), region)));
    }

    /** The trials so far are kept. */
    public void stop() {
        if (running.get()) {
            cancel.run();
            end("Stopped. " + outcome());
        }
    }

    /** Puts the best sizes in the plan. */
    public void save() {
        tuning.get().best().ifPresent(best -> save(best.tile()));
    }

    public void save(List<Integer> tile) {
        session.regions().pin(pins -> pins.withStrategy(Strategy.TILES).withTile(tile));
        status.set("Tiles of " + tile.stream().map(Object::toString).collect(Collectors.joining(" × "))
                + " are in the plan.");
    }

    /** The heat map. */
    public static Figure figure(Tuning tuning) {
        return tuning.trials().isEmpty()
                ? Figure.EMPTY
                : HeatMap.of(tuning.trials().stream()
                        .collect(Collectors.toMap(
                                Tuning.Trial::tile, Tuning.Trial::seconds, Math::min, LinkedHashMap::new)));
    }

    private void start(ImperativeCompilation given, RegionPlan region) {
        int search = ++searches;
        Duration limit = Duration.ofSeconds(seconds.get());
        Optional<Long> wanted = size.get();
        tuning.set(NOTHING);
        status.set("Making the input, and timing the present schedule…");
        running.set(true);
        cancel = session.workers()
                .submit(
                        () -> search(
                                given,
                                region,
                                wanted,
                                limit,
                                (news, sizes) -> session.workers().atHome(() -> {
                                    if (search == searches && running.get()) {
                                        tuning.set(news);
                                        status.set(Quantities.count(
                                                        news.trials().size(), "trial") + " so far, at " + sizes + ".");
                                    }
                                })),
                        found -> {
                            tuning.set(found);
                            end(outcome());
                        },
                        failure -> end("It cannot be tuned: " + Failures.describe(failure) + "."));
    }

    private Tuning search(
            ImperativeCompilation given,
            RegionPlan region,
            Optional<Long> wanted,
            Duration limit,
            BiConsumer<Tuning, String> listener)
            throws IOException {
        if (given.language().isFortran()) {
            throw new IllegalArgumentException("OpenMP leaves Fortran's loops untiled");
        }
        ImperativeCompilation whole = given.with(given.settings()
                .withPlain(false)
                .withRanks(Runtime.getRuntime().availableProcessors())
                .withEntry(
                        given.kernelRegions().contains(region)
                                ? given.settings().entry()
                                : region.scop().procedure().name()));
        ImperativeCompilation program = wanted.map(value -> whole.with(whole.settings()
                        .withParameters(
                                whole.sizeNames().stream().collect(Collectors.toMap(name -> name, name -> value)))))
                .orElse(whole);
        Map<String, Long> sizes = TuningSizes.of(program);
        String words = sizes.entrySet().stream()
                .map(one -> one.getKey() + " = " + one.getValue())
                .collect(Collectors.joining(", "));
        try (KernelStopwatch stopwatch = session.places().launcher().stopwatch(program, sizes, line -> {})) {
            return Tuner.tune(
                    program,
                    region.scop(),
                    stopwatch::secondsOf,
                    limit,
                    news -> listener.accept(news, words.isEmpty() ? "its own sizes" : words));
        }
    }

    private String outcome() {
        Tuning found = tuning.get();
        return found.best()
                .map(best -> "The best tiles, " + best.sizes() + ", take " + Quantities.seconds(best.seconds())
                        + (found.untuned().isPresent()
                                ? ", against "
                                        + Quantities.seconds(found.untuned().getAsDouble())
                                        + " for the present schedule."
                                : ".")
                        + (found.improvement().isPresent() ? "" : " That is not clearly faster."))
                .orElse("No tiled run has ended: allow more time, or give a smaller size.");
    }

    private void end(String words) {
        status.set(words);
        running.set(false);
    }
}
