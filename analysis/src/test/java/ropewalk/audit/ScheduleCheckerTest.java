package ropewalk.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import ropewalk.c.CReader;
import ropewalk.c.Preprocessing;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.scop.Scops;
import ropewalk.sets.Relation;
import ropewalk.source.Source;

/** Shows that the checker can fail, in each way that a schedule can be wrong. */
class ScheduleCheckerTest {
    private static final String WAVEFRONT = "a[i][j] = a[i-1][j] + a[i][j-1];";

    private static Optional<String> fault(String statement, String time, Manner... manners) {
        Scop scop = Scops.of(CReader.read(
                        new Source(
                                "k.c",
                                "void k(int n, int a[n][n]) { for (int i = 1; i < n; i++) for (int j = 1; j < n; j++) "
                                        + statement + " }"),
                        Preprocessing.NONE))
                .get(0);
        Instruction only = scop.instructions().get(0);
        Schedule tree =
                new Schedule.Run(only, Relation.parse("[n] -> { " + time + " }").intersectDomain(only.domain()));
        for (int level = manners.length - 1; level >= 0; level--) {
            tree = new Schedule.Loop("c" + level, Schedule.Role.POINT, manners[level], tree);
        }
        return ScheduleChecker.check(scop, tree, Map.of("n", 5L));
    }

    @Test
    void acceptsAWavefront() {
        assertThat(fault(WAVEFRONT, "[i, j] -> [i + j, i]", Manner.SEQUENTIAL, Manner.PARALLEL))
                .isEmpty();
    }

    @Test
    void findsARace() {
        assertThat(fault(WAVEFRONT, "[i, j] -> [i, j]", Manner.SEQUENTIAL, Manner.PARALLEL)
                        .orElseThrow())
                .startsWith("S1(i=1, j=2) reads a[1, 1] after S1(i=1, j=1) writes it");
    }

    @Test
    void findsAReadOfTheWrongValue() {
        assertThat(fault(WAVEFRONT, "[i, j] -> [i, -j]", Manner.SEQUENTIAL, Manner.SEQUENTIAL)
                        .orElseThrow())
                .contains("reads another value");
    }

    @Test
    void findsAWrongLastValue() {
        assertThat(fault("a[i][0] = j;", "[i, j] -> [i, -j]", Manner.SEQUENTIAL, Manner.SEQUENTIAL)
                        .orElseThrow())
                .contains("ends with another value");
    }

    @Test
    void findsInstancesThatAreLostOrRepeated() {
        assertThat(fault(WAVEFRONT, "[i, j] -> [i, j] : j < 4", Manner.SEQUENTIAL, Manner.SEQUENTIAL)
                        .orElseThrow())
                .contains("never runs");
        assertThat(fault(WAVEFRONT, "[i, j] -> [i, k] : 2j <= k <= 2j + 1", Manner.SEQUENTIAL, Manner.SEQUENTIAL)
                        .orElseThrow())
                .contains("runs twice");
    }

    @Test
    void integerUpdatesMayChangePlacesButNotRunAtOnce() {
        assertThat(fault("a[i][0] += j;", "[i, j] -> [i, -j]", Manner.SEQUENTIAL, Manner.SEQUENTIAL))
                .isEmpty();
        assertThat(fault("a[i][0] += j;", "[i, j] -> [i, j]", Manner.SEQUENTIAL, Manner.PARALLEL))
                .isPresent();
        assertThat(fault("a[i][0] = j - a[i][0];", "[i, j] -> [i, -j]", Manner.SEQUENTIAL, Manner.SEQUENTIAL))
                .isPresent();
    }

    @Test
    void anUpdateMayHaveSeveralTermsButOnlyOneOperator() {
        String backwards = "[i, j] -> [i, -j]";
        assertThat(fault("a[i][0] = a[i][0] + j - i + 1;", backwards, Manner.SEQUENTIAL, Manner.SEQUENTIAL))
                .isEmpty();
        assertThat(fault("a[i][0] = a[i][0] * j + 1;", backwards, Manner.SEQUENTIAL, Manner.SEQUENTIAL))
                .isPresent();
        assertThat(fault("a[i][0] = j - a[i][0] + 1;", backwards, Manner.SEQUENTIAL, Manner.SEQUENTIAL))
                .isPresent();
        assertThat(fault("a[i][0] = a[i][0] + j + a[i][0];", backwards, Manner.SEQUENTIAL, Manner.SEQUENTIAL))
                .isPresent();
    }
}
