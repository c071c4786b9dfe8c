package ropewalk.fortran;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/** The labels of one procedure: it checks the jumps to them, and drops those to which nothing jumps. */
final class Jumps {
    private final Map<String, List<Step>> loopsAroundLabel = new HashMap<>();
    private final Set<String> wanted = new HashSet<>();

    private Jumps() {}

    static Step.Goto to(Phrase label, Span span) {
        return new Step.Goto(label.label(), span);
    }

    static List<Step> settle(List<Step> body) {
        Jumps jumps = new Jumps();
        walk(body, List.of(), jumps::define);
        walk(body, List.of(), jumps::check);
        return jumps.prune(body);
    }

    private interface Visitor {
        void visit(Step step, List<Step> loops);
    }

    private static void walk(List<Step> block, List<Step> loops, Visitor visitor) {
        for (Step step : block) {
            visitor.visit(step, loops);
            List<Step> inner = step instanceof Step.Count ? new ArrayList<>(loops) : loops;
            if (step instanceof Step.Count) {
                inner.add(step);
            }
            Steps.blocks(step).forEach(nested -> walk(nested, inner, visitor));
        }
    }

    private void define(Step step, List<Step> loops) {
        if (step instanceof Step.Label label && loopsAroundLabel.put(label.name(), loops) != null) {
            throw new CompileError(step.span(), "the label " + label.name() + " is already in use");
        }
    }

    private void check(Step step, List<Step> loops) {
        if (step instanceof Step.Goto jump) {
            List<Step> around = loopsAroundLabel.get(jump.label());
            if (around == null) {
                throw new CompileError(step.span(), "no executable statement has the label " + jump.label());
            } else if (around.size() > loops.size()
                    || !loops.subList(0, around.size()).equals(around)) {
                throw new CompileError(step.span(), "this jumps into the DO loop around the label " + jump.label());
            }
            wanted.add(jump.label());
        }
    }

    private List<Step> prune(List<Step> block) {
        return block.stream()
                .filter(step -> !(step instanceof Step.Label label) || wanted.contains(label.name()))
                .map(step -> Steps.withBlocks(step, this::prune))
                .toList();
    }
}
