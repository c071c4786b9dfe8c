package ropewalk.scop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;

/** Turns forward jumps into conditionals where that is easy, and finds the steps that the other jumps tie together. */
final class Jumps {
    private Jumps() {}

    /** Why jumps keep the steps from having one entry and one exit, as a clause. */
    static Optional<String> obstacle(List<Step> steps, Procedure procedure) {
        Set<String> labels = Steps.labels(steps);
        List<String> targets = Steps.jumps(steps);
        if (!labels.containsAll(targets)) {
            return Optional.of("a jump can leave it before its end");
        }
        return labels.stream()
                .filter(label -> Collections.frequency(Steps.jumps(procedure.body()), label)
                        > Collections.frequency(targets, label))
                .findFirst()
                .map(label -> "the label " + label + " is a second entry");
    }

    /**
     * Rewrites {@code if (c) { a; goto end; } b; end:} as {@code if (c) a; else b;}, and drops the labels that are then
     * unused. Only the list itself and the conditionals in it are rebuilt.
     *
     * @param jumps the target of every jump of the region, from which those that go are removed
     */
    static List<Step> structured(List<Step> block, List<String> jumps) {
        List<Step> result = new ArrayList<>();
        for (Step step : block) {
            if (step instanceof Step.Label label) {
                int start = result.size();
                while (start > 0
                        && Steps.labels(result.subList(start - 1, start)).isEmpty()) {
                    start--;
                }
                List<Step> tail = result.subList(start, result.size());
                List<Step> rewritten = fallingInto(label.name(), tail, jumps);
                tail.clear();
                result.addAll(rewritten);
            }
            if (!(step instanceof Step.Label label) || jumps.contains(label.name())) {
                result.add(step);
            }
        }
        return result;
    }

    /** The steps hold no label, and the given one follows them. */
    private static List<Step> fallingInto(String label, List<Step> steps, List<String> jumps) {
        List<Step> result = new ArrayList<>();
        for (int place = 0; place < steps.size(); place++) {
            Step step = steps.get(place);
            List<Step> rest = steps.subList(place + 1, steps.size());
            if (rest.isEmpty() && isJump(step, label)) {
                jumps.remove(label);
                return result;
            } else if (step instanceof Step.If choice
                    && Steps.jumps(List.of(step)).contains(label)
                    && (rest.isEmpty() || endsInJump(choice.then(), label) || endsInJump(choice.otherwise(), label))) {
                boolean thenJumps = endsInJump(choice.then(), label);
                List<Step> then = new ArrayList<>(choice.then());
                List<Step> otherwise = new ArrayList<>(choice.otherwise());
                (thenJumps ? otherwise : then).addAll(rest);
                result.add(new Step.If(
                        choice.condition(),
                        fallingInto(label, then, jumps),
                        fallingInto(label, otherwise, jumps),
                        SourceText.spanOf(steps.subList(place, steps.size()))));
                return result;
            }
            result.add(step);
        }
        return result;
    }

    private static boolean endsInJump(List<Step> steps, String label) {
        return !steps.isEmpty() && isJump(steps.get(steps.size() - 1), label);
    }

    private static boolean isJump(Step step, String label) {
        return step instanceof Step.Goto jump && jump.label().equals(label);
    }

    /** Cuts a list that no jump enters or leaves into the shortest runs of which the same is true. */
    static List<List<Step>> closedRuns(List<Step> block) {
        List<Set<String>> named = new ArrayList<>();
        for (Step step : block) {
            Set<String> names = Steps.labels(List.of(step));
            names.addAll(Steps.jumps(List.of(step)));
            named.add(names);
        }
        List<List<Step>> runs = new ArrayList<>();
        int start = 0;
        int end = 0;
        for (int place = 0; place < block.size(); place++) {
            end = Math.max(end, place);
            for (int later = end + 1; later < block.size() && !named.get(place).isEmpty(); later++) {
                if (!Collections.disjoint(named.get(place), named.get(later))) {
                    end = later;
                }
            }
            if (end == place) {
                runs.add(block.subList(start, place + 1));
                start = place + 1;
            }
        }
        return runs;
    }
}
