package ropewalk.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.procedure.Wording;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/** Cuts procedures into regions. Where a step cannot be in one, the steps inside it still may. */
final class RegionFinder {
    /** Each refusal has used up a budget, so after so many in one procedure the loops inside the next are not tried. */
    private static final int MOST_REFUSALS = 2;

    private static final String TOO_COSTLY = "its dependences are too many or too intricate to find within the budget";

    private final Uses uses;
    private final Predicate<Scop> tractable;
    private final List<Scop> scops = new ArrayList<>();
    private final List<Diagnostic> notes = new ArrayList<>();
    private int refusals;

    RegionFinder(Unit unit, Predicate<Scop> tractable) {
        this.tractable = tractable;
        uses = new Uses(unit);
        boolean anyMarked = unit.procedures().stream()
                .flatMap(procedure -> Steps.all(procedure.body()))
                .anyMatch(Step.Marked.class::isInstance);
        for (Procedure procedure : unit.procedures()) {
            Surroundings around = new Surroundings(unit, procedure, uses);
            refusals = 0;
            if (anyMarked) {
                findMarked(around, procedure.body());
            } else {
                findRuns(around, procedure.body());
            }
        }
    }

    Scops.Found found() {
        return new Scops.Found(List.copyOf(scops), List.copyOf(notes));
    }

    private void findMarked(Surroundings around, List<Step> block) {
        for (Step step : block) {
            if (!(step instanceof Step.Marked marked)) {
                Steps.blocks(step).forEach(inner -> findMarked(around, inner));
            } else if (around.obstacle(marked.body()).isPresent() || !add(around, marked.body(), marked.span())) {
                findRuns(around, marked.body());
            }
        }
    }

    private void findRuns(Surroundings around, List<Step> block) {
        List<List<Step>> run = new ArrayList<>();
        for (List<Step> statement : SourceText.statements(block)) {
            if (hasLoop(statement) && around.obstacle(statement).isEmpty()) {
                if (setsBoundsOf(joined(run), statement)) {
                    close(around, run);
                }
                run.add(statement);
            } else if (!run.isEmpty()
                    && isFiller(statement)
                    && around.obstacle(statement).isEmpty()) {
                run.add(statement);
            } else {
                close(around, run);
                leaveOut(around, statement);
            }
        }
        close(around, run);
    }

    private static boolean hasLoop(List<Step> statement) {
        return statement.stream().anyMatch(Step.Count.class::isInstance);
    }

    private static List<Step> joined(List<List<Step>> run) {
        return run.stream().flatMap(List::stream).toList();
    }

    /** Whether it may stand between two loops of a region. An integer that it sets is better a parameter of the second. */
    private static boolean isFiller(List<Step> statement) {
        return Steps.all(statement)
                .allMatch(step -> step instanceof Step.If
                        || (step instanceof Step.Assign assign
                                && !(assign.target() instanceof Variable scalar && Exprs.isIntegral(scalar.type()))));
    }

    private boolean setsBoundsOf(List<Step> run, List<Step> statement) {
        Set<Variable> written = uses.writes(run);
        written.removeAll(uses.writes(statement));
        return Steps.all(statement)
                .filter(Step.Count.class::isInstance)
                .flatMap(inner -> Steps.expressions(inner).stream())
                .anyMatch(bound -> Trees.reads(bound, written));
    }

    private void close(Surroundings around, List<List<Step>> run) {
        while (!run.isEmpty() && !hasLoop(run.get(run.size() - 1))) {
            run.remove(run.size() - 1);
        }
        if (run.isEmpty()) {
            return;
        }
        List<List<Step>> statements = List.copyOf(run);
        List<Step> steps = joined(run);
        run.clear();
        Optional<Scop> whole = extract(around, steps, SourceText.wholeSpan(steps))
                .filter(scop -> steps.stream().allMatch(step -> isRegular(step, scop)));
        boolean sound = whole.isPresent() && whole.get().instructions().stream().noneMatch(RegionFinder::buriesLoops);
        if (sound && tractable.test(whole.get())) {
            scops.add(whole.get());
        } else if (statements.size() > 1) {
            statements.forEach(statement -> findRuns(around, statement));
        } else if (sound && ++refusals > MOST_REFUSALS) {
            steps.forEach(step -> note(step, loop -> TOO_COSTLY + ", and the loops inside it are not tried"));
        } else if (sound) {
            leaveOut(around, steps, loop -> TOO_COSTLY);
        } else if (whole.isPresent()) {
            leaveOut(around, steps, loop -> "the loops inside it can only be analysed apart from it");
        } else {
            leaveOut(around, steps);
        }
    }

    /**
     * Whether an instruction holds loops, and may write the same elements in all its instances. Then the loops around it
     * stay sequential, and those inside it are the better hope.
     */
    private static boolean buriesLoops(Instruction instruction) {
        Set<Variable> counters = instruction.loops().stream()
                .map(loop -> loop.source().counter())
                .collect(Collectors.toSet());
        Set<Variable> declared = Steps.declared(instruction.loops().stream()
                .limit(1)
                .<Step>map(ScopLoop::source)
                .toList());
        return Steps.all(instruction.body()).anyMatch(Step.Count.class::isInstance)
                && instruction.accesses().stream()
                        .anyMatch(access -> access.writes()
                                && !access.certain()
                                && access.cell() instanceof Expr.Apply
                                && !declared.contains(access.array())
                                && !Trees.reads(access.cell(), counters));
    }

    private static boolean isRegular(Step step, Scop scop) {
        return !(step instanceof Step.Count)
                || scop.loops().stream().anyMatch(loop -> loop.source().equals(step));
    }

    private void leaveOut(Surroundings around, List<Step> statement) {
        leaveOut(around, statement, loop -> around.obstacle(statement).orElseGet(() -> around.cause(loop)));
    }

    private void leaveOut(Surroundings around, List<Step> statement, Function<Step, String> cause) {
        for (Step step : statement) {
            note(step, cause);
            // Steps that begin in the same macro call as this one have no text of their own.
            Steps.blocks(step).stream()
                    .filter(inner -> !SourceText.beginWith(inner, step))
                    .forEach(inner -> findRuns(around, inner));
        }
    }

    private void note(Step step, Function<Step, String> cause) {
        if (step instanceof Step.Count || step instanceof Step.While) {
            notes.add(Diagnostic.note(step.span(), Wording.loop(step) + " is in no region: " + cause.apply(step)));
        }
    }

    private boolean add(Surroundings around, List<Step> steps, Span span) {
        Optional<Scop> scop = extract(around, steps, span).filter(tractable);
        scop.ifPresent(scops::add);
        return scop.isPresent();
    }

    private Optional<Scop> extract(Surroundings around, List<Step> steps, Span span) {
        String name = around.procedure().name();
        long earlier = scops.stream()
                .filter(scop -> scop.procedure().name().equals(name))
                .count();
        return Extraction.of(around, name + "." + (earlier + 1), steps, span);
    }
}
