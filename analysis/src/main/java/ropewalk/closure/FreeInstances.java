package ropewalk.closure;

import java.util.List;
import java.util.Optional;
import ropewalk.schedule.Schedule;

/** The free schedule of instances. Where it cannot be had, the outer loops stay sequential and the inner ones get it. */
final class FreeInstances {
    private final Nesting nesting;

    FreeInstances(Nesting nesting) {
        this.nesting = nesting;
    }

    /** The graph is one iteration of the source's loops above the depth. */
    Schedule order(InstanceGraph graph, int depth) {
        if (depth >= graph.depth() || graph.edges().isEmpty()) {
            return nesting.order(graph, List.of(), any -> true);
        }
        Optional<FreeSchedule> free =
                FreeSchedule.of(graph.allPoints(), graph.allSteps()).filter(FreeSchedule::isParallel);
        if (free.isPresent()) {
            Nesting trial = new Nesting();
            InstanceGraph step =
                    graph.enter(List.of("#step"), Placement.of(graph, free.get().time()));
            trial.order(step, List.of(), any -> true);
            if (trial.isParallel()) {
                nesting.remark(
                        graph,
                        "each instance runs at its longest distance from one that depends on none. "
                                + free.get().provenance());
                return new Schedule.Loop(
                        "step",
                        Schedule.Role.TIME_STEP,
                        Schedule.Manner.SEQUENTIAL,
                        nesting.order(step, List.of(), any -> true));
            }
        }
        List<InstanceGraph> cycles = graph.components();
        if (cycles.size() > 1) {
            return Schedule.sequence(
                    cycles.stream().map(cycle -> order(cycle, depth)).toList());
        }
        Level level = Level.points(depth);
        Placement iterations = level.rectangular(graph);
        if (!iterations.carriesAny(graph.edges())) {
            return nesting.order(graph, List.of(), any -> true);
        }
        nesting.remark(
                graph,
                "the loop over " + level.loop(graph) + " stays sequential, as "
                        + (free.isPresent()
                                ? "its steps would hold too few instances."
                                : "no exact free schedule with parallel steps is found for it."));
        return level.loop(
                graph,
                Schedule.Manner.SEQUENTIAL,
                order(graph.enter(List.of(level.counter(graph)), iterations), depth + 1));
    }
}
