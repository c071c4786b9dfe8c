package ropewalk.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.Affine;

/** The order of the source, with every loop sequential. A countdown's counter is negated. */
public final class OriginalOrder {
    private OriginalOrder() {}

    public static Schedule of(Scop scop) {
        return siblings(scop.instructions(), 0);
    }

    /** An instruction's counters, each signed so that it grows as the source runs. */
    public static List<Affine> time(Instruction instruction) {
        List<Affine> time = new ArrayList<>();
        for (ScopLoop loop : instruction.loops()) {
            String counter = instruction.domain().dimensions().get(time.size());
            time.add(Affine.variable(counter).times(Long.signum(loop.stride())));
        }
        return time;
    }

    /** Instructions that share the loops above a depth, by the loop or statement that holds them there, in order. */
    public static List<List<Instruction>> groups(List<Instruction> instructions, int depth) {
        Map<Integer, List<Instruction>> byPosition = new TreeMap<>();
        for (Instruction instruction : instructions) {
            byPosition
                    .computeIfAbsent(instruction.position().get(depth), position -> new ArrayList<>())
                    .add(instruction);
        }
        return List.copyOf(byPosition.values());
    }

    private static Schedule siblings(List<Instruction> instructions, int depth) {
        List<Schedule> parts = new ArrayList<>();
        for (List<Instruction> group : groups(instructions, depth)) {
            Instruction first = group.get(0);
            parts.add(
                    first.depth() == depth
                            ? Schedule.Run.of(first, first.domain(), time(first))
                            : new Schedule.Loop(
                                    first.loops().get(depth).name(),
                                    Schedule.Role.POINT,
                                    Schedule.Manner.SEQUENTIAL,
                                    siblings(group, depth + 1)));
        }
        return Schedule.sequence(parts);
    }
}
