package ropewalk.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FusionTest {
    private static final String VECTOR = "let a := for i in 0, n returns array of i * i end for in ";
    private static final String GRID = "let g := for i in 1, n cross j in 0, i + 1 returns array of i * j end for in ";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for k in 0, n returns value of sum a[k] end for",
                "for x in a at k returns value of sum x * k end for",
                "for k in array_liml(a), array_limh(a) returns value of sum a[k] end for",
                "for x in a dot y in array_fill(0, n, 2) returns value of sum x * y end for",
                "for k in 0, n returns value of sum if k > 2 then a[k] else 1 end if end for",
                "for y in for x in a returns array of x + 1 end for returns value of sum y end for"
            })
    void anElementWiseConsumerNeedsNoArray(String consumer) {
        Example example = Example.of("integer", VECTOR + consumer + " end let");
        assertThat(example.nodes("Forall")).hasSize(1);
        assertThat(example.nodes("AGather")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for k in 1, n returns value of sum a[k] end for",
                "for k in 0, n returns value of sum a[n - k] end for",
                "for k in 0, n returns value of sum a[k] * a[0] end for",
                "for x in array_setl(a, 1) at k returns value of sum x * k end for",
                "let last := a[n] in for x in a returns value of sum x * last end for end let"
            })
    void anyOtherConsumerWaits(String consumer) {
        assertThat(Example.of("integer", VECTOR + consumer + " end let").nodes("Forall"))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for p in 1, n cross q in 0, p + 1 returns value of sum g[p, q] end for",
                "for x in g at p, q returns value of sum x + p * q end for",
                "for row in g cross x in row returns value of sum x end for"
            })
    void fusesWholeCrossProducts(String consumer) {
        Example example = Example.of("integer", GRID + consumer + " end let");
        assertThat(example.nodes("Forall")).hasSize(2);
        assertThat(example.nodes("AGather")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for p in 1, n cross q in 0, p + 1 returns value of sum g[p, 0] end for",
                "for p in 1, n cross q in 0, p returns value of sum g[p, q] end for",
                "for p in 1, n cross q in 0, p + 1 returns value of sum g[q, p] end for",
                "for p in 1, n returns value of sum g[p, 0] end for",
                "g[1, 1] + for p in 1, n cross q in 1, n returns value of sum q end for",
                "g[1, 1] + for p in 1, n returns value of sum p end for"
            })
    void neverFusesOnlyTheOuterLevel(String consumer) {
        Example example = Example.of("integer", GRID + consumer + " end let");
        assertThat(Example.foralls(example.optimised())).isEqualTo(Example.foralls(example.plain()));
    }

    @Test
    void independentLoopsShareTheFirstOnesSpan() {
        Example example = Example.of("Vector, integer, real", """
                for i in 1, n returns array of i when i > 1 end for,
                for j in 1, n returns old value of sum j * (n + 1) end for,
                for k in 1, n returns value of tree sum 1.0 / real(k) end for""");
        assertThat(example.nodes("Forall"))
                .singleElement()
                .satisfies(forall -> assertThat(forall.span().text()).startsWith("for i"));
        assertThat(Example.foralls(Optimiser.optimise(example.plain(), "main", false)))
                .isEqualTo(3);
    }

    @Test
    void aReductionOrAMaskedArrayIsNotElementWise() {
        assertThat(Example.of("Vector", """
                                let total := for x in v returns value of sum x end for
                                in for x in v returns array of x * total end for end let""").nodes("Forall")).hasSize(2);
        assertThat(Example.of("Vector", """
                                let a := for i in 1, n returns array of i when i ~= 2 end for
                                in for i in 1, n returns array of a[i] end for end let""").nodes("Forall")).hasSize(2);
    }
}
