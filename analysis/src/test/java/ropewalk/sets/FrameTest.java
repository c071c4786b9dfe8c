package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FrameTest {
    @Test
    void aTriangleOfAnySizeHasOneCornerAndThreeRays() {
        Frame frame = Frame.covering(IntegerSet.parse("[n] -> { [i, j] : 0 <= j <= i < n }"), List.of("n", "m"))
                .get(0);
        assertThat(frame.rays().stream().map(Arrays::toString))
                .containsExactlyInAnyOrder("[1, 1, 0, 0, 0]", "[0, 1, 0, 0, 0]", "[0, 1, 0, 1, 0]", "[0, 1, 0, 1, 1]");
        assertThat(frame.lines().stream().map(Arrays::toString)).containsExactly("[0, 0, 1, 0, 0]");
    }

    /** Bounds on differences give whole corners, so the rational answers are the integer ones. */
    @Test
    void agreesWithTheOmegaTestOnBoundedDifferences() {
        List<String> names = List.of("a", "b", "c", "d");
        Random random = new Random(3);
        int valid = 0;
        for (int round = 0; round < 1500; round++) {
            IntegerSet set = IntegerSet.universe(names);
            for (int count = 2 + random.nextInt(8); count > 0; count--) {
                Affine difference = Affine.variable(names.get(random.nextInt(4)))
                        .times(random.nextInt(5) == 0 ? 0 : 1)
                        .minus(Affine.variable(names.get(random.nextInt(4))).times(random.nextInt(5) == 0 ? 0 : 1));
                set = set.intersect(
                        List.of(new Constraint(difference.plus(random.nextInt(7) - 2), random.nextInt(9) == 0)));
            }
            List<Frame> frames = Frame.covering(set, List.of());
            assertThat(frames.isEmpty()).as("%s", set).isEqualTo(set.isEmpty());
            long[] form = random.longs(5, -1, 2).toArray();
            boolean expected = set.isSubsetOf(
                    IntegerSet.of(names, List.of(), List.of(new Constraint(Space.affine(form, names), false))));
            assertThat(frames.stream().allMatch(frame -> frame.isNonNegative(form)))
                    .as("%s", set)
                    .isEqualTo(expected);
            valid += expected && !frames.isEmpty() ? 1 : 0;
        }
        assertThat(valid).isGreaterThan(20);
    }
}
