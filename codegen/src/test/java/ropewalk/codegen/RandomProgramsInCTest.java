package ropewalk.codegen;

import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.codegen.c.CProgram;
import ropewalk.codegen.c.Mpi;

/** Generated C against the interpreter. Run more with -Dropewalk.cPrograms=N, and others with -Dropewalk.firstSeed=S. */
class RandomProgramsInCTest {
    private static final int FIRST_SEED = Integer.getInteger("ropewalk.firstSeed", 0);
    private static final int PROGRAMS = Integer.getInteger("ropewalk.cPrograms", 2);

    private static Stream<DynamicTest> each(Path folder, Function<Integer, String> text, String... inputs) {
        return IntStream.range(FIRST_SEED, FIRST_SEED + PROGRAMS)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    CProgram program = CProgram.of(
                            CProgram.compilation("test.sis", text.apply(seed)),
                            Mpi.OPEN_MPI,
                            folder.resolve("seed" + seed));
                    Stream.of(inputs).forEach(input -> program.verify(2, input));
                }));
    }

    @TestFactory
    Stream<DynamicTest> sharedValuesAreNeitherChangedNorLeaked(@TempDir Path folder) {
        return each(
                folder,
                seed -> new RandomValuePrograms(seed).program(),
                "2 [1: 4 5 6] [0: [1: 1 2] [3: 9]]",
                "7 [-1: 3] [1: [0: 8 0 5]]");
    }

    @TestFactory
    Stream<DynamicTest> optimisedLoopsGiveTheSameResultsAndFaults(@TempDir Path folder) {
        return each(
                folder,
                seed -> new RandomLoopPrograms(seed).program(),
                "0 20 3 17 1",
                "2147483630 2147483647 0 19 1",
                "-2147483647 -2147483620 0 23 -2");
    }
}
