package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Choices;
import ropewalk.codegen.c.CProgram;
import ropewalk.codegen.c.Mpi;
import ropewalk.compile.Compilation;
import ropewalk.cost.RunRecord;
import ropewalk.mapping.Mapping;
import ropewalk.plan.Pipelines;
import ropewalk.testing.Repository;

/** Loops that are tiled through time. Run more with -Dropewalk.programs=N, and others with -Dropewalk.firstSeed=S. */
class PipelineTest {
    private static final long FIRST_SEED = Long.getLong("ropewalk.firstSeed", 0);
    private static final int PROGRAMS = Integer.getInteger("ropewalk.programs", 20);

    private static Compilation random(long seed) {
        Random random = new Random(new Random(seed).nextLong());
        Mapping mapping = seed % 4 == 3 ? new Mapping.BlockCyclic(1 + random.nextInt(3)) : Mapping.BLOCK;
        return Built.compilation(
                RandomTimeLoop.write(random), 3, Choices.NONE.decomposing("1 0").mapping(mapping));
    }

    private static Compilation benchmark(String name) {
        return Built.compilation(Repository.read(Repository.path("bench/programs/" + name + ".sis")), 3, Choices.NONE);
    }

    private static Compilation stepping(String bounds, String element) {
        return Built.compilation("""
                define main
                function main(n, steps: integer returns array[array[integer]])
                  for initial t := 0; a := for i in 1, n cross j in 1, n returns array of i * j end for
                  while t < steps repeat t := old t + 1; a := for %s returns array of %s end for
                  returns value of a end for
                end function
                """.formatted(bounds, element), 3, Choices.NONE.decomposing("1 0"));
    }

    @Test
    void randomLoopsMatchTheInterpreterWithExactlyThePredictedTraffic() {
        List<Built> programs = Built.all(LongStream.range(FIRST_SEED, FIRST_SEED + PROGRAMS)
                .mapToObj(PipelineTest::random)
                .toList());
        for (Built program : programs) {
            program.verified(1, "23 2 37");
            program.verified(3, "41 3 9");
            program.verified(4, "2 1 3");
            program.verified(2, "5 2 0");
        }
        assertThat(programs)
                .filteredOn(program -> program.code().contains("beginPipeline"))
                .hasSizeGreaterThan(PROGRAMS / 2);
    }

