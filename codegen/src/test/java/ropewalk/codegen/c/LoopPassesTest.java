package ropewalk.codegen.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Choices;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.JavaTarget;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.compile.Compilation;
import ropewalk.nest.Nest;
import ropewalk.verify.InProcess;
import ropewalk.verify.JavaSource;
import ropewalk.verify.Verdict;
import ropewalk.verify.Verifier;

/** Each pass that reorders a nest gives the interpreter's bits and faults, in both targets, and knows when not to fire. */
class LoopPassesTest {
    private static final String BLOCKED = "a tile at a time";
    private static final String SWAPPED = "Advance the totals for all";
    private static final String IN_LANES = "in vector lanes";
    private static final String INTERLEAVED = "side by side";
    private static final String COPIED = "a strip of columns";
    private static final String SHARED = "unchanged";

    /** A grid of some expression in i and j. The operands have m rows and more, and n columns. */
    private static Compilation grid(String element) {
        Compilation compilation = CProgram.compilation("test.sis", """
                define main
                function main(rows, lo, hi, m, n: integer returns array[array[double_real]])
                  let a := for i in 0, max(rows, m) cross k in 0, m returns array of 1d0 / double_real(i * 3 + k + 1) end for;
                      b := for k in 0, max(rows, m) cross j in lo, lo + n - 1 returns array of double_real(mod(k + j * 7, 13)) / 7d0 end for
                  in for i in 1, rows cross j in lo, hi returns array of %s end for
                  end let
                end function
                """.formatted(element));
        Nest last = compilation.nests().get(compilation.nests().size() - 1);
        Choices byRows = Choices.NONE.decomposing(
                last.id() + "=1" + " 0".repeat(last.loops().size() - 1));
        return compilation.with(compilation.settings().withChoices(byRows));
    }

    private static String sum(String term) {
        return "for k in 1, m returns value of sum " + term + " end for";
    }

    private static String iterating(String test, String next) {
        return "for initial x := b[i, j]; c := 0 while %s repeat x := %s; c := old c + 1 returns value of x + double_real(c) end for"
                .formatted(test, next);
    }

    private static String c(Compilation compilation) {
        return CProgram.generate(compilation).text().replaceAll("\\s*\n\\s*//", "");
    }

    private static GeneratedProgram java(Compilation compilation) {
        return JavaTarget.generate(Spmd.lower(compilation.plan()), CProgram.options(compilation));
    }

    private static void verify(Compilation compilation, Path folder, String... inputs) {
        GeneratedProgram generated = java(compilation);
        InProcess java = InProcess.compileAll(List.of(new JavaSource(generated.className(), generated.text())))
                .get(0);
        for (String input : inputs) {
            Verdict verdict = Verifier.of(compilation.module(), "main", input).judge(java.run(2, input), false);
            assertThat(verdict.agrees())
                    .as("%s on %s", verdict.message(), input)
                    .isTrue();
        }
        CProgram program = CProgram.of(compilation, Mpi.OPEN_MPI, folder);
        Stream.of(inputs).limit(3).forEach(input -> program.verify(1, input));
    }

    @Test
    void aProductIsTiledWithEveryKindOfRemainder(@TempDir Path folder) {
        Compilation product = grid(sum("a[i, k] * b[k, j]") + " * 2d0");
        assertThat(c(product)).contains(BLOCKED);
        verify(
                product,
                folder,
                "131 1 17 5 17",
                "5 -3 520 9 524",
                "6 1 20 8 19",
                "5 2147483620 2147483647 101 28",
                "9 1 2050 8 2050",
                "3 1 20 0 20",
                "4 1 3 4 3",
                "0 1 20 4 20");
    }

    @Test
    void sumsWhoseRowsShareNothingAreOnlySwapped(@TempDir Path folder) {
        Compilation own = grid(sum("a[i, k] * b[i, j]"));
        assertThat(c(own)).contains(SWAPPED).doesNotContain(BLOCKED);
        verify(own, folder, "3 1 20 7 20", "3 1 20 3 19", "2 1 20 0 20");
    }

