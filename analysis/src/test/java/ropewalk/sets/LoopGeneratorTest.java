package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.sets.RandomSet.forSeeds;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LoopGeneratorTest {
    private static final List<Constraint> N_IS_POSITIVE =
            List.of(Constraint.atLeast(Affine.variable("n"), Affine.of(1)));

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
