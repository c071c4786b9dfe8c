package ropewalk.closure;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Parameters;
import ropewalk.sets.Relation;

/**
 * Builds the loops of a list of levels, and keeps what there is to tell about them. At each level the instructions are
 * distributed as far as their cycles allow, and each loop is corrected where a dependence would run backwards in it.
 */
final class Nesting {
    /** A leaf, and the parameters that stood for the counters of the loops around it. */
    record Leaf(Schedule.Run run, List<String> counters) {}

    private final Set<String> remarks = new LinkedHashSet<>();
    private final Set<Instruction> moved = new LinkedHashSet<>();
    private final List<Leaf> leaves = new ArrayList<>();
    private boolean parallel;

    List<String> remarks() {
        return List.copyOf(remarks);
    }

    void remark(String sentence) {
        remarks.add(sentence);
    }

    /** A remark that concerns only some instructions starts with their names. */
    void remark(InstanceGraph graph, String clause) {
        remark(names(graph.instructions()) + ": " + clause);
    }

    Set<Instruction> moved() {
        return moved;
    }

    List<Leaf> leaves() {
        return leaves;
    }

    /** Whether it has made a loop parallel. */
    boolean isParallel() {
        return parallel;
    }

    /** The levels, and inside them the source's loops, for whatever instances still share an iteration. */
    Schedule order(InstanceGraph graph, List<Level> levels, Predicate<Level> mayBeParallel) {
        List<Level> all = new ArrayList<>(levels);
        all.addAll(Level.original(graph.depth()));
        if (graph.relaxed() && graph.edges().stream().anyMatch(InstanceGraph.Edge::commutes)) {
            remark("Updates that combine terms into one element may change places, as their operator commutes.");
        }
        return distribute(graph, all, mayBeParallel);
    }

    Schedule sequential(InstanceGraph graph, List<Level> levels) {
        return order(graph, levels, level -> false);
    }

    private Schedule distribute(InstanceGraph graph, List<Level> levels, Predicate<Level> mayBeParallel) {
        List<Schedule> parts = new ArrayList<>();
        for (InstanceGraph cycle : graph.components()) {
            Schedule part = nest(cycle, levels, mayBeParallel);
            parts.addAll(part instanceof Schedule.Sequence sequence ? sequence.parts() : List.of(part));
        }
        return Schedule.sequence(parts);
    }

    private Schedule nest(InstanceGraph graph, List<Level> levels, Predicate<Level> mayBeParallel) {
        if (levels.isEmpty()) {
            return leaf(graph);
        }
        Level level = levels.get(0);
        List<Level> inner = levels.subList(1, levels.size());
        if (!level.isAroundAny(graph) || (!level.tiles() && isSettled(graph, level))) {
            return nest(graph, inner, mayBeParallel);
        }
        Optional<Instruction> jammed = level.isBlock() ? Jam.subject(graph, level, inner.get(1)) : Optional.empty();
        if (level.isBlock() && jammed.isEmpty()) {
            return nest(graph, inner, mayBeParallel);
        }
        Optional<Correction> found = Correction.of(graph, level);
        if (found.isEmpty()) {
            remark(
                    graph,
                    "the loop over " + level.loop(graph) + (level.tiles() ? " is not tiled" : " is not moved outwards")
                            + ", as its correction is too intricate.");
            return nest(graph, inner, mayBeParallel);
        }
        Correction correction = found.get();
        record(graph, level, correction);
        boolean independent = !correction.placement().carriesAny(graph.edges());
        boolean dealt = independent
                && mayBeParallel.test(level)
                && correction.placement().hasSeveralIterations(graph);
        parallel |= dealt;
        Schedule.Manner manner = dealt
                ? Schedule.Manner.PARALLEL
                : independent ? Schedule.Manner.INDEPENDENT : Schedule.Manner.SEQUENTIAL;
        InstanceGraph iteration = graph.enter(List.of(level.counter(graph)), correction.placement());
        Predicate<Level> within = dealt ? any -> false : mayBeParallel;
        Schedule body = jammed.filter(subject -> !correction.moved().contains(subject))
                .map(subject -> jam(Jam.of(iteration, subject, level), inner))
                .orElseGet(() -> distribute(iteration, inner, within));
        Schedule loop = level.loop(graph, manner, body);
        if (correction.before().isEmpty()) {
            return loop;
        }
        return new Schedule.Sequence(
                List.of(distribute(graph.within(correction.before()), inner, mayBeParallel), loop));
    }

