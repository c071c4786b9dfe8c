package ropewalk.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import ropewalk.schedule.Schedule;
import ropewalk.sets.Relation;

/** When a schedule runs each instance, at given sizes. */
final class Timetable {
    /** The way taken at one node of the tree: a part's number, a counter's value, or a walked point's number. */
    record Turn(Schedule node, long way) {}

    /** A fault of the schedule. */
    static final class Violation extends RuntimeException {
        Violation(String message) {
            super(message, null, false, false);
        }
    }

    private final Map<String, Long> sizes;
    private final Map<Instance, List<Turn>> turns = new HashMap<>();
    private final Map<List<Long>, Integer> walked = new HashMap<>();
    /** For each walked point, the number of the one before it, or -1. */
    private final List<Integer> predecessors = new ArrayList<>();

    Timetable(Schedule tree, Map<String, Long> sizes) {
        this.sizes = sizes;
        visit(tree, List.of());
    }

    Set<Instance> instances() {
        return turns.keySet();
    }

    List<Turn> turnsOf(Instance instance) {
        return Objects.requireNonNull(turns.get(instance));
    }

    /** The order of a run in which every loop counts upwards. */
    int compare(Instance first, Instance second) {
        List<Turn> left = turnsOf(first);
        List<Turn> right = turnsOf(second);
        int order = 0;
        for (int k = 0; order == 0 && k < left.size(); k++) {
            order = Long.compare(left.get(k).way(), right.get(k).way());
        }
        return order;
    }

    /** Whether a walk reaches one point by way of another. */
    boolean leadsTo(long earlier, long later) {
        long at = later;
        while (at > earlier) {
            at = predecessors.get((int) at);
        }
        return at == earlier;
    }

    private void visit(Schedule node, List<Turn> above) {
        if (node instanceof Schedule.Sequence sequence) {
            for (int k = 0; k < sequence.parts().size(); k++) {
                visit(sequence.parts().get(k), with(above, new Turn(node, k)));
            }
        } else if (node instanceof Schedule.Loop loop) {
            visit(loop.body(), with(above, new Turn(node, 0)));
        } else if (node instanceof Schedule.Walk walk) {
            number(walk);
            visit(walk.body(), with(above, new Turn(node, 0)));
        } else {
            enter((Schedule.Run) node, above);
        }
    }

    private static List<Turn> with(List<Turn> above, Turn turn) {
        List<Turn> longer = new ArrayList<>(above);
        longer.add(turn);
        return longer;
    }

    private void number(Schedule.Walk walk) {
        int length = walk.sources().dimensions().size();
        Map<List<Long>, List<List<Long>>> next = new HashMap<>();
        walk.successors()
                .bind(sizes)
                .pairs()
                .points()
                .forEach(pair -> next.computeIfAbsent(Instance.slice(pair, 0, length), unused -> new ArrayList<>())
                        .add(Instance.slice(pair, length, pair.length)));
        walked.clear();
        Deque<List<Long>> waiting = new ArrayDeque<>();
        walk.sources().bind(sizes).points().forEach(source -> reach(Instance.slice(source, 0, length), -1, waiting));
        while (!waiting.isEmpty()) {
            List<Long> point = waiting.remove();
            int number = Objects.requireNonNull(walked.get(point));
            next.getOrDefault(point, List.of()).forEach(successor -> reach(successor, number, waiting));
        }
    }

    private void reach(List<Long> point, int from, Deque<List<Long>> waiting) {
        if (walked.put(point, predecessors.size()) != null) {
            throw new Violation("the walk reaches the point " + point + " twice");
        }
        predecessors.add(from);
        waiting.add(point);
    }

    private void enter(Schedule.Run leaf, List<Turn> above) {
        Relation time = leaf.time().bind(sizes);
        long loops = above.stream()
                .filter(turn -> turn.node() instanceof Schedule.Loop)
                .count();
        if (time.outputs().size() != loops) {
            throw new Violation(
                    leaf.instruction() + " has " + time.outputs().size() + " counters inside " + loops + " loops");
        }
        Set<List<Long>> taken = new HashSet<>();
        time.pairs().points().forEach(pair -> {
            Instance instance = Instance.of(leaf.instruction(), pair);
            List<Long> counters = Instance.slice(pair, leaf.instruction().depth(), pair.length);
            if (!taken.add(counters)) {
                throw new Violation(instance + " shares the time " + counters + " with another instance");
            } else if (turns.put(instance, filled(above, counters, instance)) != null) {
                throw new Violation(instance + " runs twice");
            }
        });
    }

    private List<Turn> filled(List<Turn> above, List<Long> counters, Instance instance) {
        List<Turn> filled = new ArrayList<>(above.size());
        int used = 0;
        for (Turn turn : above) {
            if (turn.node() instanceof Schedule.Walk walk) {
                Integer point = walked.get(counters.subList(
                        used, used + walk.sources().dimensions().size()));
                if (point == null) {
                    throw new Violation("no walk reaches " + instance);
                }
                filled.add(new Turn(walk, point));
            } else {
                filled.add(turn.node() instanceof Schedule.Loop ? new Turn(turn.node(), counters.get(used++)) : turn);
            }
        }
        return filled;
    }
}
