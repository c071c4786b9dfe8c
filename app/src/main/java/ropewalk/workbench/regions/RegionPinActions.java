package ropewalk.workbench.regions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.choice.RegionPins;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Instruction;
import ropewalk.scop.ScopLoop;
import ropewalk.viz.draw.Quantities;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.model.Judged;
import ropewalk.workbench.model.RegionModel;
import ropewalk.workbench.model.Session;

/** Turns typed text into pins of the selected region. Null unpins, and what does not fit is refused with its reason. */
public final class RegionPinActions {
    private final Session session;
    private final StringProperty refusal = new SimpleStringProperty("");
    private final List<Runnable> cancellations = new ArrayList<>();

    public RegionPinActions(Session session) {
        this.session = session;
        session.regions().region().subscribe(() -> refusal.set(""));
        session.document().onOpen(() -> {
            cancellations.forEach(Runnable::run);
            cancellations.clear();
        });
    }

    /** Why the last change was not made, or empty. */
    public ReadOnlyStringProperty refusal() {
        return refusal;
    }

    /** The automatic choice is also of the tiles. */
    public void setStrategy(Strategy strategy) {
        pin(pins -> strategy == Strategy.AUTO
                ? pins.withStrategy(null).withTile(List.of()).withTileOrder(List.of())
                : pins.withStrategy(strategy));
    }

    public void setTile(@Nullable String text) {
        pin(pins -> pins.withTile(text == null ? List.of() : RegionPins.parseTile(String.join(",", words(text)))));
    }

    public void setTileOrder(@Nullable String text) {
        pin(pins -> pins.withTileOrder(text == null ? List.of() : words(text)));
    }

    public void setMatrix(@Nullable String text) {
        spread(pins -> pins.withMatrix(text == null ? null : Matrix.parse(text)));
    }

    public void setMapping(@Nullable String text) {
        spread(pins -> pins.withMapping(text == null ? null : Mapping.parse(text)));
    }

    public void setGrid(@Nullable String text) {
        spread(pins -> pins.withGrid(text == null ? null : Grid.parse(text)));
    }

    /** The change is tried in the background, and made only if the region can be planned under it. */
    public void pin(UnaryOperator<RegionPins> change) {
        RegionModel regions = session.regions();
        regions.judged()
                .get()
                .map(Judged::program)
                .ifPresent(program -> regions.region()
                        .getValue()
                        .ifPresent(region -> cancellations.add(session.workers()
                                .submit(
                                        () -> tried(program, region, change.apply(region.pins())),
                                        pins -> {
                                            refusal.set("");
                                            // Another change may have been made meanwhile, as when a click also ends
                                            // the typing in a field.
                                            regions.pin(region.scop().id(), change);
                                        },
                                        failure -> refusal.set("Not pinned: " + Failures.describe(failure) + ".")))));
    }

    private void spread(UnaryOperator<Pins> change) {
        pin(pins -> pins.withSpread(change.apply(pins.spread())));
    }

    private static RegionPins tried(ImperativeCompilation program, RegionPlan region, RegionPins pins) {
        List<String> loops =
                region.scop().loops().stream().map(ScopLoop::name).distinct().toList();
        Optional<String> problem = pins.wishes(false)
                .problem()
                .or(() -> pins.tileOrder().stream()
                        .filter(name -> !loops.contains(name))
                        .findFirst()
                        .map(name -> "there is no loop over " + name + ", only over " + String.join(", ", loops)));
        if (problem.isPresent()) {
            throw new IllegalArgumentException(problem.get());
        }
        Matrix c = pins.spread().matrix();
        int depth = region.scop().instructions().stream()
                .mapToInt(Instruction::depth)
                .max()
                .orElse(0);
        if (c != null && (c.columns() != depth || !c.isIntegral())) {
            throw new IllegalArgumentException(
                    "C is a matrix of integers with " + Quantities.count(depth, "column") + ", one for each loop");
        } else if (c != null) {
            Choices choices = program.settings().choices();
            program.with(program.settings()
                            .withChoices(
                                    choices.withRegions(choices.regions().with(region.scop(), program.scops(), pins))))
                    .regions()
                    .get(program.regions().indexOf(region))
                    .distributor();
        }
        return pins;
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("[\\s,×]+"));
    }
}
