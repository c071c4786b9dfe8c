package ropewalk.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static ropewalk.scheduler.Regions.checked;
import static ropewalk.scheduler.Regions.file;
import static ropewalk.scheduler.Regions.loops;
import static ropewalk.scheduler.Regions.outline;
import static ropewalk.scheduler.Regions.wish;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import ropewalk.dependence.Dependences;
import ropewalk.ir.Variable;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Memory;
import ropewalk.scop.Replay;
import ropewalk.scop.Scop;
import ropewalk.tiling.Mirrors;

class TilesTest {
    private static final String CUBE = "for (i = 0; i < n; i++) for (j = 0; j < n; j++) for (k = 0; k < n; k++) ";
    private static final String PRODUCT = CUBE + "c[i][j] += a[i][k] * b[k][j];";

    /** The outline of the best schedule, after checking it and a small-tiled twin at sizes that fill register blocks. */
    private static String best(Dependences region, Integer... small) {
        Attempt.Scheduled chosen = checked(region, Wishes.NONE).chosen();
        Regions.check(chosen, 5000);
        Regions.check(checked(region, wish(Strategy.TILES, small)).chosen(), 5000);
        return outline(chosen.tree());
    }

    private static Scheduler ordered(Dependences region, String... order) {
        return checked(region, new Wishes(Strategy.TILES, List.of(), List.of(order), false));
    }

    @Test
    void aProductRunsInVectorsAndRegisterBlocks() {
        assertThat(best(loops(PRODUCT), 8, 5, 6)).isEqualTo("i_tile|| j_tile+ k_tile i_block k_block j+ i* k* S1");
    }

    @Test
    void fortranRunsDownItsColumns() {
        Dependences product = Regions.of("product.f90", """
                subroutine product(n, a, b, c)
                  integer :: n, i, j, k
                  double precision :: a(n, n), b(n, n), c(n, n)
                  do i = 1, n
                    do j = 1, n
                      do k = 1, n
                        c(i, j) = c(i, j) + a(k, i) * b(k, j)
                      end do
                    end do
                  end do
                end subroutine
                """).get(0);
        assertThat(best(product, 5, 8, 4)).contains("j_tile|| ").endsWith("i+ j* k* S1}");
    }

    @Test
    void anOperandThatIsReadDownItsColumnsIsTransposed() {
        Dependences region = loops(CUBE + "c[i][j] += a[i][k] * a[j][k];");
        assertThat(best(region, 4, 7, 8)).endsWith("j+ i* k* S1}");
        assertThat(checked(region, Wishes.NONE).chosen().scop().memory().keySet())
                .extracting(variable -> variable.name())
                .contains("a_transposed");
    }

    @Test
    void aTransposedCopyFollowsTheValuesThatItsNestWrites() {
        Dependences region = loops("""
                for (i = 0; i < n; i++) x[i] = a[i][0] = y[i];
                for (i = 0; i < n; i++) for (j = 0; j < i; j++) {
                  for (k = 0; k <= j; k++) a[i][j] -= a[i][k] * a[j][k];
                  a[i][j] *= x[j];
                }""");
        Dependences flat = Regions.of("flat.c", """
                void kernel(int n, float a[restrict n * n], float c[restrict n][n]) {
                  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++) {
                    float gap = a[n * i + k] - a[n * j + k];
                    c[i][j] += gap * gap;
                  }
                }""").get(0);
        for (Dependences each : List.of(region, flat, loops(CUBE + "c[i][j] += a[j][k] * b[j][n - 1 - k];"))) {
            Scop mirrored = Mirrors.of(each);
            assertThat(mirrored.memory().keySet()).extracting(Variable::name).contains("a_transposed");
            for (long size : new long[] {0, 1, 6}) {
                Replay.assertSameResults(mirrored, Map.of("n", size, "m", 1L));
            }
        }
    }

    @Test
    void noTemporaryOutgrowsTheData() {
        Dependences region = loops(
                "for (t = 0; t < m; t++) for (i = 0; i < n; i++) { s = 0; for (j = 0; j < n; j++) s += a[j][i]; x[i] += s; }");
        Scop expanded = Temporaries.expanded(region);
        assertThat(expanded.memory().values())
                .filteredOn(memory -> memory.life() == Memory.Life.TEMPORARY)
                .extracting(memory -> memory.declaration().variable().name(), Memory::rank)
                .containsExactly(tuple("s_i", 1));
        Replay.assertSameResults(expanded, Map.of("n", 5L, "m", 3L));
    }

    @Test
    void theTapsOfAFilterAreWrittenOut() {
        Dependences region =
                loops("for (i = 2; i < n - 2; i++) for (k = -2; k <= 2; k++) y[i] += a[0][k + 2] * x[i + k];");
        assertThat(best(region, 7)).isEqualTo("i_tile|| i+ k* S1");
    }

