package ropewalk.workbench.model;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import ropewalk.choice.Choices;
import ropewalk.choice.Fit;
import ropewalk.choice.Pins;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.cost.NestCost;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.picture.NestPicture;
import ropewalk.plan.Plan;
import ropewalk.viz.draw.Quantities;

/** One nest of a program whose plan has been made. */
public record PlannedNest(Compilation compilation, Nest nest) {
    static Optional<PlannedNest> in(Compilation compilation, String id) {
        return ProgramModel.named(compilation.nests(), id).map(nest -> new PlannedNest(compilation, nest));
    }

    public Plan plan() {
        return compilation.plan();
    }

    public Matrix matrix() {
        return plan().matrixOf(nest);
    }

    /** All that the user has pinned, whether or not it still fits. */
    public Pins pins() {
        return compilation.settings().choices().pinsOf(nest, compilation.nests());
    }

    /** Such as "C = [1 0], block, 4 ranks". */
    public String summary() {
        return plan().decompositionOf(nest)
                        .map(spread -> "C = " + spread.matrix() + ", "
                                + spread.template().mapping())
                        .orElse("sequential")
                + ", " + Quantities.count(plan().machine().ranks(), "rank");
    }

    public NestPicture picture(SizeChoice sizes) {
        return new NestPicture(plan(), nest, compilation.sizes(sizes.in(compilation), sizes.usual()));
    }

    /** The choices after a leaf is picked. Another leaf than the present one takes the offsets and the arrays' pins away. */
    Choices choosing(Matrix c, Choices before, int ranks) {
        Pins pins = before.pinsOf(nest, compilation.nests());
        Pins kept = c.equals(matrix())
                ? pins
                : Pins.NONE.withMapping(pins.mapping()).withGrid(pins.grid());
        return before.with(
                nest,
                compilation.nests(),
                Fit.of(nest, kept.withMatrix(c), ranks).pins());
    }

    /** This nest as it would be planned after a leaf is picked. Its plan is slow to make. */
    PlannedNest after(Matrix c) {
        Settings settings = compilation.settings();
        return c.equals(pins().matrix()) && c.equals(matrix())
                ? this
                : new PlannedNest(
                        compilation.with(settings.withChoices(choosing(c, settings.choices(), settings.ranks()))),
                        nest);
    }

    /** The D that the plan has for each array whose layout the user has fixed, by name. */
    Map<String, Matrix> pinnedLayouts() {
        Map<String, Matrix> layouts = new LinkedHashMap<>();
        Fit.arraysOf(nest)
                .filter(array -> compilation
                        .resolution()
                        .of(nest)
                        .array(nest.nameOf(array))
                        .fixesLayout())
                .forEach(array ->
                        plan().layoutOf(array).ifPresent(layout -> layouts.put(nest.nameOf(array), layout.matrix())));
        return layouts;
    }

    NestCost cost() {
        return compilation.planner().costOf(plan(), nest);
    }
}