    @Test
    void aSumOfSumsIsSwappedAtBothLevels(@TempDir Path folder) {
        Compilation window = grid(sum("for l in 0, m returns value of sum a[k, l] * b[k, j + l] end for"));
        assertThat(c(window).split(SWAPPED, -1)).hasSize(3);
        verify(window, folder, "2 1 20 5 25", "2 1 20 5 24", "2 1 20 0 20");
    }

    @Test
    void aSumUnderATestForTheBorderIsSwappedBetweenTheBorders(@TempDir Path folder) {
        Compilation inside =
                grid("if i = 1 | j < lo + 2 | j = hi then 1d0 else " + sum("a[i, k] * b[k, j - 2]") + " end if");
        assertThat(c(inside)).contains(SWAPPED);
        verify(inside, folder, "3 1 30 5 27", "3 1 30 5 26", "3 1 4 5 4");
    }

    @Test
    void aRowThatIsLongerThanTheScratchBuffersIsComputedInStretches(@TempDir Path folder) {
        verify(grid("b[i, j + 1] - b[i - 1, j]"), folder, "1 1 16500 0 16501");
    }

    @Test
    void dotProductsRunSideBySide(@TempDir Path folder) {
        Compilation dots = grid(sum("a[i, k] * a[j, k]"));
        assertThat(c(dots)).contains(INTERLEAVED).doesNotContain(SWAPPED);
        verify(dots, folder, "3 0 10 10 0", "3 0 11 10 0", "2 1 2 5 0", "2 3 1 5 0");
        assertThat(c(grid("for k in 1, j returns value of sum a[j, k] end for")))
                .doesNotContain(INTERLEAVED);
    }

    @Test
    void loopsWithATestRunInLanes(@TempDir Path folder) {
        Compilation escaping = grid(iterating("c < m & (x < 40d0 | c = 3)", "old x * old x * 0.3d0 + old x * 0.8d0"));
        assertThat(c(escaping)).contains(IN_LANES);
        verify(
                escaping,
                folder,
                "2 1 75 50 75",
                "2 2147483610 2147483647 19 38",
                "2 1 40 9 39",
                "2 1 3 9 3",
                "2 1 40 0 40");
    }

    @Test
    void javaWatchesATestOfRealsByItsMargin(@TempDir Path folder) {
        // The second test holds with equality, and the third of numbers that are none.
        for (String test : List.of("x < 40d0 | x * x <= 2d0", "x - x <= 0d0", "~(x * 1d308 - x * 1d308 > 1d0)")) {
            Compilation escaping = grid(iterating("c < m & (" + test + ")", "old x * old x * 0.3d0 + old x * 0.8d0"));
            assertThat(java(escaping).text()).contains(IN_LANES);
            verify(escaping, folder, "2 1 300 50 300", "2 1 140 33 140", "2 1 40 16 40", "2 1 40 1 40");
        }
        assertThat(java(grid(iterating("c < m & x ~= 2d0", "old x * 2d0"))).text())
                .doesNotContain(IN_LANES);
    }

    @Test
    void loopsThatAllEndTogetherShareWhatTheyRead(@TempDir Path folder) {
        Compilation nearest = grid("""
                for initial c, best, near := 0, 0, 1d9; x := b[i, j]
                while c < m repeat
                  c := old c + 1; gap := abs(x - a[i, c + hi - lo - n + 1] * 9d0);
                  best, near := if gap < old near then c, gap else old best, old near end if
                returns value of near + double_real(best + c) end for""");
        assertThat(c(nearest)).contains(IN_LANES);
        verify(nearest, folder, "2 1 200 9 200", "2 1 41 9 40", "2 1 20 0 20", "2 1 5 9 5");
    }

    @Test
    void severalSumsOfOneLoopRunInLanes(@TempDir Path folder) {
        Compilation forces = grid("""
                let x := b[i, j];
                    p, q := for k in 1, m gap := x - a[i, k]
                            returns value of sum gap / (1d0 + gap * gap) value of greatest gap * gap end for
                in p - q end let""");
        assertThat(List.of(c(forces), java(forces).text())).allMatch(code -> code.contains(IN_LANES));
        verify(forces, folder, "2 1 150 9 150", "2 2147483620 2147483647 5 28", "2 1 20 1 20");
    }

