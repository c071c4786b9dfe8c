package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs loop trees, and writes them on one line. */
final class LoopRunner {
    private LoopRunner() {}

    static List<List<Long>> run(LoopTree tree, Map<String, Long> parameters) {
        List<List<Long>> visited = new ArrayList<>();
        run(tree, new HashMap<>(parameters), visited);
        return visited;
    }

    private static void run(LoopTree tree, Map<String, Long> values, List<List<Long>> visited) {
        if (tree instanceof LoopTree.Loop loop) {
            long first = loop.lower().stream()
                    .mapToLong(bound -> -Math.floorDiv(-bound.numerator().evaluate(values), bound.denominator()))
                    .max()
                    .orElseThrow();
            long last = loop.upper().stream()
                    .mapToLong(bound -> Math.floorDiv(bound.numerator().evaluate(values), bound.denominator()))
                    .min()
                    .orElseThrow();
            assertThat(values.containsKey(loop.variable())).isFalse();
            for (long value = first; value <= last; value += loop.step()) {
                values.put(loop.variable(), value);
                run(loop.body(), values, visited);
            }
            values.remove(loop.variable());
        } else if (tree instanceof LoopTree.Guard guard) {
            if (guard.conditions().stream().allMatch(condition -> RandomSet.holds(condition, values))) {
                run(guard.body(), values, visited);
            }
        } else if (tree instanceof LoopTree.Sequence sequence) {
            sequence.parts().forEach(part -> run(part, values, visited));
        } else if (tree instanceof LoopTree.Visit visit) {
            visited.add(visit.point().stream().map(x -> x.evaluate(values)).toList());
        }
    }

    static String show(LoopTree tree) {
        if (tree instanceof LoopTree.Loop loop) {
            return "for " + loop.variable() + " = " + show(loop.lower()) + " .. " + show(loop.upper())
                    + (loop.step() == 1 ? "" : " by " + loop.step()) + ": " + show(loop.body());
        }
        if (tree instanceof LoopTree.Guard guard) {
            return "if " + guard.conditions() + ": " + show(guard.body());
        }
        if (tree instanceof LoopTree.Sequence sequence) {
            return sequence.parts().stream().map(LoopRunner::show).collect(Collectors.joining("; ", "{", "}"));
        }
        return ((LoopTree.Visit) tree).point().toString();
    }

    private static String show(List<Bound> bounds) {
        return bounds.stream()
                .map(bound -> bound.denominator() == 1
                        ? bound.numerator().toString()
                        : "(" + bound.numerator() + ")/" + bound.denominator())
                .collect(Collectors.joining(", "));
    }
}
