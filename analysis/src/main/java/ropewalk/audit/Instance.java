package ropewalk.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.scop.Instruction;

/** One execution of an instruction. Instances compare in the order of the source. */
record Instance(Instruction instruction, List<Long> counters) implements Comparable<Instance> {
    /** From the first coordinates of a point. */
    static Instance of(Instruction instruction, long[] point) {
        return new Instance(instruction, slice(point, 0, instruction.depth()));
    }

    static List<Long> slice(long[] point, int from, int to) {
        List<Long> part = new ArrayList<>(to - from);
        Arrays.stream(point, from, to).forEach(part::add);
        return part;
    }

    @Override
    public int compareTo(Instance other) {
        for (int level = 0; ; level++) {
            int order = instruction
                    .position()
                    .get(level)
                    .compareTo(other.instruction.position().get(level));
            if (order != 0 || level == Math.min(counters.size(), other.counters.size())) {
                return order;
            }
            order = counters.get(level).compareTo(other.counters.get(level));
            if (order != 0) {
                return instruction.loops().get(level).stride() > 0 ? order : -order;
            }
        }
    }

    @Override
    public String toString() {
        return IntStream.range(0, counters.size())
                .mapToObj(level -> instruction.loops().get(level).name() + "=" + counters.get(level))
                .collect(Collectors.joining(", ", instruction.name() + "(", ")"));
    }
}
