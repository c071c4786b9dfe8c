package ropewalk.codegen.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.cost.RunRecord;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Transport;
import ropewalk.source.Source;
import ropewalk.testing.FibreText;
import ropewalk.testing.Repository;
import ropewalk.verify.InProcess;

class ThesisProgramsTest {
    @ParameterizedTest
    @MethodSource("ropewalk.codegen.sisal.Programs#thesisNames")
    void givesTheKnownResultsUnderTheDefaultPlanAndByTheOutermostLoop(String name) {
        String expected = Repository.read(Repository.path("test-support/data/thesis/" + name + ".out"));
        Compilation free = Programs.thesis(name);
        Set<String> checked = new HashSet<>();
        for (Compilation compilation : List.of(free, Programs.byOutermostLoops(free))) {
            SisalProgram spmd = SisalTarget.generate(compilation);
            assertThat(spmd.plan().decompositions()).hasSameSizeAs(compilation.nests());
            if (checked.add(spmd.source().text())) {
                InProcess program = Programs.built(spmd.compilation());
                // No loop of these inputs has as many as 19 iterations.
                for (int ranks : List.of(1, 2, 3, 7, 19)) {
                    Outcome run = program.run(ranks, Programs.thesisInput(name));
                    assertThat(run.message()).isEmpty();
                    FibreText.assertSameValues(run.output(), expected);
                }
            }
        }
    }

    /** The Java target's messages come from the same plan, through other loops and another library. */
    @ParameterizedTest
    @ValueSource(strings = {"jacobi", "matmul", "case2", "two-permutations", "singular"})
    void sendsAsManyBytesAsTheJavaTarget(String name) {
        Compilation compilation = Programs.byOutermostLoops(Programs.thesis(name));
        String input = Programs.thesisInput(name);
        RunRecord java =
                RunRecord.parse(Programs.built(compilation).run(2, input).measurements());
        RunRecord sisal =
                RunRecord.parse(Programs.built(SisalTarget.generate(compilation).compilation())
                        .run(2, input)
                        .measurements());

        long wholeInputs =
                sisal.broadcasts().stream().mapToLong(Long::longValue).sum();
        assertThat(java.measured().bytes()).isPositive();
        assertThat(sisal.measured().bytes() - wholeInputs)
                .isEqualTo(java.measured().bytes() + java.scatterBytes() + java.gatherBytes());
    }

    @Test
    void aRankComputesOnlyItsOwnBlock() {
        SisalProgram spmd = SisalTarget.generate(Programs.byOutermostLoops(Programs.compilation("""
                define main
                function main(n: integer returns array[real])
                  for i in 1, n returns array of real(i) end for
                end function
                """)));

        Outcome run = Programs.built(spmd.compilation()).run(3, "6", DoublingRankOne::new);

        FibreText.assertSameValues(
                run.output(), "[ 1,6: 1.000000e+00 2.000000e+00 6.000000e+00 8.000000e+00 5.000000e+00 6.000000e+00 ]");
    }

    private record DoublingRankOne(Transport real) implements Transport {
        @Override
        public int rank() {
            return real.rank();
        }

        @Override
        public int size() {
            return real.size();
        }

        @Override
        public void send(int peer, Object buffer, int count) {
            if (rank() == 1 && buffer instanceof float[] values) {
                IntStream.range(0, count).forEach(k -> values[k] *= 2);
            }
            real.send(peer, buffer, count);
        }

        @Override
        public void receive(int peer, Object buffer, int count) {
            real.receive(peer, buffer, count);
        }
    }

    @Test
    void keepsTheUsersNamesAndExplainsEachNestAndTransfer() {
        assertThat(SisalTarget.generate(Programs.thesis("jacobi")).source().text())
                .contains(
                        "type Grid = array[array[real]];",
                        "function main(n: integer; tolerance: real; start: Grid returns integer, Grid)",
                        "% relax.1, line 8. C = [1 0], block",
                        "for i in first, last cross j in 0, n + 1",
                        "else (x[i - 1, j] + x[i + 1, j] + x[i, j - 1] + x[i, j + 1]) * 0.25",
                        "% x[i-1,j] and x[i+1,j] need a halo from the neighbours.",
                        "steps := old steps + 1;",
                        "largest := sm_reduceR(my_largest, 4, dep)");
    }

    @Test
    void theTextDoesNotDependOnTheRanksOrTheSizes() {
        Compilation jacobi = Programs.byOutermostLoops(Programs.thesis("jacobi"));
        Compilation other = jacobi.with(jacobi.settings().withRanks(13).withParameters(Map.of("n", 77L)));

        assertThat(SisalTarget.generate(other).source().text())
                .isEqualTo(SisalTarget.generate(jacobi).source().text());
    }

    @Test
    void theIf1RunsToo() {
        Compilation jacobi = Programs.thesis("jacobi");
        SisalProgram spmd = SisalTarget.generate(jacobi);
        String input = Programs.thesisInput("jacobi");

        InProcess program =
                Programs.built(new Compilation(List.of(new Source("jacobi-spmd.if1", spmd.if1())), Settings.DEFAULT));

        Programs.assertAgrees(jacobi, spmd, program.run(3, input), input);
    }
}
