package ropewalk.codegen.sisal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.mapping.Mapping;
import ropewalk.source.CompileError;

class RefusalsTest {
    private static void assertRefused(Compilation compilation, String start) {
        assertThatThrownBy(() -> SisalTarget.generate(compilation))
                .isInstanceOfSatisfying(
                        CompileError.class,
                        error -> assertThat(error.diagnostics().get(0).render()).startsWith(start));
    }

    private static Compilation matmul(Choices choices) {
        return Programs.choosing(Programs.thesis("matmul"), choices);
    }

    @Test
    void aPinnedChoiceThatCannotBeExpressedIsNamedAtItsNest() {
        String start = "test.sis:7:3: error: SPMD SISAL cannot express ";
        assertRefused(matmul(Choices.NONE.mapping(Mapping.parse("cyclic"))), start + "the cyclic mapping of main.1");
        assertRefused(
                matmul(Choices.NONE.decomposing("1 0 0; 0 1 0")), start + "the processor grid C = [1 0 0; 0 1 0]");
        assertRefused(matmul(Choices.NONE.decomposing("0 0 1")), start + "C = [0 0 1], which spreads the reduction");
    }

    @Test
    void weightsAreRefused() {
        assertRefused(
                matmul(Choices.NONE.withWeights(List.of(2, 1))),
                "test.sis:6:1: error: SPMD SISAL cannot express ranks of different weights");
    }

    @Test
    void aGridThatOnlyThePlannerChoseGivesWayToBlocks() {
        Compilation free = Programs.thesis("matmul");
        Compilation onMany = free.with(free.settings().withRanks(16));
        assertThat(onMany.plan().matrixOf(onMany.nests().get(0)).rows()).isGreaterThan(1);

        SisalProgram spmd = SisalTarget.generate(onMany);

        assertThat(spmd.notes())
                .singleElement()
                .satisfies(note -> assertThat(note.render())
                        .startsWith("test.sis:7:3: note: SPMD SISAL cannot express the processor grid")
                        .contains("so it uses C = ["));
        String input = Programs.thesisInput("matmul");
        Programs.assertAgrees(onMany, spmd, Programs.built(spmd.compilation()).run(3, input), input);
    }

    @Test
    void eachCallOfAFunctionGivesWayByItself() {
        Compilation free = Programs.compilation("""
                define main
                type Grid = array[array[integer]];
                function times(n: integer; a, b: Grid returns Grid)
                  for i in 1, n cross j in 1, n
                  returns array of for k in 1, n returns value of sum a[i,k] * b[k,j] end for
                  end for
                end function
                function main(n: integer; a, b: Grid returns Grid) times(n, times(n, a, b), b) end function
                """);
        Compilation onMany = free.with(free.settings().withRanks(16));

        SisalProgram spmd = SisalTarget.generate(onMany);

        assertThat(spmd.notes()).isNotEmpty();
        assertThat(spmd.plan().decompositions()).hasSize(2);
        String input = Programs.thesisInput("matmul");
        Programs.assertAgrees(onMany, spmd, Programs.built(spmd.compilation()).run(3, input), input);
    }

    @Test
    void streamsAndUnionsAreNamedWhereTheyAreMade() {
        assertRefused(Programs.compilation("""
                define main
                function main(n: integer returns integer)
                  stream_size(for i in 1, n returns stream of i when i > 2 end for)
                end function
                """), "test.sis:3:15: error: SPMD SISAL cannot express a stream");
        assertRefused(Programs.compilation("""
                define main
                function main(u: union[a; b] returns boolean) is a(u) end function
                """), "test.sis:2:1: error: SPMD SISAL cannot express a union");
    }

    @Test
    void aCFunctionIsNamedAtItsDeclaration() {
        assertRefused(
                Programs.compilation("""
                %$c=erf
                define main
                global erf(x: real returns real)
                function main(x: real returns real) erf(x) end function
                """), "test.sis:3:1: error: SPMD SISAL cannot express a call of a C function");
    }

    @Test
    void anSpmdProgramIsNotDistributedAgain() {
        Compilation spmd = SisalTarget.generate(Programs.thesis("sheared")).compilation();

        assertThat(spmd.plan().isDistributed()).isFalse();
        assertThatThrownBy(() -> SisalTarget.generate(spmd)).hasMessageContaining("is SPMD SISAL already");
    }
}
