package ropewalk.regions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.dependence.Dependences;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Primitive;
import ropewalk.procedure.Unit;
import ropewalk.scop.Programs;
import ropewalk.scop.Scops;

class VerdictsTest {
    private static List<Verdict> verdicts(Unit unit) {
        return Verdicts.of(unit, Scops.of(unit).stream().map(Dependences::of).toList());
    }

    private static Verdict outermost(String body) {
        return verdicts(Programs.c("#include <math.h>\ndouble f(int n, double a[restrict n][n], int p[restrict n]) {\n"
                        + "double s = 0, w[8]; int k = 0; _Bool ok = 1;\n" + body + "\nreturn s + k + ok;\n}"))
                .get(0);
    }

    @Test
    void aSequentialLoopComesWithTwoIterationsAndTheirElement() {
        assertThat(verdicts(Programs.sample("wavefront.c")).get(1).message())
                .isEqualTo(
                        "the loop over j stays sequential: iteration (i=1, j=2) reads a[1][1], which (i=1, j=1) writes. That is with n=4.");
    }

    @ParameterizedTest
    @CsvSource({
        "deep_window_counter.c, Sequential Parallel Parallel Parallel Privatised Privatised",
        "doubling-slices.c, Sequential",
        "fusion_anti_dependence.c, Parallel Parallel",
        "indirect_guard.c, Privatised",
        "linear-recurrence.c, Sequential Privatised",
        "local_scalar_flat_index.c, Privatised Privatised",
        "modulo_subscript.c, Sequential Parallel",
        "negative_range.c, Parallel",
        "nussinov.c, Sequential Sequential Privatised",
        "parity_guard.c, Sequential Parallel Parallel Parallel Parallel",
        "polynomial-product.loop, Sequential Parallel",
        "runtime_step.c, Sequential Parallel",
        "stride_offset.c, Sequential Sequential",
        "unknown_dependence.c, Sequential Parallel"
    })
    void samples(String sample, String expected) {
        assertThat(verdicts(Programs.sample(sample)))
                .extracting(verdict -> verdict.getClass().getSimpleName())
                .containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "s = s + a[i][0] - a[i][1];                  # ADD",
                "if (a[i][0] > 0) s *= a[i][0];              # MULTIPLY",
                "s = fmin(a[i][0], s);                       # MINIMUM",
                "s = a[i][0] < s ? a[i][0] : s;              # MINIMUM",
                "s = s >= a[i][0] ? s : a[i][0];             # MAXIMUM",
                "if (p[i] > 0 && p[i] > k) k = p[i];         # MAXIMUM",
                "k ^= p[i];                                  # BIT_XOR",
                "ok = ok && a[i][0] > 0;                     # AND",
                "a[0][0] += a[i][1];                         # ADD"
            })
    void reductions(String update, Primitive operator) {
        assertThat(outermost("for (int i = 0; i < n; i++) " + update))
                .isInstanceOfSatisfying(
                        Verdict.Privatised.class,
                        verdict -> assertThat(verdict.reductions())
                                .extracting(Reduction::operator)
                                .containsExactly(operator));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s = a[i][0] - s;",
                "s = 2 * s + a[i][0];",
                "s = s + s * a[i][0];",
                "k += a[i][0];",
                "{ s += a[i][0]; a[i][1] = s; }",
                "{ s += a[i][0]; s *= a[i][1]; }",
                "if (a[i][0] < s) { s = a[i][0]; k = i; }",
                "if (a[i][0] < s) s = a[i][1];",
                "a[0][0] += a[p[i]][0];",
                "if (a[i][0] > 0) s = a[i][0];",
                "{ if (a[i][0] > 0) w[0] = 1; a[i][1] = w[0]; }",
                "for (int j = i + 1; j < n; j++) { s = a[i][j]; a[i][j] = s * s; }"
            })
    void whatOnlyLooksLikeAReductionOrAPrivateStaysSequential(String body) {
        assertThat(outermost("for (int i = 0; i < n; i++) " + body)).isInstanceOf(Verdict.Sequential.class);
    }

    @Test
    void copiesGoInAndOutAsNeeded() {
        assertThat(outermost("w[0] = 1; for (int i = 0; i < n; i++) { s = a[i][0]; w[1] = s; a[i][1] = w[0] + w[1]; }")
                        .message())
                .isEqualTo("the loop over i is parallel, with private copies of s (copied out) and w (copied in).");
    }

    @Test
    void aReversalIsCutInTwo() {
        assertThat(outermost("for (int i = 0; i < n; i++) p[i] = p[n - 1 - i];"))
                .isInstanceOfSatisfying(
                        Verdict.Split.class,
                        split -> assertThat(split.parts())
                                .extracting(part -> part.iterations()
                                        .bind(Map.of("n", 10L))
                                        .count()
                                        .intValue())
                                .containsExactly(5, 5));
    }

    @Test
    void loopsOutsideRegionsAreJudgedToo() {
        assertThat(outermost("for (int i = p[0]; i < p[1]; i += 2) a[0][i] = a[0][i - 1];"))
                .isInstanceOf(Verdict.Parallel.class);
        assertThat(outermost("for (int i = 0; i < n; i++) if (p[i] < 0) break;").message())
                .isEqualTo("the loop over i stays sequential: a jump can leave it before its end.");
    }
}
