package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Choices;
import ropewalk.codegen.c.CProgram;
import ropewalk.codegen.c.Mpi;
import ropewalk.compile.Compilation;
import ropewalk.verify.InputGenerator;

/** Random programs under random choices, on the C target. Run more with -Dropewalk.cPrograms=N, and others with -Dropewalk.firstSeed=S. */
class AnyDecompositionInCTest {
    private static final long FIRST_SEED = Long.getLong("ropewalk.firstSeed", 0);
    private static final int PROGRAMS = Integer.getInteger("ropewalk.cPrograms", 8);

    @Test
    void balancedAndWeightedBlocksAndSpreadTotalsAreAsInJava(@TempDir Path folder) {
        Compilation compilation =
                Built.compilation("""
                define main
                function main(n: integer returns array[array[integer]], integer, array[integer])
                  let m := for i in 1, n cross j in 1, n returns array of i * j - 7 end for
                  in for i in 1, n cross j in 1, i returns array of i - j end for,
                     for i in 1, n cross j in i, n returns value of sum i * j end for,
                     for j in 1, n returns array of for i in 1, n returns value of sum m[i,j] end for end for
                  end let
                end function
                """, 5, Choices.NONE.decomposing("main.4=0 1").withWeights(List.of(3, 1, 2)));
        Built java = Built.of(compilation);
        assertThat(java.code()).contains(".balanced(1)", ".balanced(-1)", ".weighted(3, 1, 2)", ".accumulate(");
        CProgram program = CProgram.of(compilation, Mpi.OPEN_MPI, folder);
        program.verify(5, "101");
        assertThat(program.record())
                .usingRecursiveComparison()
                .ignoringFields("ranks.seconds", "ranks.peakArrayBytes")
                .isEqualTo(java.verified(5, "101"));
    }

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
