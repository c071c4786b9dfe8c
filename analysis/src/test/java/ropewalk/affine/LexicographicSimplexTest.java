package ropewalk.affine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import ropewalk.affine.LexicographicSimplex.Inequality;
import ropewalk.sets.Frame;

class LexicographicSimplexTest {
    private static final int UNKNOWNS = 4;
    private static final int LIMIT = 6;

    @Test
    void agreesWithEnumeration() {
        Random random = new Random(7);
        int solvable = 0;
        for (int round = 0; round < 1000; round++) {
            List<long[]> rows = new ArrayList<>();
            for (int k = 0; k < UNKNOWNS; k++) {
                rows.add(random.longs(1 + UNKNOWNS, -5, 6).toArray());
                long[] limit = new long[1 + UNKNOWNS];
                limit[0] = LIMIT - 1;
                limit[1 + k] = -1;
                rows.add(limit);
            }
            long[] expected = first(rows);
            solvable += expected == null ? 0 : 1;
            List<Inequality> inequalities = rows.stream()
                    .map(row -> new Inequality(row[0], Arrays.copyOfRange(row, 1, row.length)))
                    .toList();
            assertThat(new LexicographicSimplex(UNKNOWNS).solve(inequalities)).isEqualTo(expected);
        }
        assertThat(solvable).isBetween(200, 900);
    }

    private static long @Nullable [] first(List<long[]> rows) {
        for (int code = 0; code < Math.pow(LIMIT, UNKNOWNS); code++) {
            long[] point = new long[1 + UNKNOWNS];
            point[0] = 1;
            for (int k = UNKNOWNS, rest = code; k > 0; k--, rest /= LIMIT) {
                point[k] = rest % LIMIT;
            }
            if (rows.stream().allMatch(row -> Frame.dot(row, point) >= 0)) {
                return Arrays.copyOfRange(point, 1, point.length);
            }
        }
        return null;
    }
}
