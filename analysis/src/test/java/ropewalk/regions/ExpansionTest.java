package ropewalk.regions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import ropewalk.dependence.Dependences;
import ropewalk.ir.Variable;
import ropewalk.scop.Programs;
import ropewalk.scop.Replay;
import ropewalk.scop.Scop;

class ExpansionTest {
    private static Scop expanded(String body) {
        Scop scop = Programs.only(
                Programs.c("double f(int n, double a[n][n], double b[n][n], double v[n]) {\ndouble s = 0, t;\n" + body
                        + "\nreturn s;\n}"));
        Scop expanded = Expansion.of(Dependences.of(scop));
        for (long size : new long[] {0, 1, 5}) {
            Replay.assertSameResults(expanded, Map.of("n", size));
        }
        return expanded;
    }

    private static List<String> names(Scop scop) {
        return scop.memory().keySet().stream().map(Variable::name).toList();
    }

    private static boolean carries(Scop scop, int loop) {
        return Dependences.of(scop).direct().stream()
                .anyMatch(dependence -> dependence.isCarriedBy(scop.loops().get(loop)));
    }

    @Test
    void aScalarIsFoldedIntoTheElementThatItEndsUpIn() {
        Scop scop = expanded("""
                for (int i = 0; i < n; i++) { t = v[i]; for (int k = 0; k < n; k++) t -= a[i][k]; v[i] = t / 2; }""");
        assertThat(names(scop)).containsExactlyInAnyOrder("a", "v");
        assertThat(carries(scop, 0)).isFalse();
    }

    @Test
    void anElementThatIsStillNeededHoldsNoScalar() {
        assertThat(names(expanded(
                        "for (int i = 0; i < n; i++) { t = 0; for (int k = 0; k < n; k++) t += v[k]; v[i] = t; }")))
                .contains("t_i");
    }

    @Test
    void oneElementHoldsOneScalar() {
        assertThat(names(expanded("for (int i = 0; i < n; i++) { double x = a[i][0], y = b[i][0]; v[i] = x - y; }")))
                .containsExactlyInAnyOrder("a", "b", "v", "y_i");
    }

    @Test
    void eachLiveRangeHasAnArrayOfItsOwn() {
        Scop scop = expanded("""
                for (int i = 0; i < n; i++) { t = 0; for (int j = 0; j < n; j++) { t += a[i][j]; b[i][j] = t; } }
                for (int j = n - 1; j >= 0; j -= 2) { t = 0; for (int i = 0; i < n; i++) { t += b[i][j]; a[i][j] = t; } }""");
        assertThat(names(scop)).containsExactlyInAnyOrder("a", "b", "t_i", "t_j");
        assertThat(carries(scop, 0) || carries(scop, 2)).isFalse();
    }

    @Test
    void whatOutlastsTheRegionIsCopiedOut() {
        Scop scop = expanded("""
                for (int i = 0; i < n; i++) {
                  for (int j = 0; j < n; j++) v[j] = a[i][j];
                  for (int j = i + 1; j < n; j++) { s = v[j - 1]; b[i][j] += s * v[j]; }
                }""");
        assertThat(scop.instructions()).hasSize(5);
        assertThat(carries(scop, 0)).isFalse();
    }
}
