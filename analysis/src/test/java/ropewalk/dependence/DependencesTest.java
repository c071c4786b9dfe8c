package ropewalk.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.regions.Verdict;
import ropewalk.regions.Verdicts;
import ropewalk.scop.Programs;
import ropewalk.scop.Replay;
import ropewalk.scop.Scop;
import ropewalk.sets.Relation;

class DependencesTest {
    private static List<String> flows(String sample, Function<ReducedGraph.Edge, String> vector) {
        Scop scop = Programs.only(Programs.sample(sample));
        return ReducedGraph.of(scop, Dependences.of(scop).valueBased()).edgeSet().stream()
                .map(edge ->
                        edge.dependence().source() + " " + edge.dependence().sink() + " " + vector.apply(edge))
                .toList();
    }

    @Test
    void thePolynomialProductHasDistanceOneOne() {
        assertThat(flows("polynomial-product.loop", ReducedGraph.Edge::distances))
                .containsExactlyInAnyOrder("S1 S2 (1, 1)", "S2 S2 (1, 1)");
    }

    @Test
    void aProductOfParametersHidesNoDependence() {
        assertThat(flows("unknown_dependence.c", ReducedGraph.Edge::distances)).containsExactly("S1 S1 (1, -2)");
        assertThat(flows("unknown_dependence.c", ReducedGraph.Edge::directions)).containsExactly("S1 S1 (<, >)");
    }

    @Test
    void stridesShowInDistances() {
        assertThat(flows("stride_offset.c", ReducedGraph.Edge::distances))
                .containsExactlyInAnyOrder("S1 S1 (3, 0)", "S1 S1 (0, 2)");
    }

    @Test
    void aDistanceThatVariesHasADirection() {
        assertThat(flows("doubling-slices.c", ReducedGraph.Edge::distances)).containsExactly("S1 S1 (<)");
    }

    @Test
    void everyReadOfTheFirstLevelComesBeforeItsWrite() {
        assertThat(Dependences.of(Programs.only(Programs.sample("fusion_anti_dependence.c")))
                        .direct())
                .anyMatch(dependence -> dependence.kind() == Dependence.Kind.ANTI
                        && dependence.pairs().isEqualTo(Relation.parse("[n] -> { [q] -> [0] : 0 <= q < n }")));
    }

    @Test
    void anUncertainWriteHidesNoOther() {
        Scop scop = Programs.only(Programs.c("""
                void f(int n, double a[n], double b[n]) {
                  for (int i = 0; i < n; i++) { a[i] = 1; if (b[i] > 0) a[i] = 2; b[i] = a[i]; }
                }"""));
        assertThat(Dependences.of(scop).valueBased())
                .extracting(flow -> flow.source() + " " + flow.sink() + " " + flow.exact())
                .containsExactlyInAnyOrder("S1 S3 false", "S2 S3 false");
    }

    @Test
    void whatIsTooHardToComputeIsTakenToBeADependence() {
        Scop scop = Programs.only(Programs.c("""
        void f(int n, double *a) {
          for (long i = 0; i < n; i++)
            for (long j = 0; j < n; j++)
              a[1099511627791L * i + 3099511627777L * j] = a[2099511627803L * i + 4099511627689L * j];
        }"""));
        Dependences dependences = Dependences.of(scop);
        for (List<Dependence> found :
                List.of(dependences.memoryBased(), dependences.valueBased(), dependences.direct())) {
            assertThat(found).anyMatch(flow -> flow.kind() == Dependence.Kind.FLOW && !flow.exact());
        }
        assertThat(Verdicts.of(dependences, scop.loops().get(0)))
                .isInstanceOfAny(Verdict.Sequential.class, Verdict.Unanalysed.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nussinov.c",
                "parity_guard.c",
                "modulo_subscript.c",
                "linear-recurrence.c",
                "negative_range.c",
                "wavefront.c",
                "polynomial-product.loop"
            })
    void samplesAgreeWithTheirRuns(String sample) {
        Scop scop = Programs.only(Programs.sample(sample));
        Map<String, Long> given = Map.of("n", 5L, "steps", 3L);
        Map<String, Long> sizes = Replay.sizes(scop, given);
        Observed seen = new Observed(scop, given);
        assertThat(Observed.listed(Dependences.of(scop).memoryBased(), sizes)).isEqualTo(seen.memoryBased());
        assertThat(Observed.listed(Dependences.of(scop).valueBased(), sizes)).isEqualTo(seen.valueBased());
    }
}
