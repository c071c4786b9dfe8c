package ropewalk.spread;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import ropewalk.align.Alignment;
import ropewalk.c.CReader;
import ropewalk.c.Preprocessing;
import ropewalk.choice.Pins;
import ropewalk.choice.UnfitChoice;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Settings;
import ropewalk.cost.Traffic;
import ropewalk.decompose.Need;
import ropewalk.decompose.Solution;
import ropewalk.decompose.SolutionTree;
import ropewalk.dependence.Dependences;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Mapping;
import ropewalk.report.RegionsJson;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scheduler.Scheduler;
import ropewalk.scop.Scops;
import ropewalk.source.Source;

class DistributorTest {
    private static final String PRODUCT = """
            for (int i = 0; i < n; i++)
              for (int j = 0; j < n; j++)
                for (int k = 0; k < n; k++)
                  a[i][j + 1] += b[i][k] * c[k][j];
            """;

    private static Distributor distribute(String loops, Pins pins) {
        return distribute(loops, pins, true, 4, Map.of());
    }

    /** With tiles, on two ranks, for n = 2048. */
    private static Distributor sized(String loops) {
        return distribute(loops, Pins.NONE, false, 2, Map.of("n", 2048L));
    }

    private static Distributor distribute(String loops, Pins pins, boolean plain, int ranks, Map<String, Long> sizes) {
        String text = "void kernel(int n, double a[n][n + 1], double b[n][n], double c[n][n]) {\n" + loops + "}\n";
        Dependences dependences = Dependences.of(Scops.of(CReader.read(new Source("test.c", text), Preprocessing.NONE))
                .get(0));
        Wishes wishes = new Wishes(Strategy.AUTO, List.of(), List.of(), false, plain);
        return Distributor.of(Scheduler.of(dependences, wishes, sizes), dependences, pins, ranks, sizes, false);
    }

    private static List<Mapping> mappings(String loops) {
        return distribute(loops, Pins.NONE).distribution().orElseThrow().templates().stream()
                .map(Processors::mapping)
                .toList();
    }

    @Test
    void aMatrixThatADependenceForbidsIsRefusedWithIt() {
        assertThatThrownBy(() -> distribute(PRODUCT, Pins.NONE.withMatrix(Matrix.parse("0 0 1"))))
                .isInstanceOf(UnfitChoice.class)
                .hasMessageStartingWith("C = [0 0 1] cannot be used for kernel.1: a[i][j+1] on line 5 reads what");
    }

    @Test
    void aNestHasTheAlignmentsAndTheTreeOfAForall() {
        RegionNest nest = RegionNest.of(distribute(PRODUCT, Pins.NONE)).get(0);
        assertThat(nest.chosen()).hasToString("[1 0 0]");
        Alignment.Aligned own =
                (Alignment.Aligned) Alignment.of(nest, nest.references().get(0));
        assertThat(own.matrix()).hasToString("[1 0; 0 1]");
        assertThat(own.offset()).hasToString("[0, 0]");
        assertThat(Alignment.of(nest, nest.references().get(1))).isInstanceOf(Alignment.Inconsistent.class);

        Solution rows = Solution.of(nest, nest.chosen());
        assertThat(rows.layouts().get("b")).hasToString("[1 0]");
        assertThat(rows.needs()).containsExactly(Need.REPLICATE);
        assertThat(SolutionTree.of(nest).solutions())
                .map(solution -> solution.matrix().toString())
                .contains("[1 0 0]", "[0 1 0]", "[1 0 0; 0 1 0]");
    }

    @Test
    void theReportHasTheKeysOfAForall() throws JsonProcessingException {
        Source source = new Source("wave.c", """
                void kernel(int n, double a[n + 1][n]) {
                  for (int i = 1; i < n; i++)
                    for (int j = 1; j < n; j++)
                      a[i + 1][j] = a[i][j] + a[i + 1][j - 1];
                }
                """);
        JsonNode nest = new ObjectMapper()
                .readTree(RegionsJson.of(new ImperativeCompilation(List.of(source), Settings.DEFAULT)))
                .at("/nests/0");
        assertThat(nest.at("/references/0/alignment")).hasToString("{\"T\":[[1,0],[0,1]],\"t\":[1,0]}");
        JsonNode chosen = nest.get("solutions").get(nest.get("chosen").asInt());
        assertThat(chosen.get("C")).isEqualTo(chosen.at("/D/a")).isEqualTo(nest.at("/phases/0/statements/0/C"));
        assertThat(chosen.get("needs")).hasToString("[\"halo\"]");
    }

    @Test
    void theMappingFollowsTheShapeOfTheWork() {
        assertThat(mappings(PRODUCT)).containsExactly(Mapping.BLOCK);
        assertThat(mappings(PRODUCT.replace("j < n", "j < i"))).containsExactly(new Mapping.Block(1));
        assertThat(mappings("""
                        for (int k = 0; k < n; k++)
                          for (int i = k + 1; i < n; i++)
                            for (int j = k + 1; j < n; j++)
                              a[i][j] -= a[i][k] * a[k][j];
                        """)).singleElement().isInstanceOf(Mapping.BlockCyclic.class);
    }

    @Test
    void theWholeCostCountsTheScatterAndTheGather() {
        Distributor onePass = sized("for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i][j] = b[i][j] + 1;");
        // The other rank gets half of b, and gives back half of a.
        assertThat(onePass.handover().orElseThrow().traffic()).isEqualTo(new Traffic(2 * 1024 * 2048 * 8, 2));
        assertThat(onePass.why()).contains("move 33,554,432 bytes more", "slower than rank 0 alone");
        assertThat(sized(PRODUCT).why()).contains("a whole run takes").doesNotContain("slower");
    }

    @Test
    void aStencilsTilesThroughTimeAreDealtRoundAndRound() {
        Distributor stencil = sized("""
                for (int t = 0; t < 500; t++) {
                  for (int i = 1; i < n - 1; i++)
                    for (int j = 1; j < n - 1; j++)
                      b[i][j] = c[i - 1][j] + c[i + 1][j] + c[i][j - 1] + c[i][j + 1];
                  for (int i = 1; i < n - 1; i++)
                    for (int j = 1; j < n - 1; j++)
                      c[i][j] = b[i - 1][j] + b[i + 1][j] + b[i][j - 1] + b[i][j + 1];
                }
                """);
        assertThat(stencil.distribution().orElseThrow().templates())
                .map(Processors::mapping)
                .singleElement()
                .isInstanceOf(Mapping.BlockCyclic.class);
    }

    @Test
    void aRegionThatWouldMostlyWaitStaysOnRankZero() {
        Distributor distributor = distribute("""
                for (int i = 1; i < n; i++)
                  for (int j = 0; j < 4; j++)
                    a[i][j] = a[i - 1][0] + a[i - 1][3 - j];
                """, Pins.NONE);
        assertThat(distributor.distribution()).isEmpty();
        assertThat(distributor.why()).startsWith("It stays on rank 0, as spreading it would cost more than it gains");
    }
}
