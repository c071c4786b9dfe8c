package ropewalk.codegen.dropin;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.c.CText;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.looplanguage.LoopReader;
import ropewalk.procedure.Unit;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Scops;
import ropewalk.source.Source;

/** What a drop-in looks like, and when it falls back on the original. */
class DropInTextTest {
    private static final String SCALE = """
            void scale(int n, double a[restrict n][n], float x[restrict n]) {
              for (int i = n - 1; i >= 0; i--)
                for (int j = 0; j <= i; j++)
                  a[i][j] = a[i][j] + x[j] * 2 / (i + 1.0);
            }
            """;

    @TempDir
    Path folder;

    private static String asWritten(String text) {
        return Kernels.openMp(text, Kernels.wishing(Strategy.ORIGINAL));
    }

    @Test
    void theCodeReadsLikeTheSource() {
        String text = asWritten(SCALE);
        for (String line : List.of(
                "for (long i = n - 1L; i >= 0; i--) {",
                "for (long j = 0; j <= i; j++) {",
                "a[i][j] += x[j] * 2.0f / ((int) i + 1.0);")) {
            assertTrue(text.contains(line), text);
        }
    }

    @Test
    void aTestOfColourBecomesAStep() throws IOException {
        String text = """
                void kernel(int n, double a[n][n]) {
                  for (int colour = 0; colour < 2; colour++)
                    for (int i = 1; i < n - 1; i++)
                      for (int j = 1; j < n - 1; j++)
                        if ((i + j) % 2 == colour) a[i][j] = a[i - 1][j] - a[i][j + 1];
                  for (int colour = -1; colour < 4; colour++)
                    for (int i = 0; i < n; i++)
                      for (int j = 0; j < n; j++)
                        if ((i + j) % 3 == colour) a[i][j] += colour;
                }
                """;
        String dropIn = asWritten(text);
        assertTrue(dropIn.contains("j += 2") && dropIn.contains("j += 3"), dropIn);
        Kernels.assertAgree(folder, text, Map.of(dropIn, List.of("-fopenmp")));
    }

    @Test
    void aSumInsideALoopOverTimeGetsOneElementForEachRow() throws IOException {
        String text = """
                void kernel(int n, int steps, double x[n], double v[n]) {
                  for (int t = 0; t < steps; t++) {
                    for (int i = 0; i < n; i++) {
                      double pull = 0;
                      for (int j = 0; j < n; j++) pull += 1 / (1 + (x[j] - x[i]) * (x[j] - x[i]));
                      v[i] += pull;
                    }
                    for (int i = 0; i < n; i++) x[i] += v[i];
                  }
                }
                """;
        String dropIn = Kernels.openMp(text, Kernels.wishing(Strategy.AUTO));
        assertTrue(dropIn.contains("pull_i[i]"), dropIn);
        Kernels.assertAgree(folder, text, Map.of(dropIn, List.of("-fopenmp")));
    }

    @Test
    void allButTheRegionStaysByteForByte() {
        String head = "\uFEFF/* café */\r\n";
        String before = "#include <math.h>\r\nvoid f(int n, double *restrict a) {\t \r\n";
        String after = "\r\n\treturn; // ¿\r\n}";
        String region = "#pragma scop\r\n\tfor (int i = 0; i < n; i++)\r\n\t\ta[i] = sqrt(a[i]);\r\n#pragma endscop";
        String text = asWritten(head + before + region + after);
        assertTrue(text.startsWith(head + "// Added") && text.endsWith("\t}" + after), text);
        assertTrue(text.contains(before.replace("void", "RW_CLONED\r\nvoid") + "\t// Ropewalk, f.1"), text);
        assertFalse(text.replace("\r\n", "").contains("\n"));
    }

    @Test
    void linesKnowWhereTheyCameFrom() {
        CText file = Kernels.read(SCALE);
        GeneratedProgram program =
                DropIn.OPENMP.of(file, Kernels.scheduled(file, Kernels.wishing(Strategy.ORIGINAL)), false);
        List<String> lines = program.text().lines().map(String::strip).toList();
        Map.of("void scale", 1, "a[i][j] +=", 4).forEach((start, line) -> {
            String found = lines.stream()
                    .filter(text -> text.startsWith(start))
                    .findFirst()
                    .orElseThrow();
            assertEquals(
                    line,
                    Objects.requireNonNull(program.origins().get(1 + lines.indexOf(found)))
                            .line());
        });
    }

    @Test
    void aRegionThatCannotBeGuardedIsLeftWithAReason() {
        String original = """
                void f(int n, double **a) {
                    for (int i = 0; i < n; i++)
                        for (int j = 0; j < n; j++)
                            a[i][j * j] *= 2;
                }
                """;
        assertEquals(
                "// Ropewalk left f.1 as it is: it cannot be tested that the rows of a do not overlap.\n" + original,
                asWritten(original));
    }

