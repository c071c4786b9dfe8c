package ropewalk.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ropewalk.scheduler.Regions.checked;
import static ropewalk.scheduler.Regions.file;
import static ropewalk.scheduler.Regions.loops;
import static ropewalk.scheduler.Regions.outline;
import static ropewalk.scheduler.Regions.wish;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ropewalk.affine.Partition;
import ropewalk.audit.ScheduleChecker;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.OriginalOrder;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;

class SchedulerTest {
    private static final Wishes PLAIN = new Wishes(Strategy.AUTO, List.of(), List.of(), false, true);

    private static final String RELAXATION = """
            for (t = 0; t < m; t++) {
              for (i = 1; i < n - 1; i++) for (j = 1; j < n - 1; j++) b[i][j] = a[i-1][j] + a[i+1][j] + a[i][j-1] + a[i][j+1];
              for (i = 1; i < n - 1; i++) for (j = 1; j < n - 1; j++) a[i][j] = b[i][j] / 4;
            }""";

    @Test
    void theOriginalOrderKeepsACountdown() {
        Dependences region = file("nussinov.c");
        Schedule tree = OriginalOrder.of(region.scop());
        assertThat(outline(tree)).isEqualTo("i j {k S1; S2}");
        Regions.check(new Attempt.Scheduled(Strategy.ORIGINAL, "", region.scop(), tree, List.of(), List.of()), 500);
    }

    @Test
    void workArraysBecomePrivate() {
        Schedule tree = checked(file("private-work-arrays.f90"), wish(Strategy.ORIGINAL))
                .chosen()
                .tree();
        assertThat(outline(tree)).isEqualTo("k|| j {i+ {S1; S2}; i+ S3}");
        assertThat(((Schedule.Loop) tree).privates())
                .extracting(copy -> copy.variable().name())
                .containsExactly("w1", "w2");
    }

    @Test
    void thePivotRunsAloneBetweenTwoParallelLoops() {
        assertThat(outline(file("split-pivot.f"), wish(Strategy.ORIGINAL)))
                .matches("\\{i\\|\\| S1; i\\+? S1; i\\|\\| S1}");
    }

    @Test
    void aLoopWhoseFirstHalfFeedsItsSecondRunsInTwoParts() {
        assertThat(outline(loops("for (i = 0; i < n; i++) x[i] = x[n - 1 - i] + 1;"), wish(Strategy.ORIGINAL)))
                .isEqualTo("{i|| S1; i|| S1}");
    }

    @Test
    void aFloatingPointSumIsRegroupedOnlyWithLeave() {
        Dependences sum = loops("for (i = 0; i < n; i++) y[0] += x[i];");
        assertThat(checked(sum, Wishes.NONE).chosen().tree().isParallel()).isFalse();
        Schedule tree = checked(sum, new Wishes(Strategy.AUTO, List.of(), List.of(), true))
                .chosen()
                .tree();
        assertThat(outline(tree)).isEqualTo("i|| S1");
        assertThat(((Schedule.Loop) tree).reductions()).hasSize(1);
    }

    @Test
    void thePolynomialProductIsPartitionedByItsDiagonals() {
        Scheduler scheduler = checked(file("polynomial-product.loop"), wish(Strategy.AFFINE));
        assertThat(scheduler.partition().rows().values()).hasToString("[[i-j], [i-j]]");
        assertThat(scheduler.chosen().method()).isEqualTo("affine partition");
        assertThat(outline(scheduler.chosen().tree())).startsWith("thread|| ");
    }

    @Test
    void eachStatementGetsItsHighestRank() {
        Partition partition = checked(loops("""
                for (i = 0; i < n; i++) for (j = 0; j < n; j++) a[i][j] = 1;
                for (i = 0; i < n; i++) for (j = 1; j < n; j++) for (k = 0; k < n; k++) b[i][j] += a[n - j][i];
                for (i = 1; i < n; i++) x[i] += x[i - 1];"""), PLAIN).partition();
        assertThat(partition.ranks().values()).containsExactly(2, 2, 0);
        assertThat(partition.rows().values()).hasToString("[[j, n-i], [i, j], [0, 0]]");
    }

    @Test
    void withNoPartitionTheDiagonalsRunInTurn() {
        Scheduler scheduler = checked(file("wavefront.c"), wish(Strategy.AFFINE));
        assertThat(scheduler.partition().rank()).isZero();
        assertThat(outline(scheduler.chosen().tree())).isEqualTo("wave j|| S1");
        Schedule.Loop front =
                (Schedule.Loop) ((Schedule.Loop) scheduler.chosen().tree()).body();
        var times = ((Schedule.Run) front.body()).time().bind(Map.of("n", 9L)).range();
        assertThat(times.project(times.dimensions().subList(0, 1)).count()).isEqualTo(2 * 9 - 3);
    }

