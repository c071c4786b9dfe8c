package ropewalk.closure;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.closure.Regions.kernel;
import static ropewalk.closure.Regions.outline;
import static ropewalk.closure.Regions.tile;
import static ropewalk.closure.Regions.valid;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.audit.ScheduleChecker;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;

class CorrectedTilesTest {
    /** Each cell takes its neighbours first, and so waits for the one to its left before the long loop starts. */
    private static final String NEIGHBOURS_FIRST = """
            for (i = n - 2; i >= 0; i--)
              for (j = i + 1; j < n; j++) {
                a[i][j] = MAX(a[i][j], a[i][j - 1]);
                a[i][j] = MAX(a[i + 1][j], a[i][j]);
                for (k = i + 1; k < j; k++) a[i][j] = MAX(a[i][j], a[i][k] + a[k + 1][j]);
              }""";

    private static final String REORDERS = "Updates that combine terms";

    private static Attempt.Scheduled tiled(Dependences dependences, Wishes wishes) {
        return valid(ClosureSchedules.correctedTiles(dependences, wishes));
    }

    @ParameterizedTest
    @CsvSource({"1,6,2", "4,4,4", "1,1,3", "3,1,1", "1,3,1", "2,3,5"})
    void nussinovRunsAsWavefrontsWhicheverLoopsAreTiled(int first, int second, int third) {
        for (Dependences dependences : List.of(Regions.loops("nussinov"), kernel("int", NEIGHBOURS_FIRST))) {
            Attempt.Scheduled scheduled = tiled(dependences, tile(first, second, third));
            assertThat(scheduled.method()).isEqualTo("wavefronts of corrected tiles");
            assertThat(scheduled.tile()).containsExactly(first, second, third);
            assertThat(scheduled.explanation()).noneMatch(line -> line.contains("intricate"));
        }
    }

    @Test
    void byDefaultTheLoopAlongMemoryIsInnermostAndIndependent() {
        assertThat(outline(tiled(Regions.loops("nussinov"), Wishes.NONE).tree()))
                .startsWith("wave(ii*(jj+(i(")
                .endsWith("k_block(k(j+(S1)) j+(k(S1)))))))");
        assertThat(outline(tiled(kernel("int", NEIGHBOURS_FIRST), Wishes.NONE).tree()))
                .contains("j+(k(S3))");
    }

    @Test
    void theUserMayOrderTheLoopsWithinATile() {
        Dependences dependences = Regions.loops("wavefront");
        Wishes wishes = new Wishes(Strategy.TILES, List.of(3, 4), List.of("j", "i"), false);
        assertThat(outline(tiled(dependences, wishes).tree())).isEqualTo("wave(ii*(jj+(j(i(S1)))))");
    }

    @ParameterizedTest
    @ValueSource(strings = {"i,j,k", "i,k,j", "j,i,k", "j,k,i", "k,i,j", "k,j,i"})
    void anyOrderWithinATileIsCorrected(String order) {
        tiled(Regions.loops("nussinov"), new Wishes(Strategy.TILES, List.of(3, 4), List.of(order.split(",")), false));
    }

    @Test
    void realUpdatesKeepTheirOrderUnlessTheUserAgrees() {
        Dependences dependences = Regions.loops("linear-recurrence");
        assertThat(tiled(dependences, tile(4, 4)).explanation()).noneMatch(line -> line.startsWith(REORDERS));
        Attempt.Scheduled regrouped = (Attempt.Scheduled) ClosureSchedules.correctedTiles(
                dependences, new Wishes(Strategy.TILES, List.of(4, 4), List.of(), true));
        assertThat(ScheduleChecker.audit(regrouped.scop(), regrouped.tree(), 1500, true)
                        .fault())
                .isEmpty();
        assertThat(ScheduleChecker.audit(regrouped.scop(), regrouped.tree(), 1500, false)
                        .fault())
                .isPresent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int   | true  | v[i] = w[k] + v[i] + 1;
            int   | true  | v[i] = v[i] < w[k] ? v[i] : w[k];
            short | false | v[i] = MAX(v[i], 1000 * w[k]);
            int   | false | v[i] = w[k] - v[i];
            int   | false | v[i] = v[i] + v[i] * w[k];
            int   | false | v[i] = v[i] < w[k] ? v[i] : w[k + 1];
            """)
    void onlyUpdatesThatCommuteMayChangePlaces(String type, boolean commutes, String update) {
        Dependences dependences = kernel(type, "for (i = 0; i < n; i++) for (k = 0; k < n; k++) " + update);
        assertThat(dependences.memoryBased())
                .isNotEmpty()
                .allMatch(dependence -> Updates.commute(dependences.scop(), dependence, false) == commutes);
    }

    @Test
    void independentColumnsOfTilesAreSlices() {
        Dependences dependences =
                kernel("double", "for (i = 1; i < n; i++) for (j = 0; j < n; j++) a[i][j] = a[i - 1][j];");
        assertThat(outline(tiled(dependences, tile(3, 3)).tree())).isEqualTo("jj*(ii(i(j+(S1))))");
    }

    @Test
    void aTileIsSplitAmongTheSlicesThatItHolds() {
        Dependences dependences = kernel("double", "for (i = 0; i < n; i++) v[i + 3] = v[i];");
        assertThat(outline(tiled(dependences, tile(8)).tree())).isEqualTo("slice*(ii(i(S1)))");
    }

    @Test
    void anInstanceMovesToTheLastTileThatItDependsOn() {
        Dependences dependences = kernel(
                "double",
                "for (i = 1; i < n; i++) for (j = 0; j < n - 1; j++) a[i][j] = a[i - 1][j + 1] + a[i][j - 1];");
        CorrectedTiles picture =
                CorrectedTiles.of(dependences, tile(4, 4), Map.of("n", 9L)).orElseThrow();
        assertThat(picture.instances()).hasSize(64).anyMatch(CorrectedTiles.Placed::moved);
        for (CorrectedTiles.Placed instance : picture.instances()) {
            long i = instance.counters().get(0);
            long j = instance.counters().get(1);
            long furthest = Math.min(7, j + i - Math.max(1, i / 4 * 4));
            assertThat(instance.rectangular()).containsExactly(i / 4, j / 4);
            assertThat(instance.corrected()).containsExactly(i / 4, furthest / 4);
        }
        List<CorrectedTiles.Link> cycle = picture.cycle();
        assertThat(cycle).hasSize(2);
        assertThat(cycle.get(0).sink().rectangular())
                .isEqualTo(cycle.get(1).source().rectangular());
        assertThat(cycle.get(1).sink().rectangular())
                .isEqualTo(cycle.get(0).source().rectangular());
    }

    @Test
    void legalTilesStayRectangular() {
        CorrectedTiles picture = CorrectedTiles.of(Regions.loops("wavefront"), tile(3, 3), Map.of("n", 8L))
                .orElseThrow();
        assertThat(picture.instances()).hasSize(49).noneMatch(CorrectedTiles.Placed::moved);
        assertThat(picture.cycle()).isEmpty();
    }

    @Test
    void senselessWishesAreRefused() {
        Dependences dependences = Regions.loops("wavefront");
        assertThat(Stream.of(tile(4, 0), new Wishes(Strategy.TILES, List.of(), List.of("k"), false))
                        .map(wishes -> (Attempt.Refused) ClosureSchedules.correctedTiles(dependences, wishes))
                        .map(Attempt.Refused::reason))
                .containsExactly("a tile size must be at least 1", "the region has no loop over k");
    }
}
