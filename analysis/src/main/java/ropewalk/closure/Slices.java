package ropewalk.closure;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import ropewalk.dependence.Dependences;
import ropewalk.scop.Instruction;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * The parts of a region that never synchronise with each other: the weakly connected components of its dependences.
 *
 * @param representatives the first instance of each slice, by instruction
 * @param shape the most general that any slice has, leaving out a dependence that two others imply
 * @param affine whether each instance's representative is a Presburger function; if not, slices are walked at run time
 * @param exact whether each slice is one component; if not, it may hold several, which is safe
 */
public record Slices(Map<Instruction, IntegerSet> representatives, Shape shape, boolean affine, boolean exact) {
    public enum Shape {
        /** No instance has two predecessors or two successors. */
        CHAIN,
        /** No instance has two predecessors, or none has two successors. */
        TREE,
        GRAPH
    }

    /** Empty if they cannot be described within the budget. There may be just one. */
    public static Optional<Slices> of(Dependences dependences) {
        InstanceGraph graph = InstanceGraph.of(dependences.scop(), dependences.direct(), any -> false);
        try {
            return Slicing.of(graph).map(slicing -> describe(graph, slicing));
        } catch (BudgetExceeded tooHard) {
            return Optional.empty();
        }
    }

    static Slices describe(InstanceGraph graph, Slicing slicing) {
        IntegerSet firsts = slicing.representatives(graph);
        Map<Instruction, IntegerSet> representatives = new LinkedHashMap<>();
        for (Instruction instruction : graph.instructions()) {
            IntegerSet own = graph.space()
                    .embedding(instruction)
                    .intersectRange(firsts)
                    .domain()
                    .coalesce();
            if (!own.isEmpty()) {
                representatives.put(instruction, own);
            }
        }
        Relation steps = Slicing.withoutShortcuts(graph.allSteps());
        boolean neverJoin = Relations.isInjective(steps);
        boolean neverFork = Relations.isInjective(steps.inverse());
        Shape shape = neverJoin && neverFork ? Shape.CHAIN : neverJoin || neverFork ? Shape.TREE : Shape.GRAPH;
        return new Slices(representatives, shape, slicing instanceof NamedSlices, slicing.exact());
    }
}