    /** The levels start with the loop to unroll and the one inside it. */
    private Schedule jam(Jam jam, List<Level> levels) {
        List<Schedule> parts = new ArrayList<>();
        if (!jam.rest().instructions().isEmpty()) {
            parts.add(distribute(jam.rest(), levels, any -> false));
        }
        InstanceGraph columns = jam.columns();
        if (!columns.instructions().isEmpty()) {
            Level unrolled = levels.get(0);
            Level across = levels.get(1);
            Placement iterations = across.rectangular(columns);
            InstanceGraph column = columns.enter(List.of(across.counter(columns)), iterations);
            InstanceGraph instance = column.enter(List.of(unrolled.counter(column)), unrolled.rectangular(column));
            Schedule body = distribute(instance, levels.subList(2, levels.size()), any -> false);
            parts.add(across.loop(
                    columns,
                    iterations.carriesAny(columns.edges()) ? Schedule.Manner.SEQUENTIAL : Schedule.Manner.INDEPENDENT,
                    unrolled.loop(column, Schedule.Manner.UNROLLED, body)));
            remark(
                    columns,
                    "the innermost loop takes " + Jam.BLOCK + " values of " + unrolled.loop(column) + " at once.");
        }
        return Schedule.sequence(parts);
    }

    void record(InstanceGraph graph, Level level, Correction correction) {
        String loop = level.loop(graph);
        String unit = level.tiles() ? "tile" : level.isBlock() ? "block" : "iteration";
        moved.addAll(correction.moved());
        if (!correction.moved().isEmpty()) {
            remark("Along " + loop + ", instances of " + names(correction.moved()) + " move to the last " + unit
                    + " that they depend on.");
        }
        List<Instruction> drawnIn = graph.instructions().stream()
                .filter(instruction -> !level.isAround(instruction))
                .toList();
        if (!drawnIn.isEmpty()) {
            remark("Outside the loop over " + loop + ", instances of " + names(drawnIn) + " join the last " + unit
                    + " of it that they depend on.");
        }
        if (!correction.exact()) {
            remark("Along " + loop
                    + ", R⁺ is over-approximated from the distances of the dependences. That is transitive, so the order"
                    + " is valid, but instances may move further than they must.");
        }
    }

    private static String names(Collection<Instruction> instructions) {
        return instructions.stream().map(Instruction::name).collect(Collectors.joining(", "));
    }

    /** Whether the loop would run once for each instruction, and order nothing. */
    private static boolean isSettled(InstanceGraph graph, Level level) {
        List<String> counter = List.of(CommonSpace.counter(level.depth()));
        return graph.points().values().stream().noneMatch(points -> Relations.hasSeveral(points.project(counter)))
                && !level.rectangular(graph).carriesAny(graph.ordering());
    }

    private Schedule leaf(InstanceGraph graph) {
        Instruction instruction = List.copyOf(graph.instructions()).get(0);
        Relation counters = Parameters.asOutputs(graph.allPoints(), graph.counters());
        List<Affine> values = graph.counters().stream().map(Affine::variable).toList();
        Schedule.Run run = new Schedule.Run(
                instruction,
                graph.space()
                        .embedding(instruction)
                        .andThen(counters)
                        .andThen(Relations.function(graph.counters(), values))
                        .coalesce());
        leaves.add(new Leaf(run, graph.counters()));
        return run;
    }
}
