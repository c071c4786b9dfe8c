package ropewalk.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** A tree of loops and sequences. Each instance of each instruction belongs to exactly one leaf. */
public sealed interface Schedule {
    /** The parts in turn, without a sequence of one. */
    static Schedule sequence(List<Schedule> parts) {
        return parts.size() == 1 ? parts.get(0) : new Sequence(List.copyOf(parts));
    }

    /** It and all the trees inside it, each before its own parts. */
    default Stream<Schedule> subtrees() {
        List<Schedule> inside = this instanceof Sequence sequence
                ? sequence.parts()
                : this instanceof Loop loop
                        ? List.of(loop.body())
                        : this instanceof Walk walk ? List.of(walk.body()) : List.of();
        return Stream.concat(Stream.of(this), inside.stream().flatMap(Schedule::subtrees));
    }

    /** Its leaves, in order. */
    default Stream<Run> runs() {
        return subtrees().filter(Run.class::isInstance).map(Run.class::cast);
    }

    /** Whether threads share any of it. */
    default boolean isParallel() {
        return subtrees()
                .anyMatch(tree ->
                        tree instanceof Walk || (tree instanceof Loop loop && loop.manner() == Manner.PARALLEL));
    }

    /**
     * Runs some or all of an instruction's instances.
     *
     * @param time from each of those to the counters of the loops around this leaf, outermost first. It is one-to-one,
     *     and it may be piecewise and use floors.
     */
    record Run(Instruction instruction, Relation time) implements Schedule {
        /** Runs some instances at times that are affine in their dimensions and the parameters. */
        public static Run of(Instruction instruction, IntegerSet instances, List<Affine> time) {
            List<String> counters = new ArrayList<>();
            List<Constraint> equalities = new ArrayList<>();
            for (Affine value : time) {
                String counter = "c." + counters.size();
                counters.add(counter);
                equalities.add(Constraint.equal(Affine.variable(counter), value));
            }
            Relation map = Relation.of(instances.dimensions(), counters, List.of(), equalities);
            return new Run(instruction, map.intersectDomain(instances));
        }
    }

    record Sequence(List<Schedule> parts) implements Schedule {}

    /**
     * Counts upwards through the values that the leaves inside it give its counter.
     *
     * @param name a wish for the counter's name
     * @param privates of which each iteration has a copy, if it runs in parallel
     */
    record Loop(
            String name,
            Role role,
            Manner manner,
            List<PrivateCopy> privates,
            List<Reduction> reductions,
            Schedule body)
            implements Schedule {
        public Loop(String name, Role role, Manner manner, Schedule body) {
            this(name, role, manner, List.of(), List.of(), body);
        }
    }

    /**
     * Independent slices that are not affine sets, walked at run time. No loop is around it. Its points are tuples of
     * any one length, and they run as {@code body} says, whose first loops are theirs, one for each coordinate.
     *
     * @param sources the first point of each slice
     * @param successors from a point to those that come directly after it; each point has at most one predecessor
     */
    record Walk(IntegerSet sources, Relation successors, Schedule body) implements Schedule {}

    /** What one iteration of a loop is, for pictures and comments. */
    enum Role {
        POINT,
        TILE,
        /** One wavefront, or one step of a free schedule. */
        TIME_STEP,
        /** A part that never synchronises with another. */
        SLICE
    }

    enum Manner {
        SEQUENTIAL,
        /** Its iterations are independent, and are dealt to threads or ranks. No such loop is inside another. */
        PARALLEL,
        /** Its iterations are independent, and stay on one thread. An innermost one can be vectorised. */
        INDEPENDENT,
        /** It has a few iterations, no more than a constant, which are worth writing out. */
        UNROLLED
    }
}
