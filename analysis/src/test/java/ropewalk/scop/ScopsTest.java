package ropewalk.scop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.execute.Arguments;
import ropewalk.execute.KernelInterpreter;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Unit;
import ropewalk.sets.Affine;
import ropewalk.sets.Relation;
import ropewalk.source.Diagnostic;

class ScopsTest {
    private static Scop region(String parameters, String body) {
        return Programs.only(Programs.c("void f(" + parameters + ") {\n" + body + "\n}\n"));
    }

    private static Access write(Scop scop) {
        List<Access> accesses =
                scop.instructions().get(scop.instructions().size() - 1).accesses();
        return accesses.get(accesses.size() - 1);
    }

    private static void assertElements(Access access, String expected) {
        assertThat(access.elements().isEqualTo(Relation.parse(expected)))
                .as(access.elements().toString())
                .isTrue();
    }

    private static boolean assumptionsHold(Scop scop, Map<String, Long> sizes) {
        Map<Variable, Long> values = Arguments.integers(Kernel.of(scop.unit(), scop.procedure()), sizes, 0);
        return scop.assumptions().stream()
                .allMatch(assumption -> KernelInterpreter.evaluate(
                                scop.unit(), Exprs.choose(assumption, Expr.Constant.of(1), Expr.Constant.of(0)), values)
                        == 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (int i = n; i >= -n; i -= 3) a[i / 2 + n][i % 3 + 2] += i;",
                "for (int t = 0; t < n; t += 4) for (int i = t; i < (t + 4 < n ? t + 4 : n); i++) a[t][i] = i;",
                "for (int i = 0; i < n; i++) { int m = i + 1; if (m & 1) a[m][m >> 1] = m; else a[0][m] = 1; }",
                "int k = 2; for (int i = 0; i < n; i++) for (int j = 0; j < 2; j++) { a[i][k] = k; k += 1; } a[0][0] = k;",
                "int i, j = 7; for (i = 0; i < n; i += 2) for (j = 1; j < i; j++) a[i][j] = 1; a[0][0] = i; a[0][1] = j;",
                "int i, j; for (i = 0; i < n; i++) { for (j = 0; j < i; j++) a[i][j] = 1; a[j][i] = 2; }",
                "int i, j; for (i = 0; i < n; i++) { for (j = 0; j < n; j++) if (a[i][j] > 0.6) break; a[i][j] = 0; for (j = 0; j < 2; j++) a[j][i] += 1; }",
                "for (int i = 0; i < n; i++) { if (i % 3 == 0) continue; if (a[i][0] < 0.5) continue; double t = a[i][1]; a[i][2] = t * t; }",
                "for (int i = 0; i < n; i++) { double w[3]; for (int j = 0; j < 3; j++) w[j] = a[i][j]; a[i][0] = w[1] + w[2]; }",
                "for (int i = 0; i < n; i++) { int m = i; if (a[i][0] > 0.5) m = 0; a[m][1] += 1; }"
            })
    void instancesInOrderDoWhatTheSourceDoes(String body) {
        Scop scop = region("int n, double a[3 * n + 5][3 * n + 5]", body);
        for (long size : new long[] {0, 1, 6}) {
            Replay.assertSameResults(scop, Map.of("n", size));
        }
    }

    @Test
    void divisionTruncatesTowardsZero() {
        assertElements(
                write(region("double a[9]", "for (int i = -3; i <= 3; i += 3) a[i / 2 + 4] = 0;")),
                "{ [-3] -> [3]; [0] -> [4]; [3] -> [5] }");
    }

    @Test
    void aCounterThatAdvancesWithTheWindowIsSubstituted() {
        Scop scop = Programs.only(Programs.sample("deep_window_counter.c"));
        assertThat(scop.instructions()).hasSize(1);
        Access weight = scop.instructions().get(0).accesses().stream()
                .filter(access -> access.array().name().equals("weight"))
                .findFirst()
                .orElseThrow();
        assertThat(weight.subscripts().get(1))
                .contains(Affine.variable("dy")
                        .times(4)
                        .plus(Affine.variable("dx"))
                        .plus(7));
    }

    @Test
    void flatSubscriptsBecomeRows() {
        Scop scop = region("int l, int n, int m, double *a", """
                for (int i = 0; i < l; i++) for (int j = 0; j < n; j++) for (int k = 0; k < m + 2; k++)
                  a[(i * n + n - 1 - j) * (m + 2) + k] = 0;""");
        assertElements(
                write(scop),
                "[l, n, m] -> { [i, j, k] -> [i, n - 1 - j, k] : 0 <= i < l and 0 <= j < n and 0 <= k < m + 2 }");
        assertThat(scop.assumptions()).isEmpty();
    }

    @Test
    void rowsThatAreNotProvedAreAssumed() {
        Scop scop = region(
                "int n, int m, int pitch, double *a",
                "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) a[i * pitch + j] = 0;");
        assertThat(write(scop).certain()).isTrue();
        assertThat(assumptionsHold(scop, Map.of("n", 3L, "m", 5L, "pitch", 5L))).isTrue();
        assertThat(assumptionsHold(scop, Map.of("n", 3L, "m", 5L, "pitch", 4L))).isFalse();
    }