    @Test
    void overlappingArraysAndOtherMacrosRunTheOriginal() throws IOException {
        String original = """
                #include <stdio.h>
                #ifndef REAL
                #define REAL double
                #endif
                #ifndef STEP
                #define STEP 2
                #endif
                #ifndef N
                #define N 40
                #endif
                #define rw_min 3
                static void shift(REAL *to, const REAL *from) {
                #pragma scop
                    for (int i = 0; i < 2 * N; i += STEP) {
                        REAL third = from[i] / 3;
                        to[i] = third + rw_min;
                #ifdef TWICE
                        to[i] *= 2;
                #endif
                    }
                #pragma endscop
                }
                int main(void) {
                    static REAL a[400];
                    for (int i = 0; i < 400; i++) a[i] = i;
                    shift(a + 200, a);
                    shift(a + 2, a);
                    for (int i = 0; i < 400; i++) printf("%a\\n", (double) a[i]);
                }
                """;
        String translated = asWritten(original).replace("#pragma omp", "puts(\"new\");\n#pragma omp");
        for (String flag : List.of("-DUNRELATED", "-DREAL=float", "-DSTEP=3", "-DN=10+5", "-DTWICE")) {
            List<String> flags = new ArrayList<>(Kernels.STRICT);
            flags.addAll(List.of("-fopenmp", "-DRW2_GRAIN=0", flag));
            String expected = Kernels.run(Kernels.build(folder, original, List.of(flag)), 1);
            assertEquals(
                    (flag.equals("-DUNRELATED") ? "new\n" : "") + expected,
                    Kernels.run(Kernels.build(folder, translated, flags), 3),
                    flag);
        }
    }

    @Test
    void rowPointersAreTestedRowByRow() throws IOException {
        String original = """
                #include <stdio.h>
                static void smooth(int n, int m, double **to, double **from, const double *weight) {
                #pragma scop
                    for (int i = 1; i < n; i += 2)
                        for (int j = 0; j < m; j++)
                            to[i][j] += weight[j] * (from[i - 1][j] + from[i][j + 1]);
                #pragma endscop
                }
                int main(void) {
                    static double pool[70][8];
                    double *to[30], *from[30];
                    smooth(9, 0, 0, 0, 0);
                    for (int trial = 0; trial < 5; trial++) {
                        for (int i = 0; i < 560; i++) pool[i / 8][i % 8] = i % 11;
                        for (int i = 0; i < 30; i++) to[i] = pool[i * 7 % 30 * 2], from[i] = pool[i * 11 % 29 * 2 + 1];
                        if (trial == 1) to[3] = to[27];
                        if (trial == 2) from[4] = to[1] + 6;
                        printf("trial %d\\n", trial);
                        smooth(31, 7, to, from, trial == 3 ? to[29] : trial == 4 ? from[0] : pool[69]);
                        for (int i = 0; i < 560; i++) printf("%a ", pool[i / 8][i % 8]);
                    }
                }
                """;
        String translated =
                asWritten(original).replace("#pragma omp parallel", "if (m) puts(\"new\");\n#pragma omp parallel");
        List<String> flags = new ArrayList<>(Kernels.STRICT);
        flags.addAll(List.of("-fopenmp", "-DRW_GRAIN=0", "-fsanitize=address"));
        assertEquals(
                Kernels.run(Kernels.build(folder, original, List.of()), 1).replaceAll("trial [04]\n", "$0new\n"),
                Kernels.run(Kernels.build(folder, translated, flags), 3));
    }

    @Test
    void aFileOfTheLoopLanguageBecomesAFunction() throws IOException {
        Unit unit = LoopReader.read(new Source("sums.loop", """
                symbol N;
                array double[N], unused[N], I[N];
                for (index i: 0 to N) { for (index j: 0 to i) { I[i] = I[i] + double[j]; } }
                """));
        List<Scheduled> regions = Scops.of(unit).stream()
                .map(Kernels.wishing(Strategy.TILES, 2, 2))
                .toList();
        String caller = """
                int printf(const char *, ...);
                int main(void) {
                    double a[] = {1, 2, 3, 4, 5}, b[5] = {0}, c[5] = {0};
                    kernel(4, a, b, c);
                    printf("%g %g %g", c[0], c[2], c[4]);
                }
                """;
        List<String> flags = new ArrayList<>(Kernels.STRICT);
        flags.add("-fopenmp");
        assertEquals(
                "1 6 15",
                Kernels.run(
                        Kernels.build(
                                folder, DropIn.OPENMP.of(unit, regions, false).text() + caller, flags),
                        3));
    }
}