    @Test
    void aTableFilledByDiagonalsRunsAlongItsRows() {
        Dependences region = loops(
                "for (t = 1; t < n; t++) for (i = 0; i < n - t; i++) for (k = i; k < i + t; k++) a[i][i + t] += a[i][k] * a[k + 1][i + t];");
        assertThat(best(region, 5, 3)).contains(" t+ ");
    }

    @Test
    void sweepsOverTheSameVectorsAreFused() {
        Dependences region = loops("for (i = 0; i < n; i++) x[i] += y[i]; for (i = 0; i < n; i++) y[i] *= x[i];");
        assertThat(best(region, 5)).isEqualTo("i|| {S1; S2}");
    }

    @Test
    void eliminationIsJammedAwayFromItsDiagonal() {
        Dependences region = loops("""
                for (k = 0; k < n; k++) for (i = k + 1; i < n; i++) {
                  a[i][k] /= a[k][k];
                  for (j = k + 1; j < n; j++) a[i][j] -= a[i][k] * a[k][j];
                }""");
        assertThat(best(region, 8, 6, 5)).startsWith("wave ").contains("j+ k* i* S2");
    }

    @Test
    void rowsOfARecurrenceOverlap() {
        assertThat(best(file("wavefront.c"), 9, 11)).isEqualTo("wave j_tile|| i_block j i* S1");
    }

    @Test
    void foldingHasItsIndependentLoopInnermost() {
        assertThat(best(file("nussinov.c"), 2, 7)).startsWith("wave j_tile||").contains("j+ k* S1");
    }

    @Test
    void scratchScalarsDoNotHinderTiling() {
        Dependences region = loops(CUBE + "{ s = a[i][k] * b[k][j]; c[i][j] += s * s; }");
        assertThat(best(region, 4, 3, 5)).endsWith("j+ i* k* {S1; S2}");
    }

    @Test
    void nestsThatPassRowsShareOneParallelLoop() {
        Dependences region = loops(PRODUCT + "for (i = 0; i < n; i++) for (j = 0; j < n; j++) x[i] += c[i][j];");
        assertThat(best(region, 3, 3, 3)).startsWith("i_tile|| {");
    }

    @Test
    void theUsersSizesAndOrderAreKept() {
        Attempt.Scheduled tiles = checked(
                        loops(PRODUCT), new Wishes(Strategy.AUTO, List.of(1, 3, 2), List.of("k", "j"), false))
                .chosen();
        assertThat(tiles.tile()).containsExactly(1, 3, 2);
        assertThat(outline(tiles.tree())).isEqualTo("i|| j_tile+ k_tile k j+ S1");
    }

    @Test
    void theReportedSizesGiveTheSameTiles() {
        for (Dependences region : List.of(loops(PRODUCT), file("nussinov.c"), file("wavefront.c"))) {
            Attempt.Scheduled free = checked(region, Wishes.NONE).chosen();
            Attempt.Scheduled again = checked(region, new Wishes(Strategy.TILES, free.tile(), List.of(), false))
                    .chosen();
            assertThat(again.explanation()).isEqualTo(free.explanation());
        }
    }

    @Test
    void loopsThatNoSkewCanTileGoToTileCorrection() {
        Attempt.Scheduled tiles =
                checked(file("nussinov.c"), wish(Strategy.TILES, 2, 3, 2)).chosen();
        assertThat(tiles.method()).contains("corrected tiles");
        assertThat(tiles.tile()).containsExactly(2, 3, 2);
    }

    @Test
    void anIllegalOrderIsRefusedWithTheDependence() {
        Dependences region =
                loops("for (i = 1; i < n; i++) for (j = 0; j < n; j++) a[i][j] = a[i - 1][n - 1 - j] + a[i - 1][0];");
        assertThat(ordered(region, "j", "i").attempts().get(0))
                .isInstanceOfSatisfying(
                        Attempt.Refused.class,
                        refused -> assertThat(refused.reason()).contains("order j, i", "flow dependence from a[i][j]"));
    }

    @Test
    void nonsenseIsRefusedInPlainWords() {
        Dependences region = loops(PRODUCT);
        assertThat(checked(region, wish(Strategy.TILES, 4, 0)).why().get(0))
                .contains("a tile size must be from 1 to 1048576, and 0 is not");
        assertThat(checked(region, wish(Strategy.TILES, 4, 4, 4, 4)).why().get(0))
                .contains("4 tile sizes are given, and the deepest nest has 3 loops");
        assertThat(ordered(region, "q").why().get(0)).contains("no loop of the region has the counter q");
        assertThat(ordered(region, "i", "i").why().get(0)).contains("names a loop twice");
    }
}
