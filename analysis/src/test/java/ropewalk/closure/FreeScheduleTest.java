package ropewalk.closure;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.closure.Regions.kernel;
import static ropewalk.closure.Regions.outline;
import static ropewalk.closure.Regions.valid;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Wishes;

class FreeScheduleTest {
    private static Set<List<Long>> steps(Dependences dependences, Schedule tree, long size) {
        return Set.copyOf(new Enumerated(dependences, size).counters(tree, 1).values());
    }

    @Test
    void theWavefrontTakesTwiceItsSideLessThreeSteps() {
        Dependences dependences = Regions.loops("wavefront");
        Schedule tree = valid(ClosureSchedules.free(dependences, Wishes.NONE)).tree();
        assertThat(outline(tree)).isEqualTo("step(i*(S1))");
        for (int n : new int[] {2, 3, 10}) {
            assertThat(steps(dependences, tree, n)).hasSize(2 * n - 3);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (i = 0; i < n; i++) v[i + 3] = v[i];",
                "for (i = 1; i < n; i++) for (j = 1; j < n; j++) a[i][j] = a[i - 1][j - 1];",
                "for (i = 2; i < n; i++) for (j = 3; j < n; j++) a[i][j] = a[i - 2][j] + a[i][j - 3];",
                "for (i = n - 2; i >= 0; i--) for (j = i + 1; j < n; j++) a[i][j] = a[i + 1][j] + a[i][j - 1];",
                "for (i = 1; i < n; i++) for (j = 1; j < n; j++) { a[i][j] = b[i - 1][j]; b[i][j] = a[i][j]; }"
            })
    void eachInstanceRunsAtItsLongestDistance(String body) {
        Dependences dependences = kernel("double", body);
        Schedule tree = valid(ClosureSchedules.free(dependences, Wishes.NONE)).tree();
        assertThat(outline(tree)).startsWith("step(");
        for (long size : new long[] {4, 9}) {
            Enumerated instances = new Enumerated(dependences, size);
            assertThat(instances.counters(tree, 1)).isEqualTo(instances.longestDistances());
        }
    }

    @Test
    void outerLoopsStaySequentialWhereTheDistancesAreNotAffine() {
        Attempt.Scheduled scheduled = valid(ClosureSchedules.free(kernel("double", """
                        for (k = 0; k < n; k++) {
                          for (i = 1; i < n; i++) for (j = 1; j < n; j++) a[i][j] = a[i - 1][j] + a[i][j - 1] + v[0];
                          v[0] = a[n - 1][n - 1];
                        }"""), Wishes.NONE));
        assertThat(outline(scheduled.tree())).startsWith("k(step(");
        assertThat(scheduled.explanation())
                .anyMatch(line -> line.startsWith("S1, S2: the loop over k stays sequential"));
    }

    @Test
    void oneLongChainIsRefused() {
        assertThat(ClosureSchedules.free(kernel("double", "for (i = 0; i < n; i++) v[i + 1] = v[i];"), Wishes.NONE))
                .isInstanceOf(Attempt.Refused.class);
    }

    @Test
    void tilesHaveAFreeScheduleToo() {
        Dependences dependences = Regions.loops("wavefront");
        Attempt.Scheduled scheduled = valid(ClosureSchedules.free(dependences, Regions.tile(4, 4)));
        assertThat(scheduled.method()).isEqualTo("the free schedule of corrected tiles");
        assertThat(steps(dependences, scheduled.tree(), 12)).hasSize(5);
    }
}
