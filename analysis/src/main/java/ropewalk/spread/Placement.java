package ropewalk.spread;

import java.util.List;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Condition;
import ropewalk.sets.Constraint;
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
