package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import ropewalk.codegen.scop.Footprint;
import ropewalk.codegen.scop.Home;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.ScheduleLowering;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.sets.Condition;
import ropewalk.sets.IntegerSet;
import ropewalk.spread.Axes;
import ropewalk.spread.Distribution;
import ropewalk.spread.Phase;
import ropewalk.spread.Placement;

/** The loops over the instances that one block has in one run of a phase. */
final class PhaseCode {
    private final Scop scop;
    private final Frame frame;
    private final List<Home> homes = new ArrayList<>();
    private final Map<Variable, LoopMark> marks = new HashMap<>();

    PhaseCode(Distribution distribution, Frame frame) {
        this.scop = distribution.scop();
        this.frame = frame;
        scop.memory().values().stream()
                .filter(memory -> memory.life() == Memory.Life.TEMPORARY && memory.rank() > 0)
                .map(memory -> new Footprint(scop, memory))
                .forEach(temporary -> homeOf(temporary, distribution).ifPresent(homes::add));
    }

    /** A temporary can be a local of a loop if that is inside one phase, and no other rank is sent any of it. */
    private static Optional<Home> homeOf(Footprint temporary, Distribution distribution) {
        Variable array = temporary.memory().declaration().variable();
        List<Phase> users = distribution.phases().stream()
                .filter(phase -> temporary.isTouchedBy(phase.body()))
                .toList();
        if (users.size() != 1 || users.get(0).isWalk()) {
            return Optional.empty();
        }
        Phase phase = users.get(0);
        boolean moves = distribution.stepOf(phase).exchange().parts().stream()
                        .anyMatch(part -> part.array().equals(array))
                || phase.reductions().stream()
                        .anyMatch(total -> total.variable().equals(array));
        return moves
                ? Optional.empty()
                : Home.of(temporary, distribution.scheduled().tree()).inside(phase.depth());
    }

    /** Whether one of the phases' loops declares a temporary array, with fewer dimensions. */
    boolean declares(Variable array) {
        return homes.stream().anyMatch(home -> home.variable().equals(array));
    }

    Map<Variable, LoopMark> marks() {
        return marks;
    }

    /** The forms give the counters around the phase and the ends of the block. The function gives an instance's steps. */
    List<Statement> loops(Phase phase, Forms forms, Function<Instruction, List<Step>> steps, boolean plain) {
        Map<String, Expr> parameters = new LinkedHashMap<>(frame.parameters());
        List<String> more = new ArrayList<>(Axes.TIME.names(phase.depth()));
        for (int axis = 0; axis < phase.dimensions(); axis++) {
            more.addAll(List.of(Axes.SENDER.first(axis), Axes.SENDER.last(axis)));
        }
        more.forEach(name -> parameters.put(name, forms.names().apply(name)));
        Map<Instruction, Instruction> instructions = new LinkedHashMap<>();
        IdentityHashMap<Schedule, Schedule> leaves = new IdentityHashMap<>();
        for (Placement placement : phase.placements()) {
            Instruction doing =
                    instructions.computeIfAbsent(placement.instruction(), old -> old.with(steps.apply(old)));
            leaves.put(
                    placement.run(),
                    new Schedule.Run(doing, phase.isWalk() ? placement.run().time() : placement.inBlock()));
        }
        Lowered lowered = ScheduleLowering.loops(
                scop.with(parameters, List.copyOf(instructions.values())),
                forBlock(phase.body(), leaves, phase),
                homes,
                plain);
        lowered.locals()
                .values()
                .forEach(local -> frame.declare(
                        local,
                        local.variable(),
                        local.dimensions().stream().map(frame::inside).toList(),
                        local.scope()));
        lowered.marks().forEach(marks::put);
        return lowered.statements();
    }

    /** A rank runs its iterations in order and has its own memory, so it needs neither private copies nor partial totals. */
    private static Schedule forBlock(Schedule tree, Map<Schedule, Schedule> leaves, Phase phase) {
        if (tree instanceof Schedule.Sequence sequence) {
            return new Schedule.Sequence(sequence.parts().stream()
                    .map(part -> forBlock(part, leaves, phase))
                    .toList());
        } else if (tree instanceof Schedule.Loop loop) {
            Schedule.Manner manner = loop.manner();
            if (manner == Schedule.Manner.PARALLEL || manner == Schedule.Manner.INDEPENDENT) {
                boolean apart = loop.privates().isEmpty() && loop.reductions().isEmpty();
                manner = apart ? Schedule.Manner.INDEPENDENT : Schedule.Manner.SEQUENTIAL;
            }
            return new Schedule.Loop(loop.name(), loop.role(), manner, forBlock(loop.body(), leaves, phase));
        } else if (tree instanceof Schedule.Walk walk) {
            List<String> point = Axes.SENDER.names(walk.sources().dimensions().size());
            IntegerSet own = Condition.of(walk.sources(), point)
                    .and(Axes.SENDER.inBlock(phase.dimensions()))
                    .over(point);
            return new Schedule.Walk(
                    walk.sources().intersect(own), walk.successors(), forBlock(walk.body(), leaves, phase));
        }
        return Objects.requireNonNull(leaves.get(tree));
    }
}
