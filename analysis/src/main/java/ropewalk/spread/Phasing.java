package ropewalk.spread;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.choice.Pins;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.linear.Matrix;
import ropewalk.linear.Offset;
import ropewalk.mapping.Mapping;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Condition;
import ropewalk.sets.Lists;

/** Cuts a schedule into phases: at its parallel loops, or as far out as a given C allows. */
final class Phasing {
    private final DataFlow flow;
    private final @Nullable Matrix pinned;
    private final List<Long> offset;
    private final boolean cyclic;
    private final boolean across;
    private int phases;

    /** The depths of the loops around the present tree that count wavefronts. */
    private final BitSet waves = new BitSet();

    /** The dependence that made the innermost loop so far stay outside the phases. */
    private @Nullable Dependence obstacle;

    private Phasing(DataFlow flow, Pins pins, boolean across) {
        this.flow = flow;
        this.pinned = pins.matrix();
        this.offset = Objects.requireNonNullElse(pins.offset(), List.of());
        this.cyclic = pins.mapping() instanceof Mapping.BlockCyclic;
        this.across = across;
    }

    /** The columns of a pinned C go with each statement's loops, outermost first. */
    static List<Course> of(Schedule tree, DataFlow flow, Pins pins, boolean across) {
        return new Phasing(flow, pins, across).courses(tree, 0);
    }

    private List<Course> courses(Schedule tree, int depth) {
        if (!isToSpread(tree)) {
            return List.of(phase(tree, depth, 0, placed(tree, depth, Schedule.Role.POINT, run -> List.of())));
        }
        Optional<Phase> whole = pinned == null ? parallel(tree, depth) : decomposed(pinned, tree, depth);
        if (whole.isPresent()) {
            return List.of(whole.get());
        } else if (tree instanceof Schedule.Loop loop) {
            return List.of(repeat(loop, depth));
        } else if (tree instanceof Schedule.Sequence sequence) {
            return grouped(sequence.parts()).stream()
                    .flatMap(part -> courses(part, depth).stream())
                    .toList();
        }
        throw refusal();
    }

    /** Neighbouring parts that rank 0 runs alone become one. */
    private List<Schedule> grouped(List<Schedule> parts) {
        List<Schedule> groups = new ArrayList<>();
        for (Schedule part : parts) {
            boolean joins = !groups.isEmpty() && !isToSpread(part) && !isToSpread(groups.get(groups.size() - 1));
            groups.add(joins ? new Schedule.Sequence(List.of(groups.remove(groups.size() - 1), part)) : part);
        }
        return groups;
    }

    private Course repeat(Schedule.Loop loop, int depth) {
        if (!loop.reductions().isEmpty()) {
            throw new Unspreadable("the loop over " + loop.name() + " reorders a reduction around parallel loops");
        }
        waves.set(depth, loop.role() == Schedule.Role.TIME_STEP);
        List<Course> body = courses(loop.body(), depth + 1);
        Condition values = Course.phases(body)
                .map(phase -> phase.busy()
                        .exists(Lists.concat(
                                Axes.TIME.names(depth + 1, phase.depth()), Axes.SENDER.names(phase.dimensions()))))
                .reduce(Condition.FALSE, Condition::or);
        return new Course.Repeat(loop.name(), depth, values.shadow().over(List.of(Axes.TIME.name(depth))), body);
    }

    private boolean isToSpread(Schedule tree) {
        if (pinned != null) {
            Matrix c = pinned;
            return tree.runs()
                    .anyMatch(run -> !c.slice(0, run.instruction().depth()).isZero());
        }
        return tree.isParallel();
    }

    private Optional<Phase> parallel(Schedule tree, int depth) {
        Schedule.Role role;
        if (tree instanceof Schedule.Walk) {
            role = Schedule.Role.SLICE;
        } else if (tree instanceof Schedule.Loop loop && loop.manner() == Schedule.Manner.PARALLEL) {
            role = loop.role();
        } else {
            return Optional.empty();
        }
        Affine processor = across && isInWave(depth) && !copiesOut(tree)
                ? Axes.TIME.at(depth - 1).minus(Axes.TIME.at(depth))
                : Axes.TIME.at(depth);
        return Optional.of(phase(tree, depth, 1, placed(tree, depth, role, run -> List.of(processor))));
    }

