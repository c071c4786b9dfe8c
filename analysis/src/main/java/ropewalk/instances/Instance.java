package ropewalk.instances;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.scop.Instruction;

/** One execution of a statement. */
public record Instance(Instruction instruction, List<Long> counters) {
    static Instance of(Instruction instruction, long[] point, int from) {
        return new Instance(
                instruction,
                Arrays.stream(point, from, from + instruction.depth()).boxed().toList());
    }

    /** Such as {@code S1(i=2, j=3)}. */
    @Override
    public String toString() {
        return IntStream.range(0, counters.size())
                .mapToObj(level -> instruction.loops().get(level).name() + "=" + counters.get(level))
                .collect(Collectors.joining(", ", instruction.name() + "(", ")"));
    }
}