    @Test
    void anIterationsOwnElementIsReadAheadOnlyIfItIsThere(@TempDir Path folder) {
        Compilation own = grid("""
                let p, q := for k in 1, m gap := b[i, j + 1] - a[i, k] returns value of sum gap value of sum gap * gap end for
                in p - q end let""");
        assertThat(c(own)).contains(IN_LANES);
        verify(own, folder, "2 1 150 9 151", "2 1 150 9 150", "2 1 150 0 150");
    }

    @Test
    void extremesOfRealsKeepSignedZerosAndNumbersThatAreNone(@TempDir Path folder) {
        Compilation extremes = CProgram.compilation("test.sis", """
                define main
                function main(v: array[double_real]; w: array[real]; s: double_real
                              returns array[double_real], double_real, double_real, real, real)
                  for i in 1, array_size(v) x := v[i] * s - v[i] * 0d0
                  returns array of x value of greatest x value of least x * s end for,
                  for y in w returns value of greatest y value of least y / y * y end for
                end function
                """);
        assertThat(c(extremes)).contains("rw_ordinal_double", "rw_ordinal_float");
        String many = " -3 -0.0 -7 -1 -0.0 -2 -5 -4 -6".repeat(3);
        verify(
                extremes,
                folder,
                "[1: 0.0%s] [1: -0.0 -2 0.0%s] -1".formatted(many, many),
                "[1: 1e308%s -1e308] [1: -1 -2] 1e10".formatted(many),
                "[1:] [1: -0.0] 1");
    }

    @Test
    void aReadUnderATestIsNotSharedBetweenLanes(@TempDir Path folder) {
        Compilation guarded = grid(iterating("c < m", "if old x > 5d0 then a[i, old c + m] else old x * 0.5d0 end if"));
        assertThat(c(guarded)).doesNotContain(IN_LANES);
        verify(guarded, folder, "2 1 40 9 40");
    }

    @Test
    void columnsAreReadFromCopiesThatFaultWhereTheGridWould(@TempDir Path folder) {
        Compilation turned = grid("b[j, i] - b[hi - j, i + 1]");
        assertThat(c(turned)).contains(COPIED);
        verify(turned, folder, "99 1 99 99 100", "70 1 71 70 71", "70 1 70 70 70", "3 1 80 80 9", "80 1 9 9 81");
        assertThat(c(grid("b[j, i * 2]"))).doesNotContain(COPIED);
    }

    @Test
    void aLoopThatMayFaultIsNeverRunBeyondItsTest(@TempDir Path folder) {
        Compilation reading = grid(iterating("c < m & x < 3d0", "old x + a[i, old c] * double_real(7 / (9 - old c))"));
        assertThat(c(reading)).contains(INTERLEAVED).doesNotContain(IN_LANES);
        verify(reading, folder, "2 1 43 9 43", "30 1 13 12 13", "2 1 2 5 2");
    }

    @Test
    void anUnchangedRowIsSharedOnlyIfItsBoundsAreTheSame(@TempDir Path folder) {
        Compilation part = grid("if i > 2 & j > 3 then b[i, j] * 2d0 else b[i, j] end if");
        assertThat(c(part)).contains(SHARED);
        verify(part, folder, "4 1 9 0 9", "4 1 8 0 9", "2 1 10 0 9", "4 1 0 0 0");
        assertThat(c(grid("if i > 2 | j > 3 then 1d0 else b[i, j] end if"))).doesNotContain(SHARED);
        assertThat(c(grid("if i > 2 & 1 / (j - 3) > 0 then 1d0 else b[i, j] end if")))
                .doesNotContain(SHARED);
    }

    @Test
    void plainCodeHasNoneOfThese() {
        for (String element : List.of(sum("a[i, k] * b[k, j]"), iterating("c < m", "old x * 2d0"), "b[j, i]")) {
            Compilation tuned = grid(element);
            assertThat(c(tuned.with(tuned.settings().withPlain(true))))
                    .doesNotContain(BLOCKED, SWAPPED, IN_LANES, INTERLEAVED, COPIED, SHARED);
        }
    }
}
