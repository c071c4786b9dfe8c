package ropewalk.workbench.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.regions.Verdict;
import ropewalk.scop.Instruction;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.source.Span;

/**
 * An imperative program under the user's choices, with a verdict on each loop. Its spans lie in the transformed text.
 *
 * @param written the same without the transformations, which is what the editor holds
 * @param problems at their places in the editor
 */
public record Judged(
        ImperativeCompilation program,
        ImperativeCompilation written,
        List<String> sizeNames,
        List<Diagnostic> problems,
        SameLines toWritten,
        SameLines toTransformed) {
    /** Slow. Afterwards the regions and the verdicts of both programs are at hand. */
    static Judged of(ImperativeCompilation earlier, ImperativeCompilation written, Request request) {
        List<Diagnostic> problems = new ArrayList<>();
        ImperativeCompilation program = earlier.with(request.settingsFor(earlier, problems));
        program.verdicts();
        written.verdicts();
        Source before = written.sources().get(0);
        Source after = program.units().get(0).source();
        SameLines back = new SameLines(after, before);
        program.notes().forEach(note -> problems.add(asWritten(note, back)));
        return new Judged(program, written, SizeChoice.namesIn(program), problems, back, new SameLines(before, after));
    }

    static Diagnostic asWritten(Diagnostic problem, SameLines back) {
        return back.of(problem.span())
                .map(span -> new Diagnostic(problem.severity(), span, problem.message()))
                .orElseGet(() -> new Diagnostic(
                        problem.severity(),
                        Span.NONE,
                        "Line " + problem.span().line() + " of the transformed text: " + problem.message()));
    }

    /** The first file, after the transformations. */
    public Unit unit() {
        return program.units().get(0);
    }

    /** How many transformations were done. */
    public int steps() {
        return program.rewriting().done();
    }

    /** The region with an id, or else the one with the deepest statement. */
    Optional<RegionPlan> region(String id) {
        return program.regions().stream()
                .max(Comparator.comparing(
                                (RegionPlan region) -> region.scop().id().equals(id))
                        .thenComparing(region -> region.scop().instructions().stream()
                                .mapToInt(Instruction::depth)
                                .max()
                                .orElse(0)));
    }

    /** The verdict on the loop whose first line holds a place, in either text. */
    Optional<Verdict> verdictAt(Span place) {
        return Stream.concat(program.verdicts().stream(), written.verdicts().stream())
                .filter(verdict -> heading(verdict.loop()).contains(place))
                .reduce((outer, inner) ->
                        outer.loop().span().equals(inner.loop().span()) ? outer : inner);
    }

    /** A loop's first line, or all of any other statement. */
    public static Span heading(Step step) {
        Span span = step.span();
        return Steps.blocks(step).isEmpty()
                ? span
                : new Span(
                        span.source(),
                        span.start(),
                        Math.min(span.end(), span.source().line(span.line()).end()));
    }
}
