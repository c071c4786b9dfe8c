package ropewalk.export;

import java.util.Optional;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.choice.RegionChoices;
import ropewalk.choice.RegionPins;
import ropewalk.codegen.sisal.SisalProgram;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Nest;
import ropewalk.plan.Plan;

/** The choices that lead the planner back to a compilation's plan, whatever the sizes, ranks and costs. */
final class PinnedPlan {
    private PinnedPlan() {}

    static Choices of(Compiled program, Optional<SisalProgram> sisal) {
        return program.match(
                compilation -> of(compilation, sisal.map(SisalProgram::plan).orElseGet(compilation::plan)),
                PinnedPlan::of);
    }

    private static Choices of(ImperativeCompilation imperative) {
        Choices given = imperative.settings().choices();
        RegionChoices regions = given.regions().withOption(RegionPins.NONE);
        for (RegionPlan region : imperative.regions()) {
            regions = regions.with(region.scop(), imperative.scops(), region.pins());
        }
        return Choices.NONE.withWeights(given.weights()).withRegions(regions);
    }

    private static Choices of(Compilation compilation, Plan plan) {
        Choices choices =
                Choices.NONE.withWeights(compilation.settings().choices().weights());
        for (Nest nest : compilation.nests()) {
            Pins pins = compilation.resolution().of(nest).withMatrix(plan.matrixOf(nest));
            Optional<Mapping> mapping = plan.decompositionOf(nest)
                    .map(decomposition -> decomposition.template().mapping());
            // Balanced blocks have no name in a plan file: they follow from C and the loop bounds.
            if (mapping.isPresent() && !(mapping.get() instanceof Mapping.Block block && block.growth() != 0)) {
                pins = pins.withMapping(mapping.get());
            }
            choices = choices.with(nest, compilation.nests(), pins);
        }
        return choices;
    }
}
