package ropewalk.codegen.scop;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Ordering;
import ropewalk.sets.Ordering.Shape;
import ropewalk.sets.Relation;

/** A loop of a schedule, and how many are around it. */
record Site(Schedule.Loop loop, int depth) {
    private static final int SHORT = 32;

    /** What the scanner is to do with a tree whose first few counters are given. */
    static Ordering<Site, Schedule.Run> ordering(Schedule tree, int depth, int given, boolean plain) {
        if (tree instanceof Schedule.Run run) {
            return new Ordering.Leaf<>(run, run.time());
        } else if (tree instanceof Schedule.Sequence sequence) {
            return new Ordering.Sequence<>(sequence.parts().stream()
                    .map(part -> ordering(part, depth, given, plain))
                    .toList());
        } else if (tree instanceof Schedule.Loop loop) {
            Site site = new Site(loop, depth);
            Shape shape = depth < given ? Shape.GIVEN : site.shape(plain);
            return new Ordering.Loop<>(site, shape, ordering(loop.body(), depth + 1, given, plain));
        }
        throw new IllegalArgumentException("a loop is around a walk");
    }

    private Shape shape(boolean plain) {
        if (loop.manner() == Manner.PARALLEL) {
            return Shape.KEPT;
        } else if (plain) {
            return Shape.WHOLE;
        } else if (loop.manner() == Manner.UNROLLED || isShortVector()) {
            return Shape.BLOCK;
        }
        return loop.role() == Schedule.Role.POINT ? Shape.FREE : Shape.WHOLE;
    }

    /** A vector loop of a few iterations needs no remainder if its trip count is a constant. */
    private boolean isShortVector() {
        if (loop.manner() != Manner.INDEPENDENT
                || loopsOf(loop.body()).findAny().isPresent()) {
            return false;
        }
        Relation same = Relation.identity(Footprint.names("t", depth + 1));
        List<Constraint> shifts = IntStream.rangeClosed(0, depth)
                .mapToObj(k -> Constraint.equal(
                        Affine.variable(same.outputs().get(k)),
                        Affine.variable(same.inputs().get(k)).plus(k == depth ? SHORT : 0)))
                .toList();
        Relation further = Relation.of(same.inputs(), same.outputs(), List.of(), shifts);
        return loop.runs()
                .map(run -> run.time().range())
                .allMatch(times -> further.apply(times).intersect(times).isEmpty());
    }

    /** Whether no loop is inside it but those that are written out. */
    boolean isInnermost() {
        return loopsOf(loop.body()).allMatch(inner -> inner.manner() == Manner.UNROLLED);
    }

    static Stream<Schedule.Loop> loopsOf(Schedule tree) {
        if (tree instanceof Schedule.Loop loop) {
            return Stream.concat(Stream.of(loop), loopsOf(loop.body()));
        }
        List<Schedule> parts = tree instanceof Schedule.Sequence sequence ? sequence.parts() : List.of();
        return parts.stream().flatMap(Site::loopsOf);
    }
}
