package ropewalk.closure;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Relation;

/**
 * A loop that is wanted in the schedule: over the tiles or the iterations of the source's loops at one depth.
 *
 * @param size how many of the source's iterations make one of its own
 */
record Level(int depth, int size, boolean tiles) {
    static Level points(int depth) {
        return new Level(depth, 1, false);
    }

    /** The loops as the source nests them, which never need a correction and leave one instance at a time. */
    static List<Level> original(int depth) {
        return IntStream.range(0, depth).mapToObj(Level::points).toList();
    }

    static List<Level> tiles(List<Integer> sizes) {
        return IntStream.range(0, sizes.size())
                .mapToObj(depth -> new Level(depth, sizes.get(depth), true))
                .toList();
    }

    /** Whether it is over the blocks of a {@link Jam}. */
    boolean isBlock() {
        return !tiles && size > 1;
    }

    boolean isAround(Instruction instruction) {
        return depth < instruction.depth();
    }

    boolean isAroundAny(InstanceGraph graph) {
        return depth < graph.depth();
    }

    /** The name of the source's loop. */
    String loop(InstanceGraph graph) {
        return graph.deepest().get(0).loops().get(depth).name();
    }

    /** The parameter that holds its counter. A loop over points may come twice, if a correction put several together. */
    String counter(InstanceGraph graph) {
        return tiles ? tileCounter(depth) : "#loop" + graph.counters().size();
    }

    static String tileCounter(int depth) {
        return "#tile" + depth;
    }

    /** How far the source's counter runs in one iteration. */
    long width(Instruction instruction) {
        return size == 1 || !isAround(instruction)
                ? size
                : size * Math.abs(instruction.loops().get(depth).stride());
    }

    /** Relates each point to the iterations t with width·t ≤ its counter: its own, and all before it. */
    Relation upToOwn(Instruction instruction, List<String> dimensions) {
        Affine start = Affine.variable("#t").times(width(instruction));
        List<Constraint> reached = List.of(Constraint.atMost(start, Affine.variable(CommonSpace.counter(depth))));
        return Relation.of(dimensions, List.of("#t"), List.of(), reached);
    }

    /** Each point in its rectangular tile, or its own iteration. */
    Placement rectangular(InstanceGraph graph) {
        return Placement.of(graph, (instruction, points) -> {
            Affine next = Affine.variable("#t").plus(1).times(width(instruction));
            return upToOwn(instruction, points.dimensions())
                    .intersect(List.of(Constraint.atMost(Affine.variable(CommonSpace.counter(depth)), next.plus(-1))));
        });
    }

    Schedule.Loop loop(InstanceGraph graph, Schedule.Manner manner, Schedule body) {
        String name = loop(graph);
        String tileName = isBlock() ? name + "_block" : name.length() == 1 ? name + name : name + "_tile";
        return new Schedule.Loop(
                size == 1 ? name : tileName, tiles ? Schedule.Role.TILE : Schedule.Role.POINT, manner, body);
    }
}
