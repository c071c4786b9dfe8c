package ropewalk.instances;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.schedule.Schedule;

/** Where a schedule puts each instance: in which step, which tile and which share of a parallel loop. */
final class Slots {
    /**
     * Ways through the tree, which compare as the schedule runs them.
     *
     * @param step ends where the instances begin to run side by side
     * @param tile empty outside tiles
     * @param share the counter of the parallel loop, if there is one
     */
    record Slot(List<Long> step, List<Long> tile, OptionalLong share) {}

    static final Comparator<List<Long>> IN_ORDER =
            (left, right) -> Arrays.compare(left.toArray(Long[]::new), right.toArray(Long[]::new));

    /** A loop, or else the number of a sequence's part. */
    private record Turn(Schedule.@Nullable Loop loop, long part) {}

    private final Map<String, Long> sizes;
    private final Map<Instance, Slot> slots = new HashMap<>();

    private Slots(Map<String, Long> sizes) {
        this.sizes = sizes;
    }

    static Map<Instance, Slot> of(Schedule tree, Map<String, Long> sizes) {
        Slots found = new Slots(sizes);
        found.visit(tree, List.of());
        return found.slots;
    }

    private void visit(Schedule node, List<Turn> above) {
        if (node instanceof Schedule.Sequence sequence) {
            IntStream.range(0, sequence.parts().size())
                    .forEach(k -> visit(sequence.parts().get(k), with(above, new Turn(null, k))));
        } else if (node instanceof Schedule.Loop loop) {
            visit(loop.body(), with(above, new Turn(loop, 0)));
        } else if (node instanceof Schedule.Walk walk) {
            visit(walk.body(), above);
        } else if (node instanceof Schedule.Run run) {
            run.time()
                    .bind(sizes)
                    .pairs()
                    .points()
                    .forEach(pair -> slots.put(
                            Instance.of(run.instruction(), pair, 0),
                            slotOf(above, pair, run.instruction().depth())));
        }
    }

    private static List<Turn> with(List<Turn> above, Turn turn) {
        return Stream.concat(above.stream(), Stream.of(turn)).toList();
    }

    private static Slot slotOf(List<Turn> turns, long[] pair, int from) {
        List<Long> way = new ArrayList<>();
        int tileEnd = 0;
        int parallel = -1;
        int next = from;
        for (Turn turn : turns) {
            Schedule.Loop loop = turn.loop();
            parallel = loop != null && loop.manner() == Schedule.Manner.PARALLEL ? way.size() : parallel;
            way.add(loop == null ? turn.part() : pair[next++]);
            tileEnd = loop != null && loop.role() == Schedule.Role.TILE ? way.size() : tileEnd;
        }
        return new Slot(
                way.subList(0, parallel >= 0 ? parallel : tileEnd > 0 ? tileEnd : way.size()),
                way.subList(0, tileEnd),
                parallel < 0 ? OptionalLong.empty() : OptionalLong.of(way.get(parallel)));
    }
}
