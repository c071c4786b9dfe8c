package ropewalk.spread;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Coordinate;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Bound;
import ropewalk.sets.Condition;
import ropewalk.sets.Constraint;
import ropewalk.sets.Lists;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;
import ropewalk.sets.Relation;

/** When and where the instances of one leaf of a schedule run. */
public final class Placement {
    private final Schedule.Run run;
    private final int depth;
    private final List<Affine> processor;
    private final Schedule.Role role;

    /** From an instance to the counters around its phase, followed by its virtual processor. */
    private final Relation place;

    private final Condition busy;
    private volatile @Nullable List<Coordinate> coordinates;

    /**
     * Places a leaf inside {@code depth} shared loops.
     *
     * @param processor in {@link Axes#WRITER} and {@link Axes#TIME}
     */
    Placement(Schedule.Run run, int depth, List<Affine> processor, Schedule.Role role) {
        this.run = run;
        this.depth = depth;
        this.processor = processor;
        this.role = role;
        List<String> instance = Axes.WRITER.names(run.instruction().depth());
        Condition placed = scheduled()
                .exists(Axes.TIME.names(depth, run.time().outputs().size()))
                .explicit();
        this.place = placed.over(instance, outputs(Axes.TIME, Axes.SENDER));
        this.busy = placed.exists(instance).shadow();
    }

    public Schedule.Run run() {
        return run;
    }

    public Instruction instruction() {
        return run.instruction();
    }

    /** From an instance to the counters around its phase, followed by its virtual processor. */
    public Relation place() {
        return place;
    }

    /** What one virtual processor is. */
    public Schedule.Role role() {
        return role;
    }

    /** Joins the instance, the counters of all loops around it and its virtual processor, all named as a writer's. */
    private Condition scheduled() {
        Condition scheduled = Condition.of(
                run.time(),
                Axes.WRITER.names(instruction().depth()),
                Axes.TIME.names(run.time().outputs().size()));
        for (int axis = 0; axis < processor.size(); axis++) {
            scheduled = scheduled.and(List.of(Constraint.equal(Axes.SENDER.at(axis), processor.get(axis))));
        }
        return scheduled;
    }

    /** C·i + γ, in the instruction's own counters, divided by the size of a tile. Where it has several pieces, one of them. */
    public List<Coordinate> processor() {
        List<Coordinate> known = coordinates;
        if (known == null) {
            known = findProcessor();
            coordinates = known;
        }
        return known;
    }

    private List<Coordinate> findProcessor() {
        List<String> counters = instruction().domain().dimensions();
        List<String> all = Lists.concat(Axes.TIME.names(depth), Axes.SENDER.names(processor.size()));
        Condition placed = Condition.of(place, counters, all).exists(Axes.TIME.names(depth));
        return Axes.SENDER.names(processor.size()).stream()
                .map(axis -> {
                    Condition one = placed.exists(
                            all.stream().filter(name -> !name.equals(axis)).toList());
                    LoopTree loops = LoopGenerator.cover(one.shadow().over(Lists.concat(counters, List.of(axis))));
                    return upperBounds(loops, axis)
                            .min(Comparator.comparing(bound ->
                                    Collections.disjoint(bound.numerator().variables(), counters)))
                            .map(bound -> new Coordinate(bound.numerator(), bound.denominator()))
                            .orElse(new Coordinate(Affine.of(0), 1));
                })
                .toList();
    }

    private static Stream<Bound> upperBounds(LoopTree tree, String variable) {
        if (tree instanceof LoopTree.Loop loop) {
            return loop.variable().equals(variable) ? loop.upper().stream() : upperBounds(loop.body(), variable);
        } else if (tree instanceof LoopTree.Sequence sequence) {
            return sequence.parts().stream().flatMap(part -> upperBounds(part, variable));
        }
        return tree instanceof LoopTree.Guard guard ? upperBounds(guard.body(), variable) : Stream.empty();
    }

    /** C, with a column for each of the instruction's loops; a row of zeros if rank 0 runs it alone. */
    public Matrix matrix() {
        List<String> counters = instruction().domain().dimensions();
        return processor().stream()
                .map(row -> Matrix.ofRow(counters.stream()
                        .mapToLong(row.numerator()::coefficient)
                        .toArray()))
                .reduce(Matrix::above)
                .orElse(Matrix.zero(1, counters.size()));
    }

    /** From the instances of the sender's block, in one run of the phase, to the counters of the loops inside it. */
    public Relation inBlock() {
        return scheduled()
                .and(Axes.SENDER.inBlock(processor.size()))
                .exists(Axes.SENDER.names(processor.size()))
                .over(
                        Axes.WRITER.names(instruction().depth()),
                        Axes.TIME.names(depth, run.time().outputs().size()));
    }

    /** Joins the instance, the counters around its phase and its virtual processor. */
    Condition asWriter() {
        return Condition.of(place, Axes.WRITER.names(instruction().depth()), outputs(Axes.TIME, Axes.SENDER));
    }

    Condition asReader() {
        return Condition.of(place, Axes.READER.names(instruction().depth()), outputs(Axes.READER_TIME, Axes.RECEIVER));
    }

    Condition busy() {
        return busy;
    }

    private List<String> outputs(Axes time, Axes where) {
        return Lists.concat(time.names(depth), where.names(processor.size()));
    }
}
