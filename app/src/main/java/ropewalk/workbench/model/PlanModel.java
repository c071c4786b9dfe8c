package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.choice.Choices;
import ropewalk.choice.Fit;
import ropewalk.choice.Pins;
import ropewalk.choice.PlanFile;
import ropewalk.compile.Compiled;
import ropewalk.compile.Settings;
import ropewalk.cost.CostModel;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.planner.Planner;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.workbench.model.Request.Planned;

/** The plan for the program under the user's choices, and the ways to change them. */
public final class PlanModel {
    public static final int MOST_RANKS = 64;
    public static final int LARGEST_PICTURE = 1000;
    public static final int LARGEST_COSTED = 1_000_000;

    static final int FIRST_PICTURE = 10;

    /** Arrows need more room than colours. */
    static final int FIRST_REGION_PICTURE = 6;

    private final Document document;
    private final ProgramModel program;
    private final ObservableValue<CostModel> costs;
    private final ChoiceHistory history;
    private final IntegerProperty ranks = new SimpleIntegerProperty(Settings.DEFAULT.ranks());
    private final SizeSetting pictureSizes = new SizeSetting(FIRST_PICTURE);
    private final SizeSetting costSizes = new SizeSetting((int) Planner.USUAL_SIZE);
    private final Derived<Planned> planned;
    private final ObservableValue<Optional<PlannedNest>> nest;
    private final RegionModel regions;
    private final BooleanBinding busy;

    PlanModel(
            Workers workers,
            Document document,
            ProgramModel program,
            Selection selection,
            ObservableValue<CostModel> costs) {
        this.costs = costs;
        this.document = document;
        this.program = program;
        history = new ChoiceHistory(document);
        planned = new Derived<>(
                workers,
                () -> program.analysed().get().map(analysed -> {
                    Request request = request();
                    return () -> request.plan(analysed);
                }),
                program.analysed().value(),
                document.plan(),
                ranks,
                costSizes,
                costs);
        nest = Bindings.createObjectBinding(
                () -> planned.get()
                        .flatMap(now -> PlannedNest.in(
                                now.compilation(), selection.nest().get())),
                planned.value(),
                selection.nest());
        regions = new RegionModel(workers, document, program, selection, this);
        busy = Bindings.createBooleanBinding(
                this::isBusy,
                program.linked().busy(),
                program.analysed().busy(),
                program.written().busy(),
                planned.busy(),
                regions.judged().busy());
        planned.onValue(this::followEdits);
        document.onOpen(planned::clear);
        document.onOpen(pictureSizes::level);
        document.onOpen(costSizes::level);
    }

    public IntegerProperty ranks() {
        return ranks;
    }

    public IntegerProperty pictureSize() {
        return pictureSizes.usual();
    }

    public SizeSetting pictureSizes() {
        return pictureSizes;
    }

    public IntegerProperty costSize() {
        return costSizes.usual();
    }

    public SizeSetting costSizes() {
        return costSizes;
    }

    /** The names of this program's sizes. */
    public ObservableValue<List<String>> sizeNames() {
        return document.imperative()
                .flatMap(imperative -> imperative
                        ? regions.judged().value().map(Judged::sizeNames)
                        : program.analysed().value().map(SizeChoice::namesIn))
                .orElse(List.of("n"));
    }

    public Derived<Planned> planned() {
        return planned;
    }

    /** What stands in place of nests for an imperative program. */
    public RegionModel regions() {
        return regions;
    }

    /** The selected nest under the latest plan. */
    public ObservableValue<Optional<PlannedNest>> nest() {
        return nest;
    }

    /** Whether an assignment keeps the solver's answers out of sight. */
    public ObservableValue<Boolean> answersHidden() {
        return program.terms().map(Terms::hidesAnswers);
    }

    public ChoiceHistory history() {
        return history;
    }

    /** Picks a leaf of the tree. The pins that would make it another leaf go. */
    public void choose(Matrix c) {
        nest.getValue().ifPresent(shown -> record(shown.choosing(c, choices(), ranks.get())));
    }

    /** Changes the selected nest's pins, or throws {@link IllegalArgumentException} with the reason why they do not fit. */
    public void pin(UnaryOperator<Pins> change) {
        nest.getValue()
                .ifPresent(shown -> record(pinned(shown, pins -> {
                    Pins changed = change.apply(pins);
                    List<String> misfits = new ArrayList<>(
                            Fit.of(shown.nest(), changed, ranks.get()).misfits());
                    misfits.removeAll(Fit.of(shown.nest(), pins, ranks.get()).misfits());
                    if (!misfits.isEmpty()) {
                        throw new IllegalArgumentException(misfits.get(0));
                    }
                    return changed;
                })));
    }

    public void weigh(List<Integer> weights) {
        record(choices().withWeights(weights));
    }

    /** Drops the choices whose nests are gone. */
    public void forgetLost() {
        program.analysed().get().ifPresent(analysed -> record(choices().withoutLost(analysed.nests())));
        regions.forgetLost();
    }

    public boolean isBusy() {
        return program.isBusy()
                || planned.busy().get()
                || regions.judged().busy().get();
    }

    public BooleanBinding busy() {
        return busy;
    }

    /** Whether any version of this program has been analysed. */
    public boolean hasResult() {
        return planned.get().isPresent() || regions.judged().get().isPresent();
    }

    ObservableValue<CostModel> costs() {
        return costs;
    }

    Request request() {
        return new Request(
                new Source(
                        PlanFile.beside(Path.of(document.name())).toString(),
                        document.plan().get()),
                ranks.get(),
                costSizes.get(),
                program.terms().get(),
                costs.getValue());
    }

    /** The work that gives the plan of the text and the choices as they are now, never that of an earlier version. */
    Callable<Compiled> current() {
        Optional<Compiled> ready = planned.get()
                .<Compiled>map(Planned::compilation)
                .or(() -> regions.judged().get().map(Judged::program));
        if (!isBusy() && failure().isEmpty() && ready.isPresent()) {
            return ready::orElseThrow;
        }
        Compiled fresh = program.fresh();
        Request request = request();
        return () -> request.of(fresh);
    }

    Optional<Throwable> failure() {
        return program.failure()
                .or(() -> Optional.ofNullable(planned.failure().get()))
                .or(() -> Optional.ofNullable(regions.judged().failure().get()));
    }

    private Choices pinned(PlannedNest shown, UnaryOperator<Pins> change) {
        List<Nest> all = shown.compilation().nests();
        Choices choices = choices();
        return choices.with(shown.nest(), all, change.apply(choices.pinsOf(shown.nest(), all)));
    }

    /** A plan file that cannot be read, which Problems has reported, gives way to the first new choice. */
    Choices choices() {
        try {
            return request().choices();
        } catch (CompileError e) {
            return Choices.NONE;
        }
    }

    void record(Choices choices) {
        history.record(choices.equals(Choices.NONE) ? "" : PlanFile.write(choices));
    }

    /** Keeps the plan's description of each nest up to date, but leaves alone a file that has only been opened. */
    private void followEdits(Planned now) {
        Choices choices = now.compilation().settings().choices();
        if (document.modified().get() && !choices.saved().isEmpty()) {
            Choices renewed = choices.following(now.compilation().nests());
            if (!renewed.equals(choices)) {
                document.plan().set(PlanFile.write(renewed));
            }
        }
    }
}