    /** Then the last iteration must be the last that its rank runs. */
    private static boolean copiesOut(Schedule tree) {
        return tree instanceof Schedule.Loop loop && loop.privates().stream().anyMatch(PrivateCopy::copyOut);
    }

    private boolean isInWave(int depth) {
        return depth > 0 && waves.get(depth - 1);
    }

    private Optional<Phase> decomposed(Matrix c, Schedule tree, int depth) {
        if (tree instanceof Schedule.Walk) {
            throw new Unspreadable("slices that are found at run time have no C");
        }
        List<Placement> placements = placed(tree, depth, Schedule.Role.POINT, run -> times(c, run.instruction()));
        List<Reduction> reductions = reductionsOf(tree);
        Optional<Dependence> crossing = Stream.concat(flow.flows().stream(), flow.vagueOverwrites().stream())
                .filter(dependence -> !(Reductions.isTotal(reductions, dependence.source(), dependence.from())
                        && Reductions.isTotal(reductions, dependence.sink(), dependence.to())))
                .filter(dependence -> Link.between(dependence, flow, placements, placements).stream()
                        .anyMatch(link -> link.withinOneRun(depth).crosses(c.rows())))
                .findFirst()
                .or(() -> cyclic ? new Rounds(flow, placements, depth, c.rows()).obstacle() : Optional.empty());
        if (crossing.isPresent()) {
            obstacle = crossing.get();
            return Optional.empty();
        }
        if (obstacle != null
                && placements.stream()
                        .anyMatch(placement -> placement.instruction().depth() >= c.columns())
                && placements.stream().noneMatch(placement -> hasCompany(placement, c.rows()))) {
            throw refusal();
        }
        return Optional.of(phase(tree, depth, c.rows(), placements));
    }

    /** Whether one run of the phase ever has more than one virtual processor. */
    private static boolean hasCompany(Placement placement, int dimensions) {
        Condition one = placement
                .asWriter()
                .exists(Axes.WRITER.names(placement.instruction().depth()));
        Condition other = Condition.of(one.over(Axes.SENDER.names(dimensions)), Axes.RECEIVER.names(dimensions));
        return !one.and(other).and(Link.apart(0, dimensions)).isFalse();
    }

    private Unspreadable refusal() {
        Dependence forbids = obstacle;
        return new Unspreadable(
                forbids == null
                        ? "no loop runs along it"
                        : forbids.to().text() + " on line "
                                + forbids.to().span().line()
                                + (forbids.to().writes() ? " overwrites what " : " reads what ")
                                + forbids.from().text() + " on line "
                                + forbids.from().span().line()
                                + " has just " + (forbids.from().writes() ? "written" : "read")
                                + " on another virtual processor");
    }

    private List<Affine> times(Matrix c, Instruction instruction) {
        List<Affine> instance = IntStream.range(0, instruction.depth())
                .mapToObj(Axes.WRITER::at)
                .toList();
        Matrix own = c.slice(0, instruction.depth());
        return IntStream.range(0, c.rows())
                .mapToObj(row ->
                        Offset.dot(own.numerators(row), instance).plus(row < offset.size() ? offset.get(row) : 0))
                .toList();
    }

    private Phase phase(Schedule tree, int depth, int dimensions, List<Placement> placements) {
        return new Phase(
                phases++,
                depth,
                dimensions,
                dimensions > 0 && isInWave(depth),
                tree,
                placements,
                dimensions == 0 ? List.of() : reductionsOf(tree));
    }

    private static List<Reduction> reductionsOf(Schedule tree) {
        return tree instanceof Schedule.Loop loop ? loop.reductions() : List.of();
    }

    private static List<Placement> placed(
            Schedule tree, int depth, Schedule.Role role, Function<Schedule.Run, List<Affine>> processor) {
        return tree.runs()
                .map(run -> new Placement(run, depth, processor.apply(run), role))
                .toList();
    }
}
