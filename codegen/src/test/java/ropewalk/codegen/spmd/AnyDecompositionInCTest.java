package ropewalk.codegen.spmd;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.codegen.c.CProgram;
import ropewalk.codegen.c.Mpi;
import ropewalk.compile.Compilation;
import ropewalk.verify.InputGenerator;

/** Random programs under random choices, on the C target. Run more with -Dropewalk.cPrograms=N, and others with -Dropewalk.firstSeed=S. */
class AnyDecompositionInCTest {
    private static final long FIRST_SEED = Long.getLong("ropewalk.firstSeed", 0);
    private static final int PROGRAMS = Integer.getInteger("ropewalk.cPrograms", 8);

    @TestFactory
    Stream<DynamicTest> matchesTheInterpreterWithExactlyThePredictedTraffic(@TempDir Path folder) {
        return LongStream.range(FIRST_SEED, FIRST_SEED + PROGRAMS)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    Compilation compilation = AnyDecompositionTest.compilation(seed);
                    CProgram program = CProgram.of(compilation, Mpi.OPEN_MPI, folder.resolve("seed" + seed));
                    program.verify(
                            compilation.settings().ranks(),
                            InputGenerator.generate(compilation, Map.of("n", 7L, "m", 3L), seed));
                    program.verify(
                            3, InputGenerator.generate(compilation, Map.of("n", seed % 3, "m", seed % 5 - 2), seed));
                }));
    }
}
