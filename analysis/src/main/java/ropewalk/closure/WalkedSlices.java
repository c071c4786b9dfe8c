package ropewalk.closure;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * Slices that need no closure, as they are followed at run time: the iterations of the loops around everything form a
 * forest, and each tree is a slice.
 *
 * @param sources the iterations that depend on no other
 * @param exact whether an iteration is a single instance
 */
record WalkedSlices(IntegerSet sources, Relation successors, boolean exact) implements Slicing {
    /** Takes as many loops as still leave a forest of several trees. */
    static Optional<WalkedSlices> of(InstanceGraph graph) {
        List<Instruction> instructions = List.copyOf(graph.instructions());
        int shared = instructions.stream()
                .mapToInt(instruction -> instruction.sharedDepth(instructions.get(0)))
                .min()
                .orElse(0);
        for (int depth = shared; depth > 0; depth--) {
            Relation iteration = iteration(graph, depth);
            Relation successors = Slicing.withoutShortcuts(
                    Relations.tidy(Relations.forwards(Relations.image(graph.allSteps(), iteration))));
            IntegerSet sources = iteration
                    .apply(graph.allPoints())
                    .subtract(successors.range())
                    .coalesce();
            if (Relations.isInjective(successors) && Relations.hasSeveral(sources)) {
                return Optional.of(new WalkedSlices(sources, successors, instructions.size() == 1 && depth == shared));
            }
        }
        return Optional.empty();
    }

    private static Relation iteration(InstanceGraph graph, int depth) {
        return Relations.function(
                graph.space().dimensions(),
                IntStream.range(0, depth)
                        .mapToObj(level -> Affine.variable(CommonSpace.counter(level)))
                        .toList());
    }

    @Override
    public IntegerSet representatives(InstanceGraph graph) {
        return iteration(graph, sources.dimensions().size())
                .intersectDomain(graph.allPoints())
                .intersectRange(sources)
                .inverse()
                .lexicographicMinimum()
                .range();
    }

    /** The size of a slice is not known until it is walked. */
    @Override
    public boolean isLopsided(InstanceGraph graph) {
        return false;
    }

    @Override
    public Schedule schedule(InstanceGraph graph, List<Level> levels, Nesting nesting) {
        return new Schedule.Walk(sources, successors, loops(graph, 0, levels, nesting));
    }

    private Schedule loops(InstanceGraph graph, int depth, List<Level> levels, Nesting nesting) {
        if (depth == sources.dimensions().size()) {
            return nesting.sequential(
                    graph,
                    levels.stream().filter(level -> level.depth() >= depth).toList());
        }
        Level level = Level.points(depth);
        InstanceGraph iteration = graph.enter(List.of(level.counter(graph)), level.rectangular(graph));
        return level.loop(graph, Schedule.Manner.SEQUENTIAL, loops(iteration, depth + 1, levels, nesting));
    }
}
