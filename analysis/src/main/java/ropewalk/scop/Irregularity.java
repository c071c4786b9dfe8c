package ropewalk.scop;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.procedure.Wording;
import ropewalk.sets.BudgetExceeded;

/** Says what keeps loops from being a region, where no statement in them is an obstacle. */
final class Irregularity {
    private Irregularity() {}

    /** The limit on a region's size that the steps pass, as a clause. */
    static Optional<String> excess(List<Step> steps) {
        if (depthOf(steps) > Scops.DEEPEST) {
            return Optional.of("its nest is more than " + Scops.DEEPEST + " loops deep");
        }
        return Steps.all(steps).filter(step -> Steps.blocks(step).isEmpty()).count() > Scops.MOST_STATEMENTS
                ? Optional.of("it holds more than " + Scops.MOST_STATEMENTS + " statements")
                : Optional.empty();
    }

    private static int depthOf(List<Step> steps) {
        int deepest = 0;
        for (Step step : steps) {
            for (List<Step> block : Steps.blocks(step)) {
                deepest = Math.max(deepest, depthOf(block) + (step instanceof Step.Count ? 1 : 0));
            }
        }
        return deepest;
    }

    /** Why a loop with no obstacle is not a region by itself, as a clause. */
    static String of(Surroundings around, Step.Count loop) {
        Uses uses = around.uses();
        Symbols symbols = new Symbols(around, Set.of(), uses.writes(List.of(loop)));
        return of(loop, new Formulas(symbols, Map.of()), around.unit())
                .or(() -> excess(List.of(loop)))
                .orElse(
                        uses.writes(loop.body()).isEmpty()
                                ? "it computes nothing"
                                : "it never runs, its counter is used as a plain variable, or its conditions are too intricate");
    }

    /** Why a loop's bounds or step cannot be a domain, as a clause. */
    static Optional<String> of(Step.Count loop, Formulas formulas, Unit unit) {
        if (Counts.stride(loop).isEmpty()) {
            return Optional.of(
                    "its step, " + Wording.of(loop.step(), unit) + ", is not a constant that leads to its end");
        }
        try {
            return Stream.of(loop.first(), loop.last())
                    .filter(bound -> formulas.where(bound, value -> Condition.TRUE) == null)
                    .findFirst()
                    .map(bound -> "its bound " + Wording.of(bound, unit) + " is not affine");
        } catch (BudgetExceeded tooLarge) {
            return Optional.of("its bounds are too large");
        }
    }
}
