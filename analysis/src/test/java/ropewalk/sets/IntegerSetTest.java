package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

/** Particular cases, refusals and limits. */
class IntegerSetTest {
    private static final Affine I = Affine.variable("i");
    private static final Affine N = Affine.variable("n");

    @Test
    void expressionsAreValues() {
        assertThat(I.plus(N).minus(I).plus(-1)).isEqualTo(N.plus(-1)).hasToString("n-1");
        assertThat(I.times(2).plus(N))
                .isEqualTo(N.plus(I).plus(I))
                .hasSameHashCodeAs(N.plus(I).plus(I));
        assertThat(I.times(2).plus(N)).hasToString("2*i+n");
        assertThat(I.negate().plus(N).plus(3)).hasToString("n-i+3");
        assertThat(I.times(0)).hasToString("0");
        assertThat(I.minus(N).substitute(Map.of("i", N, "n", I))).isEqualTo(N.minus(I));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> I.plus(N).evaluate(Map.of("i", 1L)))
                .withMessage("n has no value in i+n");
    }

    @Test
    void constraintsReadNaturally() {
        assertThat(Constraint.atLeast(I, Affine.of(1))).hasToString("i >= 1");
        assertThat(Constraint.atMost(I, Affine.of(1))).hasToString("i <= 1");
        assertThat(Constraint.atMost(I, N.plus(-1))).hasToString("i <= n-1");
        assertThat(Constraint.equal(I, N.times(2))).hasToString("i = 2*n");
    }

    @Test
    void aPolygonBetweenTheIntegerPointsIsEmpty() {
        assertThat(IntegerSet.parse("{ [x, y] : 27 <= 11x + 13y <= 45 and -10 <= 7x - 9y <= 4 }")
                        .isEmpty())
                .isTrue();
        assertThat(IntegerSet.parse("{ [x, y] : 27 <= 11x + 13y <= 45 and -10 <= 7x - 9y <= 5 }")
                        .sample())
                .contains(Map.of("x", 2L, "y", 1L));
    }

    @Test
    void parametersAreMatchedByNameAndDimensionsByPosition() {
        IntegerSet both = IntegerSet.parse("[n, m] -> { [i] : m <= i <= n }")
                .intersect(IntegerSet.parse("[i, m] -> { [j] : j >= m + i }"));
        assertThat(both.parameters()).containsExactly("n", "m", "i");
        assertThat(both.dimensions()).containsExactly("i'");
        assertThat(both.bind(Map.of("n", 9L, "m", 2L, "i", 3L, "other", 0L)).count())
                .isEqualTo(5);
    }

    @Test
    void aSetWithoutDimensionsHasOnePointOrNone() {
        IntegerSet even = IntegerSet.parse("[n] -> { : n mod 2 = 0 }");
        assertThat(even.bind(Map.of("n", 4L)).points()).containsExactly(new long[0]);
        assertThat(even.bind(Map.of("n", 4L)).count()).isEqualTo(1);
        assertThat(even.bind(Map.of("n", 5L)).count()).isZero();
    }

    @Test
    void coalescingMergesNeighbours() {
        assertThat(IntegerSet.parse("[n] -> { [i, j] : 0 <= j < i < n or 0 <= i = j < n or 0 <= i < j < n }")
                        .coalesce()
                        .pieces())
                .hasSize(1);
        assertThat(IntegerSet.parse("{ [0]; [2]; [1]; [5] }").coalesce())
                .hasToString("{ [i0] : 0 <= i0 <= 2 or i0 = 5 }");
    }

    @Test
    void pointsJumpOverGapsAndComeLazily() {
        assertThat(IntegerSet.parse("{ [i] : 0 < i <= 3000000000000 and i mod 1000000000000 = 7 }")
                        .points())
                .containsExactly(new long[] {7}, new long[] {1_000_000_000_007L}, new long[] {2_000_000_000_007L});
        assertThat(IntegerSet.parse("{ [i, j] : 0 <= j <= i <= 1000000000 }")
                        .points()
                        .limit(3))
                .containsExactly(new long[] {0, 0}, new long[] {1, 0}, new long[] {1, 1});
    }

    @Test
    void pointsOfAFunctionsGraphHaveItsValues() {
        assertThat(IntegerSet.parse(
                                "{ [i, half, tile, sum] : -6 <= i <= 4 and 2half = i and 4tile <= i <= 4tile + 3 and sum = i + tile }")
                        .points())
                .containsExactly(
                        new long[] {-6, -3, -2, -8},
                        new long[] {-4, -2, -1, -5},
                        new long[] {-2, -1, -1, -3},
                        new long[] {0, 0, 0, 0},
                        new long[] {2, 1, 0, 2},
                        new long[] {4, 2, 1, 5});
    }

    @Test
    void anUnboundedSetIsRefusedOnlyWhereThatMatters() {
        IntegerSet strip = IntegerSet.parse("{ [i, j] : 0 <= i <= 5 and j >= i }");
        assertThat(strip.range(I)).contains(new Range(0, 5));
        assertThat(strip.lexicographicMinimum().points()).containsExactly(new long[] {0, 0});
        assertThatIllegalArgumentException().isThrownBy(strip::count).withMessageContaining("unbounded");
        assertThatIllegalArgumentException().isThrownBy(strip::points).withMessageContaining("unbounded");
        assertThatIllegalArgumentException()
                .isThrownBy(strip::lexicographicMaximum)
                .withMessageContaining("unbounded");
        IntegerSet hollow =
                IntegerSet.parse("{ [x, y, z] : 27 <= 11x + 13y <= 45 and -10 <= 7x - 9y <= 4 and z >= x }");
        assertThat(hollow.count()).isZero();
        assertThat(hollow.range(Affine.variable("z"))).isEmpty();
    }

    @Test
    void misuseIsExplained() {
        IntegerSet line = IntegerSet.parse("[n] -> { [i] : 0 <= i < n }");
        assertThatIllegalArgumentException().isThrownBy(line::count).withMessage("the parameter n has no value");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> line.bind(Map.of("n", 1L)).range(N))
                .withMessage("n in n is not one of [i]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> line.union(IntegerSet.empty(List.of())))
                .withMessage("the dimensions [i] and [] differ in number");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IntegerSet.of(List.of("i"), List.of("i"), List.of()))
                .withMessage("a name occurs twice in [i, i]");
        assertThatIllegalArgumentException().isThrownBy(() -> line.contains(1, 2));
        assertThatIllegalArgumentException().isThrownBy(() -> line.project(List.of("n")));
    }

    @Test
    void overflowIsReported() {
        assertThatThrownBy(() -> I.times(Long.MAX_VALUE).plus(I)).isInstanceOf(BudgetExceeded.class);
        assertThatThrownBy(() -> IntegerSet.parse("{ [i] : 0 <= i <= 4000000000000000000 }")
                        .range(I.times(3)))
                .isInstanceOf(BudgetExceeded.class)
                .hasMessageContaining("64 bits");
    }

    @Test
    void anExponentialSearchRunsOutOfBudget() {
        StringBuilder names = new StringBuilder("x");
        StringBuilder sum = new StringBuilder("x");
        for (int i = 0; i < 24; i++) {
            names.append(", x").append(i);
            sum.append(" + x").append(i);
        }
        IntegerSet cube =
                IntegerSet.parse("{ [" + names + "] : 0 <= " + names + " <= 9999 and " + sum + " <= 123456 }");
        assertThatThrownBy(cube::count).isInstanceOf(BudgetExceeded.class).hasMessageContaining("steps");
    }

    @Test
    void anInterruptedThreadStopsAndStaysInterrupted() {
        IntegerSet triangle = IntegerSet.parse("{ [i, j] : 0 <= j <= i <= 9 }");
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(triangle::count).isInstanceOf(CancellationException.class);
            assertThatThrownBy(triangle::isEmpty).isInstanceOf(CancellationException.class);
            assertThatThrownBy(() -> LoopGenerator.scan(triangle)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
