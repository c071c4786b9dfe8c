package ropewalk.closure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * Unrolls a loop into the one inside it, so that an element stays in a register while several terms are combined into
 * it. In a block of the outer loop, a column is the instances with one value of the inner loop. The columns that are
 * full, and that nothing else in the block waits for, can run last and side by side.
 *
 * @param columns one instruction's part of a block
 * @param rest all else in the block, which runs first
 */
record Jam(InstanceGraph rest, InstanceGraph columns) {
    static final int BLOCK = 4;

    /** The instruction to unroll, if one alone is deepest, its instances are convex, and both loops are worth it. */
    static Optional<Instruction> subject(InstanceGraph graph, Level block, Level inner) {
        List<Instruction> deepest = graph.deepest();
        IntegerSet points = graph.pointsOf(deepest.get(0));
        boolean suits = deepest.size() == 1
                && points.pieceCount() == 1
                && Stream.of(block, inner)
                        .allMatch(level -> level.isAround(deepest.get(0))
                                && Relations.hasSeveral(points.project(List.of(CommonSpace.counter(level.depth())))))
                && block.width(deepest.get(0)) == BLOCK;
        return suits ? Optional.of(deepest.get(0)) : Optional.empty();
    }

    /** The graph is one block, whose counter is its last. */
    static Jam of(InstanceGraph graph, Instruction subject, Level block) {
        List<String> dimensions = graph.space().dimensions();
        String unrolled = CommonSpace.counter(block.depth());
        Relation column = Relations.function(
                dimensions,
                dimensions.stream()
                        .filter(name -> !name.equals(unrolled))
                        .map(Affine::variable)
                        .toList());
        IntegerSet points = graph.pointsOf(subject);
        Affine start = Affine.variable(graph.counters().get(graph.counters().size() - 1))
                .times(BLOCK);
        IntegerSet free = column.apply(points);
        for (int offset = 0; offset < BLOCK; offset++) {
            Constraint row = Constraint.equal(Affine.variable(unrolled), start.plus(offset));
            free = free.intersect(column.apply(points.intersect(List.of(row))));
        }
        for (InstanceGraph.Edge edge : graph.ordering()) {
            if (edge.source().equals(subject)) {
                Relation leaving = edge.pairs().subtract(column.andThen(column.inverse()));
                free = free.subtract(column.apply(leaving.domain()));
            }
        }
        IntegerSet jammed = column.inverse().apply(free).coalesce();
        Map<Instruction, IntegerSet> rest = new LinkedHashMap<>(graph.points());
        rest.put(subject, points.subtract(jammed));
        return new Jam(graph.within(rest), graph.within(Map.of(subject, jammed)));
    }
}
