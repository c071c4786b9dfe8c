package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.sets.RandomSet.forSeeds;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Counts that the small random sets do not reach: large extents, steep constraints and long periods. */
class CountTest {
    private static BigInteger count(String text) {
        return IntegerSet.parse(text).count();
    }

    @Test
    void simplicesHaveBinomialCounts() {
        BigInteger binomial = BigInteger.ONE;
        List<String> names = new ArrayList<>();
        for (long d = 1; d <= 8; d++) {
            names.add("x" + d);
            binomial = binomial.multiply(BigInteger.valueOf(1_000_000_000 + d)).divide(BigInteger.valueOf(d));
            String positive = "0 <= " + String.join(", ", names);
            assertThat(count("{ " + names + " : " + positive + " and " + String.join("+", names) + " <= 1000000000 }"))
                    .isEqualTo(binomial);
        }
    }

    @Test
    void aShearedCubeBetweenTwoPlanes() {
        long n = 100_000;
        long expected = 0;
        for (long sum = 2; sum <= 2 * n; sum++) {
            long pairs = Math.min(sum - 1, 2 * n + 1 - sum);
            expected += pairs * Math.max(0, Math.min(n, 170_000 - sum) - Math.max(1, 120_000 - sum) + 1);
        }
        assertThat(count("{ [a, b, c] : exists i, j, k : 1 <= i, j, k <= 100000 and a = i + j and b = j + k and c = k"
                        + " and 120000 <= i + j + k <= 170000 }"))
                .isEqualTo(expected);
    }

    @Test
    void theRanksOfABlockCyclicGridShareOutATetrahedron() {
        IntegerSet share = IntegerSet.parse(
                "[y, z] -> { [i, j, k] : 1 <= k <= j <= i <= 100000 and exists p, q :"
                        + " 3000p + 1000y <= i + j + k < 3000p + 1000y + 1000 and 2048q + 512z <= i - j < 2048q + 512z + 512 }");
        BigInteger total = BigInteger.ZERO;
        for (long rank = 0; rank < 12; rank++) {
            total = total.add(share.bind(Map.of("y", rank / 4, "z", rank % 4)).count());
        }
        assertThat(total).isEqualTo(100_000L * 100_001 * 100_002 / 6);
    }

    @Test
    void shiftedCopiesWithALongPeriod() {
        IntegerSet block = IntegerSet.parse("[s] -> { [i, j] : 1 <= i, j <= 100000"
                + " and exists q : 16384q + 16368 <= i + j + s < 16384q + 16384 }");
        IntegerSet halo = IntegerSet.empty(block.dimensions());
        for (long shift = -4; shift <= 4; shift++) {
            halo = halo.union(block.bind(Map.of("s", shift)));
        }
        long expected = 0;
        for (long sum = 2; sum <= 200_000; sum++) {
            expected += (sum + 20) % 16384 < 24 ? Math.min(sum - 1, 200_001 - sum) : 0;
        }
        assertThat(halo.count()).isEqualTo(expected);
    }

    @Test
    void aSumWithGapsAtBothEnds() {
        // Of the natural numbers, 15 are not of this form. The same gaps are mirrored at the top.
        assertThat(count("{ [a] : exists i, j, k : 0 <= i, j, k <= 100000 and a = 6i + 10j + 15k }"))
                .isEqualTo(31 * 100_000 + 1 - 2 * 15);
    }

    @Test
    void polytopesWithSteepFaces() {
        forSeeds(150, random -> {
            int dimensions = 2 + random.nextInt(3);
            int side = new int[] {0, 0, 200, 30, 12}[dimensions];
            int steepness = new int[] {0, 0, 1000, 40, 6}[dimensions];
            List<String> names = List.of("a", "b", "c", "d").subList(0, dimensions);
            List<Constraint> constraints = new ArrayList<>();
            for (String name : names) {
                constraints.add(Constraint.atLeast(Affine.variable(name), Affine.of(0)));
                constraints.add(Constraint.atMost(Affine.variable(name), Affine.of(side - 1)));
            }
            Polyhedron faces = new Polyhedron(1 + dimensions);
            for (int left = 1 + random.nextInt(4); left > 0; left--) {
                long[] face =
                        random.longs(1 + dimensions, -steepness, steepness + 1).toArray();
                face[0] = random.nextInt(side * steepness);
                faces.inequalities.add(face);
            }
            constraints.addAll(Space.constraints(faces, names));
            long expected = RandomSet.countInCube(faces, side);
            assertThat(IntegerSet.of(names, List.of(), constraints).count()).isEqualTo(expected);
        });
    }

    @Test
    void elementsReadByOneRankOfABlockCyclicNest() {
        forSeeds(100, CountTest::checkElementsRead);
    }

    @Test
    void aUnionWithTooManyFragmentsToMergeIsStillScanned() {
        checkElementsRead(RandomSet.seeded(807));
    }

    private static void checkElementsRead(Random random) {
        int block = 1 + random.nextInt(5);
        int period = block * (2 + random.nextInt(4));
        int[] c = random.ints(3, -1, 2).toArray();
        int[] f = random.ints(6, -1, 3).toArray();
        IntegerSet read = IntegerSet.empty(List.of("a", "b"));
        Set<List<Integer>> expected = new HashSet<>();
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            int[] shift = random.ints(2, -1, 2).toArray();
            read = read.union(IntegerSet.parse("{ [a, b] : exists i, j, k : 0 <= j <= i < 20 and 0 <= k < 20"
                    + (" and (" + c[0] + "i + " + c[1] + "j + " + c[2] + "k) mod " + period + " < " + block)
                    + (" and a = " + f[0] + "i + " + f[1] + "j + " + f[2] + "k + " + shift[0])
                    + (" and b = " + f[3] + "i + " + f[4] + "j + " + f[5] + "k + " + shift[1] + " }")));
            for (int index = 0; index < 8000; index++) {
                int i = index / 400;
                int j = index / 20 % 20;
                int k = index % 20;
                if (j <= i && Math.floorMod(c[0] * i + c[1] * j + c[2] * k, period) < block) {
                    expected.add(List.of(
                            f[0] * i + f[1] * j + f[2] * k + shift[0], f[3] * i + f[4] * j + f[5] * k + shift[1]));
                }
            }
        }
        assertThat(read.count()).isEqualTo(expected.size());
        assertThat(LoopRunner.run(LoopGenerator.scan(read), Map.of()).size()).isEqualTo(expected.size());
    }

    @Test
    void overlappingBoxes() {
        assertThat(count("{ [i, j] : 0 <= i, j < 100000 or 50000 <= i, j < 150000 or 10 <= i, j < 20 }"))
                .isEqualTo(2 * 100_000L * 100_000 - 50_000L * 50_000);
    }
}