    @Test
    void aSubscriptThatAlwaysLeavesItsRowIsUnknown() {
        Scop scop = region(
                "int n, double *a", "for (int i = 1; i < n; i++) for (int j = 0; j <= n; j++) a[i * n + j] = 0;");
        assertThat(write(scop).certain()).isFalse();
        assertThat(scop.notes())
                .extracting(Diagnostic::message)
                .containsExactly("a subscript of a[i*n+j] is not affine, so it is taken to have any value");
    }

    @Test
    void anIrregularLoopKeepsWhatIsKnownOfItsSubscripts() {
        Access write = write(Programs.only(Programs.sample("runtime_step.c")));
        assertThat(write.certain()).isFalse();
        assertElements(write, "[n] -> { [r] -> [r, c] : 1 <= r < n and 0 <= c < n }");
    }

    @Test
    void aCalleeReachesTheRowThatItIsGiven() {
        String callee =
                "static double use(int n, double *row) { for (int k = 1; k < n; k++) row[k] = 0; return row[0]; }\n";
        Scop scop = Programs.only(Programs.c(callee + """
                void f(int n, double a[9][20], double b[9]) {
                #pragma scop
                  for (int i = 0; i < 9; i++) b[i] = use(n, a[i]);
                #pragma endscop
                }"""));
        List<Access> accesses = scop.instructions().get(0).accesses();
        assertElements(accesses.get(0), "{ [i] -> [i, 0] : 0 <= i < 9 }");
        assertElements(accesses.get(1), "[n] -> { [i] -> [i, k] : 0 <= i < 9 and 1 <= k < n }");
        assertThat(assumptionsHold(scop, Map.of("n", 20L))).isTrue();
        assertThat(assumptionsHold(scop, Map.of("n", 21L))).isFalse();
    }

    @Test
    void aCalleesGlobalsAreTouched() {
        Scop scop = Programs.only(Programs.c("""
                int seed;
                static int next(void) { seed = seed * 5 % 7; return seed; }
                void f(int n, int a[restrict n]) { for (int i = 0; i < n; i++) a[i] = next(); }"""));
        assertThat(scop.instructions().get(0).accesses())
                .extracting(access -> (access.writes() ? "write " : "read ") + access.text())
                .containsExactly("read seed", "write seed", "write a[i]");
    }

    @Test
    void pointersMayOverlapUnlessTheyAreRestricted() {
        Scop scop = region(
                "int n, double *a, double *b, double *restrict c", "for (int i = 0; i < n; i++) a[i] = b[i] + c[i];");
        assertThat(scop.overlaps())
                .extracting(pair -> pair.written() + " " + pair.other())
                .containsExactly("a b");
    }

    @Test
    void memoryHasALife() {
        Scop scop = region("int n, double a[n]", """
                double dies, kept = 0;
                for (int i = 0; i < n; i++) { double own = a[i]; dies = own; kept = dies; }
                dies = 1;
                a[0] = kept + dies;""");
        assertThat(scop.memory().values())
                .extracting(memory -> memory.declaration().variable() + " " + memory.life())
                .containsExactlyInAnyOrder("a OUTLASTS", "own TEMPORARY", "dies DIES", "kept OUTLASTS");
    }

    @Test
    void aRegionOfCIsWholeStatements() {
        Unit unit = Programs.c("""
        #define CLEAR a[0] = 1; for (i = 1; i < n; i++) a[i] = 0;
        #define HALVE while (a[0] > 1) for (i = 0; i < n; i++) a[i] /= 2;
        double f(int n, double a[n]) {
          int i; double s;
          for (i = 0, s = 0; i < n; i++) s += a[i];
          HALVE
          CLEAR
          return s;
        }""");
        assertThat(Scops.of(unit))
                .extracting(scop -> scop.span().text())
                .containsExactly("for (i = 0, s = 0; i < n; i++) s += a[i];", "CLEAR");
        Scops.of(unit).forEach(scop -> {
            assertThat(scop.steps()).hasSize(2);
            Replay.assertSameResults(scop, Map.of("n", 3L));
        });
    }

    @Test
    void regionsAreFoundInsideLoopsThatAreInNone() {
        Unit unit = Programs.c("""
                #include <stdio.h>
                void f(int n, double a[n]) {
                  for (int t = 0; t < 9; t++) { for (int i = 0; i < n; i++) a[i] *= 2; printf("%f", a[0]); }
                  while (a[0] > 1) for (int i = 0; i < n; i++) a[i] /= 2;
                  for (int k = 0; k < n; k++) if (a[k] < 0) return;
                  for (int level = 0; level < 4; level++) { n = n / 2; for (int i = 0; i < n; i++) a[i] += 1; }
                }""");
        assertThat(Scops.of(unit))
                .extracting(scop -> scop.id() + ":" + scop.span().line())
                .containsExactly("f.1:3", "f.2:4", "f.3:6");
        assertThat(Scops.find(unit, scop -> true).notes())
                .extracting(Diagnostic::message)
                .containsExactly(
                        "the loop over t is in no region: it holds a call of printf",
                        "the while loop is in no region: the number of its iterations is not known when it starts",
                        "the loop over k is in no region: it can return before its end",
                        "the loop over level is in no region: the loops inside it can only be analysed apart from it");
    }
}
