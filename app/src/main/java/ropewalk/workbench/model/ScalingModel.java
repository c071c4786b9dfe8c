package ropewalk.workbench.model;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import ropewalk.compile.Compiled;
import ropewalk.scale.Input;
import ropewalk.scale.Runner;
import ropewalk.scale.Scaling;
import ropewalk.scale.ScalingRun;
import ropewalk.verify.InputGenerator;
import ropewalk.viz.draw.Quantities;

/** Runs the program on several numbers of ranks, in the language and the place that the run controls say. */
public final class ScalingModel {
    /**
     * The points measured so far.
     *
     * @param caption what was run, and what to bear in mind
     */
    public record Curve(Scaling scaling, int mostRanks, String caption) {}

    private final Workers workers;
    private final Document document;
    private final PlanModel plan;
    private final Places places;
    private final ReadOnlyBooleanProperty otherRun;
    private final StringProperty counts = new SimpleStringProperty("1 2 4");
    private final IntegerProperty repeats = new SimpleIntegerProperty(3);
    private final BooleanProperty generated = new SimpleBooleanProperty(true);
    private final SizeSetting sizes = new SizeSetting(300);
    private final BooleanProperty running = new SimpleBooleanProperty();
    private final BooleanProperty outdated = new SimpleBooleanProperty();
    private final DoubleProperty progress = new SimpleDoubleProperty();
    private final StringProperty status = new SimpleStringProperty("");
    private final StringProperty problem = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Curve>> curve = new SimpleObjectProperty<>(Optional.empty());
    private Runnable halt = () -> {};
    private boolean stopped;
    private boolean readsInput;

    ScalingModel(Workers workers, Document document, PlanModel plan, Places places, ReadOnlyBooleanProperty otherRun) {
        this.workers = workers;
        this.document = document;
        this.plan = plan;
        this.places = places;
        this.otherRun = otherRun;
        document.onOpen(sizes::level);
        Stream.of(document.text(), document.plan()).forEach(input -> input.subscribe(() -> outdated.set(true)));
        document.input().subscribe(() -> outdated.set(outdated.get() || readsInput));
    }

    /** The numbers of ranks, as typed. */
    public StringProperty counts() {
        return counts;
    }

    public IntegerProperty repeats() {
        return repeats;
    }

    /** Whether the input is generated at {@link #sizes}, as the one that can be shown is mostly too small to time. */
    public BooleanProperty generated() {
        return generated;
    }

    public SizeSetting sizes() {
        return sizes;
    }

    public ReadOnlyBooleanProperty running() {
        return running;
    }

    /** Whether the program, its plan or the input that was measured has changed since the start. */
    public ReadOnlyBooleanProperty outdated() {
        return outdated;
    }

    /** The share of the runs that are over. */
    public ReadOnlyDoubleProperty progress() {
        return progress;
    }

    public ReadOnlyStringProperty status() {
        return status;
    }

    /** Why the last scaling run did not start or did not finish. */
    public ReadOnlyStringProperty problem() {
        return problem;
    }

    public ReadOnlyObjectProperty<Optional<Curve>> curve() {
        return curve;
    }

    public void start() {
        if (running.get() || otherRun.get()) {
            return;
        }
        List<Integer> ranks = parse(counts.get());
        if (ranks.isEmpty()) {
            problem.set("List numbers of ranks from 1 to " + PlanModel.MOST_RANKS + ", such as 1 2 4.");
            return;
        }
        Callable<Compiled> current = plan.current();
        Callable<String> typed = RunInput.of(document);
        boolean generating = generated.get();
        SizeChoice size = sizes.get();
        int times = repeats.get();
        Route route = places.route();
        String name = document.name();
        stopped = false;
        readsInput = !generating;
        outdated.set(false);
        problem.set("");
        curve.set(Optional.empty());
        progress.set(0);
        status.set("Preparing…");
        running.set(true);
        Runnable cancel = workers.submit(
                () -> {
                    Compiled program = current.call();
                    String input = generating ? InputGenerator.generate(program, size.in(program), 1) : typed.call();
                    return new ScalingRun.Request(program, Input.of(input), ranks, times);
                },
                request -> measure(
                        request,
                        route,
                        name + (generating ? " at " + size.describe(SizeChoice.namesIn(request.compilation())) : "")),
                failure -> end("error: " + Failures.describe(failure)));
        halt = () -> {
            cancel.run();
            end("");
        };
    }

    /** The points so far are kept. */
    public void stop() {
        if (running.get() && !stopped) {
            stopped = true;
            status.set("Stopping…");
            halt.run();
        }
    }

    private void measure(ScalingRun.Request request, Route route, String subject) {
        int most = Collections.max(request.ranks());
        int cores = Runtime.getRuntime().availableProcessors();
        String caption = subject + ", on " + (route.isRemote() ? route.place().title() : "this computer") + " in "
                + route.target().title()
                + (request.repeats() == 1 ? "." : "; the best of " + request.repeats() + " runs.")
                + (route.isRemote() || most <= cores
                        ? ""
                        : " This computer has only " + Quantities.count(cores, "core")
                                + ", so further ranks take turns.");
        Consumer<Scaling> show = scaling -> curve.set(
                scaling.points().isEmpty() ? Optional.empty() : Optional.of(new Curve(scaling, most, caption)));
        ScalingRun run = ScalingRun.start(
                request,
                Runner.of((compilation, options) -> route.prepare(compilation, options, news -> {})),
                step -> workers.atHome(() -> {
                    show.accept(step.soFar());
                    progress.set((double) step.done() / step.total());
                    if (!stopped) {
                        status.set("Run " + (step.done() + 1) + " of " + step.total() + ", on "
                                + Quantities.count(step.ranks(), "rank") + "…");
                    }
                }));
        halt = run::stop;
        workers.submit(
                () -> run.result().get(),
                scaling -> {
                    show.accept(scaling);
                    end(scaling.failure());
                },
                failure -> end(Failures.describe(failure)));
    }

    private void end(String failure) {
        problem.set(stopped ? "" : failure);
        status.set(stopped ? "Stopped." : "");
        running.set(false);
    }

    /** Empty if any word is no number in range. */
    private static List<Integer> parse(String text) {
        List<Integer> numbers = Pattern.compile("[\\s,]+")
                .splitAsStream(text.strip())
                .map(word -> word.matches("[0-9]{1,4}") ? Integer.parseInt(word) : 0)
                .toList();
        return numbers.stream().allMatch(count -> count >= 1 && count <= PlanModel.MOST_RANKS) ? numbers : List.of();
    }
}
