package ropewalk.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Cuts procedures into regions. Where a step cannot be in one, the steps inside it still may. */
final class RegionFinder {
    private final Uses uses;
    private final List<Scop> scops = new ArrayList<>();
    private final List<Diagnostic> notes = new ArrayList<>();

    RegionFinder(Unit unit) {
        uses = new Uses(unit);
        boolean anyMarked = unit.procedures().stream()
                .flatMap(procedure -> Steps.all(procedure.body()))
                .anyMatch(Step.Marked.class::isInstance);
        for (Procedure procedure : unit.procedures()) {
            Surroundings around = new Surroundings(unit, procedure, uses);
            if (anyMarked) {
                findMarked(around, procedure.body());
            } else {
                findRuns(around, procedure.body());
            }
        }
    }

    List<Scop> scops() {
        return List.copyOf(scops);
    }

    List<Diagnostic> notes() {
        return List.copyOf(notes);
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
        List<Step> run = new ArrayList<>();
        for (Step step : block) {
            if (step instanceof Step.Count loop
                    && around.obstacle(List.of(loop)).isEmpty()) {
                if (setsBoundsOf(run, loop)) {
                    close(around, run);
                }
                run.add(loop);
            } else if (!run.isEmpty()
                    && !Exprs.isIntegral(targetType(step))
                    && isStraight(step)
                    && around.obstacle(List.of(step)).isEmpty()) {
                run.add(step);
            } else {
                close(around, run);
                leaveOut(around, step);
            }
        }
        close(around, run);
    }

    /** An integer that is set between two regions is a parameter of the second, which is better than memory of one. */
    private static Type targetType(Step step) {
        return step instanceof Step.Assign assign && assign.target() instanceof Variable scalar
                ? scalar.type()
                : Type.Scalar.NULL;
    }

    private static boolean isStraight(Step step) {
        return Steps.all(List.of(step)).allMatch(inner -> inner instanceof Step.Assign || inner instanceof Step.If);
    }

    private boolean setsBoundsOf(List<Step> run, Step.Count loop) {
        Set<Variable> written = uses.writes(run);
        written.removeAll(uses.writes(List.of(loop)));
        return Steps.all(List.of(loop))
                .filter(Step.Count.class::isInstance)
                .flatMap(inner -> Steps.expressions(inner).stream())
                .anyMatch(bound -> Trees.reads(bound, written));
    }

    private void close(Surroundings around, List<Step> run) {
        while (!run.isEmpty() && !(run.get(run.size() - 1) instanceof Step.Count)) {
            run.remove(run.size() - 1);
        }
        if (run.isEmpty()) {
            return;
        }
        List<Step> steps = List.copyOf(run);
        run.clear();
        Span span = spanOf(steps);
        Optional<Scop> whole = extract(around, steps, span);
        boolean regular = whole.isPresent() && steps.stream().allMatch(step -> isRegular(step, whole.get()));
        if (regular && whole.orElseThrow().instructions().stream().noneMatch(RegionFinder::buriesLoops)) {
            scops.add(whole.orElseThrow());
        } else if (regular && steps.size() == 1) {
            notes.add(Diagnostic.note(
                    span,
                    Wording.loop(steps.get(0))
                            + " is in no region: the loops inside it can only be analysed apart from it"));
            Steps.blocks(steps.get(0)).forEach(inner -> findRuns(around, inner));
        } else if (steps.size() == 1) {
            leaveOut(around, steps.get(0));
        } else {
            steps.forEach(step -> findRuns(around, List.of(step)));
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
        Set<Variable> declared = Uses.declared(instruction.loops().stream()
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

    private void leaveOut(Surroundings around, Step step) {
        if (step instanceof Step.Count || step instanceof Step.While) {
            notes.add(Diagnostic.note(step.span(), Wording.loop(step) + " is in no region: " + around.cause(step)));
        }
        Steps.blocks(step).forEach(inner -> findRuns(around, inner));
    }

    private boolean add(Surroundings around, List<Step> steps, Span span) {
        Optional<Scop> scop = extract(around, steps, span);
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

    static Span spanOf(List<Step> steps) {
        List<Span> spans = steps.stream()
                .map(Step::span)
                .filter(span -> !span.equals(Span.NONE))
                .toList();
        if (spans.isEmpty()) {
            return Span.NONE;
        }
        int end = spans.stream().mapToInt(Span::end).max().orElseThrow();
        return new Span(spans.get(0).source(), spans.get(0).start(), end);
    }
}