    @Test
    void plainSchedulesHaveNoTiles() {
        assertThat(outline(loops(RELAXATION), PLAIN)).isEqualTo("t {i|| j+ S1; i|| j+ S2}");
        assertThat(outline(file("wavefront.c"), PLAIN)).isEqualTo("wave j|| S1");
    }

    @Test
    void stencilsAreTiledThroughTime() {
        Scheduler scheduler = checked(loops(RELAXATION), Wishes.NONE);
        assertThat(scheduler.chosen().method()).isEqualTo("wavefronts of skewed tiles");
        assertThat(scheduler.why().get(0)).startsWith("Chose wavefronts of skewed tiles: parallel");
        assertThat(scheduler.why()).anyMatch(sentence -> sentence.startsWith("Passed over the loops as written"));
        assertThat(scheduler.forRanks())
                .extracting(other -> outline(other.tree()))
                .anyMatch(outline -> outline.startsWith("t {i_tile||"));
        Regions.check(checked(loops(RELAXATION), wish(Strategy.TILES, 2, 3, 4)).chosen(), 5000);
    }

    @Test
    void loopsWithLittleWorkBetweenBarriersStayOnOneThread() {
        Scheduler scheduler = Scheduler.of(
                loops("for (t = 0; t < m; t++) { s = x[0] + x[n - 1]; for (i = 0; i < n; i++) x[i] = x[i] * s; }"),
                Wishes.NONE,
                Map.of("n", 500L, "m", 100_000L));
        assertThat(outline(scheduler.chosen().tree())).as("%s", scheduler.why()).isEqualTo("t {S1; i+ S2}");
        assertThat(scheduler.chosen().explanation()).anyMatch(sentence -> sentence.contains("too little work"));
    }

    @Test
    void slicesAreFoundWhereNoAffineMethodHelps() {
        assertThat(checked(file("doubling-slices.c"), Wishes.NONE).chosen().strategy())
                .isEqualTo(Strategy.SLICES);
    }

    @Test
    void aStrategyThatCannotBeAppliedGivesWay() {
        Scheduler scheduler = checked(loops("for (i = 1; i < n; i++) x[i] += x[i - 1];"), wish(Strategy.AFFINE));
        assertThat(scheduler.chosen().strategy()).isEqualTo(Strategy.ORIGINAL);
        assertThat(scheduler.why().get(0)).contains("affine gives way", "flow dependence from x[i] in S1");
    }

    @Test
    void theUsersRowIsDealtOutOrRefusedWithTheDependence() {
        Attempt columns = checked(loops(RELAXATION), PLAIN).decomposed(List.of(0L, 0L, 1L));
        Regions.check(columns, 500);
        assertThat(outline(((Attempt.Scheduled) columns).tree())).isEqualTo("t {j|| i+ S1; j|| i+ S2}");
        Attempt rows = checked(file("wavefront.c"), PLAIN).decomposed(List.of(1L, 0L));
        assertThat(((Attempt.Refused) rows).reason()).contains("flow dependence from a[i][j] in S1");
    }

    @Test
    void regionsWithLittleOrNothingToRunGetASchedule() {
        List<String> bodies = List.of(
                "for (i = 0; i < n; i++) y[i] = 0; for (i = 0; i < n; i++) for (j = i; j < i; j++) a[i][j] += a[j][i];",
                "for (i = 0; i < 1; i++) for (j = 0; j < 1; j++) a[i][j] += a[j][i];",
                "for (i = 0; i < n; i++) { y[i] = 1; if (i == n) x[i] = x[0]; }");
        for (String body : bodies) {
            for (Strategy strategy : List.of(Strategy.AUTO, Strategy.ORIGINAL, Strategy.AFFINE, Strategy.TILES)) {
                Scheduler scheduler = checked(loops(body), wish(strategy));
                assertThat(scheduler.secondsOf(scheduler.chosen())).as(body).isFinite();
                assertThat(scheduler.why()).isNotEmpty();
            }
        }
    }

    @Test
    void aNestWithTooManyCornersKeepsItsOrder() {
        String nest = IntStream.range(0, 12)
                .mapToObj(depth -> "for (int d%1$d = 0; d%1$d < 2; d%1$d++) ".formatted(depth))
                .collect(Collectors.joining());
        Scheduler scheduler = Scheduler.of(loops(nest + "x[d0] += y[d11];"), wish(Strategy.AFFINE), Map.of());
        assertThat(scheduler.why().get(0)).contains("too intricate");
        assertThat(ScheduleChecker.check(
                        scheduler.chosen().scop(), scheduler.chosen().tree(), Map.of()))
                .isEmpty();
    }

    @Test
    void anInterruptionEndsTheWork() {
        Dependences region = loops(RELAXATION);
        region.direct();
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Scheduler.of(region, Wishes.NONE, Map.of()))
                    .isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
