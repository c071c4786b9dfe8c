package ropewalk.workbench.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ropewalk.choice.Choices;
import ropewalk.choice.PlanFile;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.Settings;
import ropewalk.cost.CostModel;
import ropewalk.planner.Planner;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;

/**
 * All that the user has asked of the planner, fixed at one moment so that a background thread can work on it.
 *
 * @param planText the text of the plan file, or empty
 * @param costSizes the sizes at which plans are ranked
 */
public record Request(Source planText, int ranks, SizeChoice costSizes, Terms terms, CostModel costs) {
    /** A program planned as asked. The problems are the planner's notes, and what is wrong with the plan file. */
    public record Planned(Request request, Compilation compilation, List<Diagnostic> problems) {}

    /** Slow. A plan file that cannot be read is reported and not used. */
    Planned plan(Compilation program) {
        List<Diagnostic> problems = new ArrayList<>();
        Compilation compilation = terms.imposedOn(program.with(settingsFor(program, problems)));
        problems.addAll(compilation.notes());
        return new Planned(this, compilation, problems);
    }

    /** Slow. The program as asked, in any language. */
    Compiled of(Compiled program) {
        return program.match(
                sisal -> plan(sisal).compilation(),
                imperative -> imperative.with(settingsFor(imperative, new ArrayList<>())));
    }

    /** The program's settings with what is asked. What is wrong with the plan file is added to the problems. */
    Settings settingsFor(Compiled program, List<Diagnostic> problems) {
        Choices choices = Choices.NONE;
        try {
            choices = choices();
        } catch (CompileError e) {
            e.diagnostics()
                    .forEach(error -> problems.add(new Diagnostic(
                            Diagnostic.Severity.WARNING, error.span(), error.message() + "; the plan is not used")));
        }
        Map<String, Long> sizes = costSizes.in(program);
        if (sizes.values().stream().allMatch(size -> size == Planner.USUAL_SIZE)) {
            sizes = Map.of();
        }
        return program.settings()
                .withRanks(ranks)
                .withChoices(choices)
                .withParameters(sizes)
                .withCostModel(costs);
    }

    Choices choices() {
        return planText.text().isEmpty() ? Choices.NONE : PlanFile.read(planText);
    }
}
