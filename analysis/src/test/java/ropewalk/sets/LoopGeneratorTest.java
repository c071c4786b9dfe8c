package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static ropewalk.sets.RandomSet.forSeeds;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopGeneratorTest {
    private static final List<Constraint> N_IS_POSITIVE =
            List.of(Constraint.atLeast(Affine.variable("n"), Affine.of(1)));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    [i, j] : 0 <= j <= i < n               | for i = 0 .. n-1: for j = 0 .. i: [i, j]
                    [i, j] : 1 <= i <= n and 1 <= j <= z   | for i = 1 .. n: for j = 1 .. z: [i, j]
                    [i, j] : 1 <= i, j <= n and i + j <= z | for i = 1 .. n, z-1: for j = 1 .. n, z-i: [i, j]
                    [i, j] : 1 <= i, j <= n and j = i + 1  | for i = 1 .. n-1: for j = i+1 .. i+1: [i, j]
                    [i] : 0 <= i <= n and i <= 3 and n > 4 | if [n >= 5]: for i = 0 .. 3: [i]
                    [i] : 0 <= i < n and i mod 3 = 1       | for i = 1 .. n-1 by 3: [i]
                    [i] : 0 <= i < n and (i - z) mod 4 = 0 | for k = (-z)/4 .. (-z+3)/4: for i = z+4*k .. n-1 by 4: [i]
                    [i] : 0 <= i < n and i mod 32 < 8      | for k = 0 .. (n-1)/32: for i = 32*k .. n-1, 32*k+7: [i]
                    [i] : 0 <= i < n or (0 <= i = n)       | for i = 0 .. n: [i]
                    [i] : 0 <= i < 0                       | {}
                    """)
    void writesWhatOneWouldByHand(String set, String code) {
        assertThat(LoopRunner.show(LoopGenerator.scan(IntegerSet.parse("[n, z] -> { " + set + " }"))))
                .isEqualTo(code);
    }

    @Test
    void theContextIsNotTested() {
        IntegerSet set = IntegerSet.parse("[n] -> { [i] : 0 <= i <= 9 and i >= n - 1 and n >= 0 }");
        assertThat(LoopRunner.show(LoopGenerator.scan(set))).isEqualTo("if [n >= 0]: for i = 0, n-1 .. 9: [i]");
        assertThat(LoopRunner.show(LoopGenerator.scan(set, N_IS_POSITIVE))).isEqualTo("for i = n-1 .. 9: [i]");
    }

    @Test
    void coverLeavesOverlapsAlone() {
        IntegerSet cross =
                IntegerSet.parse("{ [i, j] : (0 <= i <= 8 and 3 <= j <= 5) or (3 <= i <= 5 and 0 <= j <= 8) }");
        assertThat(LoopRunner.show(LoopGenerator.cover(cross)))
                .isEqualTo("{for i = 0 .. 8: for j = 3 .. 5: [i, j]; for i = 3 .. 5: for j = 0 .. 8: [i, j]}");
    }

    @Test
    void refusesWhatCannotBeScanned() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LoopGenerator.cover(IntegerSet.parse("[n] -> { [i, j] : 0 <= i < n and j >= i }")))
                .withMessage("the set is unbounded in j, so no loop can scan it");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LoopGenerator.scan(IntegerSet.parse("{ [n] : 0 <= n < 5 }"), N_IS_POSITIVE))
                .withMessage("the context n >= 1 mentions the dimension n");
    }

    @Test
    void scanVisitsEachPointOnce() {
        forSeeds(150, random -> {
            RandomSet model = RandomSet.of(random);
            boolean positive = random.nextBoolean();
            LoopTree tree = LoopGenerator.scan(model.set(), positive ? N_IS_POSITIVE : List.of());
            for (long n = positive ? 1 : -5; n <= 7; n += 3) {
                assertThat(LoopRunner.run(tree, Map.of("n", n)).stream()
                                .sorted(RandomSet.LEXICOGRAPHIC)
                                .toList())
                        .isEqualTo(List.copyOf(model.enumerate(n)));
            }
        });
    }

    @Test
    void coverVisitsEachPointAndNoOther() {
        forSeeds(150, random -> {
            RandomSet model = RandomSet.of(random);
            LoopTree tree = LoopGenerator.cover(model.set());
            for (long n = -5; n <= 7; n += 3) {
                assertThat(RandomSet.sorted(LoopRunner.run(tree, Map.of("n", n))))
                        .isEqualTo(model.enumerate(n));
            }
        });
    }

    @Test
    void onePieceIsScannedInOrder() {
        forSeeds(300, random -> {
            RandomSet model = RandomSet.onePiece(random, random.nextInt(3));
            LoopTree tree = LoopGenerator.scan(model.set());
            for (long n = -5; n <= 7; n += 3) {
                assertThat(LoopRunner.run(tree, Map.of("n", n))).isEqualTo(List.copyOf(model.enumerate(n)));
            }
        });
    }

    @Test
    void aPolyhedronGivesOneLoopForEachDimension() {
        forSeeds(300, random -> {
            RandomSet model = RandomSet.onePiece(random, 0);
            LoopTree tree = LoopGenerator.scan(model.set());
            if (model.set().isEmpty()) {
                assertThat(tree).isEqualTo(new LoopTree.Sequence(List.of()));
                return;
            }
            tree = tree instanceof LoopTree.Guard guard ? guard.body() : tree;
            for (String dimension : model.dimensions()) {
                LoopTree.Loop loop = (LoopTree.Loop) tree;
                assertThat(loop.variable()).isEqualTo(dimension);
                assertThat(loop.step()).isEqualTo(1);
                tree = loop.body();
            }
            assertThat(tree).isInstanceOf(LoopTree.Visit.class);
        });
    }
}