    @Test
    void soTheyDoInC(@TempDir Path folder) {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS / 5; seed++) {
            CProgram program = CProgram.of(random(seed), Mpi.OPEN_MPI, folder.resolve("seed" + seed));
            program.verify(1 + (int) (seed % 3), "41 2 35");
        }
    }

    @Test
    void theMessagesAreThoseOfThePlainLoop() {
        for (String name : List.of("stencil2d", "heat3d", "life", "shortest-paths")) {
            Compilation tiled = benchmark(name);
            Compilation plain = tiled.with(tiled.settings().withPlain(true));
            assertThat(Pipelines.of(tiled.plan())).as(name).hasSize(1);
            assertThat(Pipelines.of(plain.plan())).as(name).isEmpty();
            List<RunRecord> records = Built.all(List.of(tiled, plain)).stream()
                    .map(program -> program.verified(
                            3, program.input(Map.of("n", name.equals("heat3d") ? 5L : 17L, "steps", 34L))))
                    .toList();
            assertThat(records.get(0).measured()).isEqualTo(records.get(1).measured());
            assertThat(records.get(0).ranks().get(1).iterations())
                    .isEqualTo(records.get(1).ranks().get(1).iterations());
        }
    }

    @Test
    void aLoopIsLeftAloneIfARowMayReadAnyOtherOrTheRowsChange() {
        String square = "i in 1, n cross j in 1, n";
        assertThat(Pipelines.of(stepping(square, "old a[i, j] + 1").plan())).hasSize(1);
        assertThat(List.of(
                        stepping(square, "old a[j, i]"),
                        stepping(square, "old a[n + 1 - i, j]"),
                        stepping(square, "old a[mod(i * i, n) + 1, j]"),
                        stepping("i in t, n cross j in 1, n", "old a[i, j]"),
                        stepping("i in 1, n cross j in 1, i", "old a[i, j]")))
                .allSatisfy(compilation ->
                        assertThat(Pipelines.of(compilation.plan())).isEmpty());
    }

    @Test
    void aRowIsOverwrittenOnlyIfItReadsNoNeighbourInIt(@TempDir Path folder) {
        String square = "i in 1, n cross j in 1, n";
        List<Compilation> compilations = Stream.of(
                        "mod(old a[i, j] + old a[i, t] * old a[t, j] + old a[i, i], 1009)",
                        "if t < 5 then old a[i, t + 2] else old a[i, j] + 1 end if",
                        "old a[i, max(j - 1, 1)] + 1",
                        "old a[i, j] + old a[max(i - 1, 1), j]")
                .map(element -> stepping(square, element))
                .toList();
        List<Built> programs = Built.all(compilations);
        assertThat(programs)
                .extracting(program -> program.code().contains("takeOver"))
                .containsExactly(true, true, false, false);
        for (Built program : programs) {
            program.verified(1, "40 39");
            program.verified(3, "7 7");
        }
        assertThat(programs.get(1).program().run(2, "5 4").message())
                .endsWith("subscript 6 is outside the bounds 1..5");
        CProgram.of(compilations.get(0), Mpi.OPEN_MPI, folder).verify(2, "40 39");
    }

    @Test
    void anOverwrittenRowTakesTwoStepsAtOnce(@TempDir Path folder) {
        List<Compilation> compilations = Stream.of(
                        "if i > t & j >= t then mod(old a[i, j] - old a[i, t] * old a[t, j], 1009) else old a[i, j] end if",
                        "mod(old a[i, j] * 3 + old a[i, n + 1 - t] - old a[i, i] * t + old a[1, j], 1009)",
                        "old a[i, j] + 100 / (old a[i, t] - 77)")
                .map(element -> stepping("i in 1, n cross j in 1, n", element))
                .toList();
        List<Built> programs = Built.all(compilations);
        assertThat(programs).allMatch(program -> program.code().contains("takeOverTwice"));
        for (Built program : programs.subList(0, 2)) {
            program.verified(1, "70 69");
            program.verified(3, "36 35");
            program.verified(2, "9 2");
        }
        assertThat(programs.get(1).program().run(1, "9 10").message()).contains("subscript 0 is outside the bounds");
        CProgram.of(compilations.get(0), Mpi.OPEN_MPI, folder.resolve("pivot")).verify(2, "70 69");
        CProgram.of(compilations.get(2), Mpi.OPEN_MPI, folder.resolve("fault")).verify(1, "40 39");
    }

    @Test
    void diagonalBlocksReadTheirColumnsFromCopies(@TempDir Path folder) {
        Compilation byRows = stepping("i in 1, n cross j in 1, n", "old a[j, i] * 2 + j");
        Compilation diagonal = byRows.with(byRows.settings().withChoices(Choices.NONE.decomposing("1 1")));
        Built java = Built.of(diagonal);
        assertThat(java.code()).contains("rank.columns(");
        java.verified(3, "150 3");
        CProgram.of(diagonal, Mpi.OPEN_MPI, folder).verify(2, "150 3");
    }

    @Test
    void stepsThatAreWaitingDoNotKeepAGridEach() {
        Compilation forced =
                Built.compilation("""
                define main
                function main(n, steps: integer returns integer)
                  for initial t := 0; a := for i in 1, n cross j in 1, n returns array of i * j end for
                  while t < steps repeat
                    t := old t + 1;
                    f := for i in 0, n cross j in 1, n returns array of i + j * t end for;
                    a := for i in 1, n cross j in 1, n returns array of old a[i, j] + f[i - 1, j] end for
                  returns value of a
                  end for[n, n]
                end function
                """, 2, Choices.NONE.decomposing("main.2=0 0").decomposing("main.3=1 0"));
        assertThat(Pipelines.of(forced.plan())).hasSize(1);
        assertThat(Built.of(forced).verified(1, "40 30").ranks().get(0).peakArrayBytes())
                .isLessThan(5 * 41 * 40 * Integer.BYTES);
    }

    @Test
    void aFaultInARowThatWasPutOffIsStillMet(@TempDir Path folder) {
        Compilation dividing = stepping("i in 1, n cross j in 1, n", "old a[i, j] / (i + t - 12)");
        Built java = Built.of(dividing);
        java.verified(2, "6 5");
        assertThat(java.program().run(2, "6 6").message()).contains("integer division by zero");
        CProgram.of(dividing, Mpi.OPEN_MPI, folder).verify(2, "6 6");
    }
}
