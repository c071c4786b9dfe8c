package ropewalk.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ropewalk.codegen.Subject.Effort;
import ropewalk.source.Source;

/** Generated code against the interpreter. {@code -Dprograms=N} and {@code -Dseed=S} search further. */
class RandomProgramsTest {
    private static final int PROGRAMS = Integer.getInteger("programs", 80);
    private static final int SEED = Integer.getInteger("seed", 0);

    /** Half of the programs go through the graph optimiser. */
    private static List<Subject> subjects(Function<Integer, String> program) {
        List<Source> sources = IntStream.range(SEED, SEED + PROGRAMS)
                .mapToObj(seed -> new Source("seed" + seed + ".sis", program.apply(seed)))
                .toList();
        List<Subject> subjects = new ArrayList<>(Subject.compile(sources.subList(0, PROGRAMS / 2), Effort.LOOPS));
        subjects.addAll(Subject.compile(sources.subList(PROGRAMS / 2, PROGRAMS), Effort.GRAPH_AND_LOOPS));
        return subjects;
    }

    @Test
    void sharedValuesAreNeitherChangedNorLeaked() {
        for (Subject subject : subjects(seed -> new RandomValuePrograms(seed).program())) {
            subject.assertAgrees("2 [1: 4 5 6] [0: [1: 1 2] [3: 9]]");
            subject.assertAgrees("7 [-1: 3] [1: [0: 8 0 5]]");
        }
    }

    @Test
    void optimisedLoopsGiveTheSameResultsAndFaults() {
        List<String> inputs = List.of(
                "0 20 3 17 1",
                "-9 30 3 16 -2",
                "1 18 1 40 0",
                "3 25 0 5 1",
                "4 4 2 0 0",
                "5 2 0 0 9",
                "2147483620 2147483644 3 19 2",
                "2147483630 2147483647 0 19 1",
                "-2147483647 -2147483620 0 23 -2");
        int finished = 0;
        for (Subject subject : subjects(seed -> new RandomLoopPrograms(seed).program())) {
            for (String input : inputs) {
                finished += subject.assertAgreesOrBothFault(input) ? 1 : 0;
            }
        }
        assertThat(finished).as("runs without a fault").isBetween(PROGRAMS * 4, PROGRAMS * 8);
    }
}
