package ropewalk.workbench.model;

import java.util.Optional;
import ropewalk.choice.Pins;
import ropewalk.compile.Compilation;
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

    NestPicture picture(int size) {
        return new NestPicture(plan(), nest, compilation.sizes(Request.everySize(compilation, size), size));
    }

    NestCost cost() {
        return compilation.planner().costOf(plan(), nest);
    }
}
