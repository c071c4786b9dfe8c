package ropewalk.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import ropewalk.choice.ArrayPins;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.choice.UnfitChoice;
import ropewalk.compile.Compilation;
import ropewalk.compile.Programs;
import ropewalk.cost.NestCost;
import ropewalk.cost.Traffic;
import ropewalk.decompose.SolutionTree;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.nest.Nest;
import ropewalk.source.Diagnostic;

class PlannerTest {
    private static Compilation pinning(Compilation compilation, UnaryOperator<Pins> change) {
        return choosing(
                compilation,
                Choices.NONE.with(compilation.nests().get(0), compilation.nests(), change.apply(Pins.NONE)));
    }

    private static Compilation choosing(Compilation compilation, Choices choices) {
        return compilation.with(compilation.settings().withChoices(choices));
    }

    private static List<String> matrices(Compilation compilation) {
        return compilation.nests().stream()
                .map(nest -> compilation.plan().matrixOf(nest).toString())
                .toList();
    }

    private static NestCost cost(Compilation compilation) {
        return compilation
                .planner()
                .costOf(compilation.plan(), compilation.nests().get(0));
    }

    @Test
    void noLeafIsCheaperThanTheDefault() {
        for (String name : List.of("jacobi", "matmul", "case2", "two-permutations")) {
            Compilation compilation = Programs.thesis(name);
            Planner planner = compilation.planner();
            for (Nest nest : compilation.nests()) {
                assertThat(SolutionTree.of(nest).solutions())
                        .allSatisfy(leaf -> assertThat(planner.secondsOf(planner.planWith(nest, leaf.matrix())))
                                .isGreaterThanOrEqualTo(planner.secondsOf(compilation.plan()) * (1 - 1e-9)));
            }
        }
    }

    @Test
    void theOtherNestsFollowAPinnedOne() {
        assertThat(matrices(pinning(Programs.thesis("jacobi"), pins -> pins.withMatrix(Matrix.parse("0 1")))))
                .containsExactly("[0 1]", "[0 1]");
    }

    @Test
    void aProducerAndItsTransposingConsumerAgreeWithoutTraffic() {
        Compilation compilation = Programs.main("G, G", """
                let a := for i in 1, n cross j in 1, n returns array of i * j end for
                in a, for i in 1, n cross j in 1, n returns array of a[j,i] end for end let""");
        assertThat(matrices(compilation)).containsExactlyInAnyOrder("[1 0]", "[0 1]");
        assertThat(compilation.plan().exchanges()).isEmpty();
    }

    @Test
    void anOffsetMakesAShiftedReadLocal() {
        Compilation compilation = Programs.main("V, V", """
                let a := for i in 1, n returns array of i * i end for
                in a, for i in 1, n - 3 returns array of a[i + 3] end for end let""");
        assertThat(compilation
                        .plan()
                        .decompositionOf(compilation.nests().get(1))
                        .orElseThrow()
                        .offset())
                .containsExactly(3L);
        assertThat(compilation.plan().exchanges()).isEmpty();
    }

    @Test
    void anArrayBuiltOverAnothersElementsStaysDistributed() {
        Compilation scaled = Programs.main("V", """
                let y := for i in 1, n returns array of v[i] * i end for;
                    s := for x in y returns value of sum x end for
                in for x in y returns array of x * s end for end let""");
        assertThat(matrices(scaled)).containsOnly("[1]");
        assertThat(scaled.plan().exchanges()).isEmpty();
    }

    @Test
    void aThousandRanksPreferAGrid() {
        Compilation jacobi = Programs.thesis("jacobi");
        Compilation large = jacobi.with(jacobi.settings().withRanks(1024).withParameters(Map.of("n", 100_000L)));
        assertThat(matrices(jacobi)).containsOnly("[1 0]");
        assertThat(matrices(large)).containsOnly("[1 0; 0 1]");
        assertThat(cost(large).imbalance()).isBetween(1.0, 1.01);
    }

    @Test
    void aPinnedDChoosesTheCThatSuitsIt() {
        Compilation pinned = pinning(
                Programs.thesis("sheared"),
                pins -> pins.withArray("b", ArrayPins.NONE.withMatrix(Matrix.parse("2 -3"))));
        assertThat(matrices(pinned)).containsExactly("[2 -1]");
        assertThat(cost(pinned).traffic()).isEqualTo(Traffic.NONE);
    }

    @Test
    void aMemberOfAFamilyOfAlignmentsFixesD() {
        Compilation diagonal = Programs.main("V", "for i in 1, n returns array of g[i,i] end for");
        Compilation pinned =
                pinning(diagonal, pins -> pins.withArray("g", ArrayPins.NONE.withAlignment(Matrix.parse("0 1"))));
        assertThat(pinned.plan()
                        .layoutOf(pinned.nests().get(0).arrays().get(0))
                        .orElseThrow()
                        .matrix())
                .hasToString("[0 1]");
        assertThat(pinning(diagonal, pins -> pins.withArray("g", ArrayPins.NONE.withAlignment(Matrix.parse("1 1"))))
                        .notes())
                .extracting(Diagnostic::message)
                .containsExactly("a choice for main.1 is not used: T = [1 1] aligns no reference to g: T·F is not L");
    }

    @Test
    void aDThatWouldOverflowIsLeftOut() {
        Compilation pinned = pinning(
                Programs.thesis("sheared"),
                pins -> pins.withArray("b", ArrayPins.NONE.withMatrix(Matrix.parse("1/9999 9998/9997"))));
        assertThat(pinned.notes())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .endsWith("is beyond 100");
    }

    @Test
    void forcedReplicationSendsEverything() {
        Compilation pinned = pinning(
                Programs.thesis("shifted-transpose"),
                pins -> pins.withMatrix(Matrix.parse("1 0"))
                        .withArray("b", ArrayPins.NONE.withCopy(ArrayPins.Copy.REPLICATE)));
        assertThat(cost(pinned).traffic()).isEqualTo(new Traffic(3 * 4_000_000, 12));
    }

    @Test
    void aTinyNestStaysSequentialAndSaysSo() {
        Compilation tiny = Programs.main("integer", "for i in 1, 3 returns value of sum i * n end for");
        assertThat(tiny.notes())
                .extracting(Diagnostic::message)
                .containsExactly("main.1 stays sequential, as its messages would cost more than they save");
    }

    @Test
    void anOptionThatFitsNothingIsRefusedWithItsCause() {
        Compilation jacobi = Programs.thesis("jacobi");
        Map.of(
                        Choices.NONE.decomposing("1 0 0"),
                        "no nest has 3 loops",
                        Choices.NONE.decomposing("relax.2=1 0"),
                        "no nest is named relax.2; the program has relax.1 (i, j), main.1 (i, j)",
                        Choices.NONE.decomposing("1/2 0"),
                        "must hold integers",
                        Choices.NONE.decomposing("9999 1"),
                        "has an entry beyond 100",
                        Choices.NONE.onGrid(Grid.parse("2x3")),
                        "the grid 2x3 has 6 ranks, and the run has 4")
                .forEach((choices, cause) -> assertThatThrownBy(
                                () -> choosing(jacobi, choices).plan())
                        .isInstanceOf(UnfitChoice.class)
                        .hasMessageContaining(cause));
    }
}
