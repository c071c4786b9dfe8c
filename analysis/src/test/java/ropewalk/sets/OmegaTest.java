package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.sets.RandomSet.forSeeds;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Branching settles nearly every small problem, so it is turned off here to reach the shadows and splinters. */
class OmegaTest {
    private static final int SIDE = 41;

    @Test
    void shadowsAndSplintersAloneAgreeWithEnumeration() {
        forSeeds(400, random -> {
            int width = 3 + random.nextInt(2);
            Polyhedron polyhedron = new Polyhedron(width);
            for (int left = 2 + random.nextInt(2); left > 0; left--) {
                long[] row = random.longs(width, -7, 8).toArray();
                row[0] = random.nextInt(20) - Arrays.stream(row, 1, width).sum() * (SIDE / 2);
                polyhedron.inequalities.add(row);
                polyhedron.inequalities.add(Rows.plus(Rows.negate(row), 1 + random.nextInt(9)));
            }
            for (int column = 1; column < width; column++) {
                polyhedron.inequalities.add(Rows.unit(width, column));
                polyhedron.inequalities.add(Rows.plus(Rows.negate(Rows.unit(width, column)), SIDE - 1));
            }
            long[] point = new Omega(0, new Budget()).solve(polyhedron.copy());
            if (point == null) {
                assertThat(RandomSet.countInCube(polyhedron, SIDE)).isZero();
            } else {
                assertThat(polyhedron.contains(point)).isTrue();
            }
        });
    }
}
