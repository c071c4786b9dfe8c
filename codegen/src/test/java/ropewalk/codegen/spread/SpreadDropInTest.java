package ropewalk.codegen.spread;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.codegen.c.CFile;
import ropewalk.codegen.c.Mpi;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Settings;
import ropewalk.export.DropIns;
import ropewalk.export.Target;
import ropewalk.source.Source;

class SpreadDropInTest {
    private static final CFile MAIN = new CFile("main.c", """
            #include <stdio.h>
            void smooth(int n, const double *from, double *to);
            long tally(int rows, int columns, const short *flat, unsigned char *marks);
            void relax(int steps, int n, float a[n][n + 1], float b[n][n + 1]);
            int main(void) {
                static double x[3000], y[3000];
                static short flat[200 * 7];
                static unsigned char marks[200];
                static float a[150][151], b[150][151];
                int n;
                double sum = 0;
                if (scanf("%d", &n) != 1) return 1;
                for (int i = 0; i < 3000; i++) x[i] = i * i % 17;
                for (int i = 0; i < 200 * 7; i++) flat[i] = (short) (i * 37 % 101 - 50);
                for (int i = 0; i < 150 * 151; i++) a[i / 151][i % 151] = (float) (i * i % 23);
                smooth(n, x + 5, y);
                smooth(n, y + 5, y + 5);
                smooth(0, x, y);
                relax(3, 150, a, b);
                printf("%ld\\n", tally(200, 7, flat, marks));
                for (int i = 0; i < 3000; i++) sum = sum * 0.999 + y[i] + marks[i % 200];
                for (int i = 0; i < 150 * 151; i++) sum += a[i / 151][i % 151] * (i % 7);
                printf("%a\\n", sum);
                return 7;
            }
            """);

    private static final CFile KERNELS = new CFile("kernels.c", """
            #define first 2
            void smooth(int n, const double *from, double *to) {
                for (int i = 0; i < n; i++)
                    to[i] = from[i - first] + 0.5 * from[i + 1];
            }
            long tally(int rows, int columns, const short *flat, unsigned char *marks) {
                long total = 5;
                for (int r = 0; r < rows; r++) {
                    int own = 0;
                    for (int c = 0; c < columns; c++)
                        own += flat[columns * r + c];
                    marks[r] = (unsigned char) own;
                    total += own;
                }
                return total;
            }
            void relax(int steps, int n, float a[n][n + 1], float b[n][n + 1]) {
                for (int t = 0; t < steps; t++) {
                    for (int i = 1; i < n - 1; i++)
                        for (int j = 0; j <= n; j++)
                            b[i][j] = 0.5f * (a[i - 1][j] + a[i + 1][j]);
                    for (int i = 1; i < n - 1; i++)
                        for (int j = 0; j <= n; j++)
                            a[i][j] = b[i][j];
                }
            }""");

    private static final CFile TUNED = new CFile("tuned.c", """
            #ifndef N
            #define N 300
            #endif
            void rotate(int count, int n, double cube[][9][N], double turn[][N], double *row) {
                for (int p = 0; p < count; p++)
                    for (int q = 0; q < 9; q++) {
                        for (int j = 0; j < n; j++) {
                            row[j] = 0;
                            for (int k = 0; k < n; k++) row[j] += cube[p][q][k] * turn[k][j];
                        }
                        for (int j = 0; j < n; j++) cube[p][q][j] = row[j];
                    }
            }
            void eliminate(int n, double turn[][N]) {
                for (int k = 0; k < n; k++)
                    for (int i = k + 1; i < n; i++)
                        for (int j = k + 1; j < n; j++) turn[i][j] -= turn[i][k] * turn[k][j];
            }
            void crosswise(int n, double turn[][N], double *x, double *y) {
                for (int i = 0; i < n; i++)
                    for (int j = 0; j < n; j++) turn[i][j] += x[i];
                for (int i = 0; i < n; i++)
                    for (int j = 0; j < n; j++) y[i] += turn[j][i];
                for (int i = 0; i < n; i++)
                    for (int j = 0; j < n; j++) x[i] += turn[i][j] * y[j];
            }
            """);

    private static final String CALLER = """
            #include <stdio.h>
            static double cube[40][9][N], turn[N][N], row[N], x[N], y[N];
            int main(void) {
                double sum = 0;
                for (unsigned i = 0; i < N * N; i++) turn[i / N][i % N] = i * i % 13 / 4096.0;
                for (unsigned i = 0; i < 40 * 9 * N; i++) cube[i / N / 9][i / N % 9][i % N] = i * i % 11;
                rotate(40, N, cube, turn, row);
                eliminate(N, turn);
                crosswise(N, turn, x, y);
                for (unsigned i = 0; i < 40 * 9 * N; i++)
                    sum = sum * 0.999 + cube[i / N / 9][i / N % 9][i % N] + row[i % N] + x[i % N] * 1e3;
                printf("%a\\n", sum);
                return 0;
            }
            """;

    @Test
    void doesWhatTheOriginalDoesOnAnyNumberOfRanks(@TempDir Path folder) {
        Path original = folder.resolve("original");
        Mpi.OPEN_MPI.build(original, List.of(MAIN, KERNELS), List.of());
        Mpi.Ended expected = Mpi.execute(original, List.of("./program"), "2900", Map.of());
        assertThat(expected.status()).isEqualTo(7);

        ImperativeCompilation compilation =
                new ImperativeCompilation(List.of(new Source(KERNELS.name(), KERNELS.text())), Settings.DEFAULT);
        List<CFile> files = new ArrayList<>(List.of(MAIN));
        DropIns.of(compilation, Target.C).forEach((name, file) -> files.add(new CFile(name, file.text())));
        assertThat(files).hasSize(4);
        Mpi.OPEN_MPI.build(folder, files, List.of());
        assertThat(Mpi.OPEN_MPI.run(folder, 1, "2900", List.of())).isEqualTo(expected);

        Mpi.Ended timed = Mpi.OPEN_MPI.run(folder, 3, "2900", List.of(), Map.of("ROPEWALK_TIMES", "1"));
        assertThat(timed.output()).isEqualTo(expected.output());
        assertThat(timed.status()).isEqualTo(7);
        // The call whose arrays overlap runs the user's own loop.
        assertThat(timed.errors().lines())
                .map(line -> line.replaceAll("\\d+\\.\\d{6}", "T"))
                .containsExactly(
                        "ropewalk: smooth.1: scatter T compute T gather T",
                        "ropewalk: smooth.1: scatter T compute T gather T",
                        "ropewalk: relax.1: scatter T compute T gather T",
                        "ropewalk: tally.1: scatter T compute T gather T");
    }

    @Test
    void tunedRegionsKeepTheirResultsWhenAMacroChanges(@TempDir Path folder) {
        ImperativeCompilation compilation = new ImperativeCompilation(
                List.of(new Source(TUNED.name(), TUNED.text())), Settings.DEFAULT.withRanks(2));
        List<CFile> files = new ArrayList<>();
        DropIns.of(compilation, Target.C).forEach((name, file) -> files.add(new CFile(name, file.text())));
        assertThat(files.get(0).text())
                .contains("RW_KNOWN(N, ", "crosswise.1: reordered, and run by rank 0 alone", "row_pq[0][j]", "cyclic");

        String other = "#define N 277\n";
        files.set(0, new CFile(TUNED.name(), other + files.get(0).text() + CALLER));
        Path original = folder.resolve("original");
        Mpi.OPEN_MPI.build(original, List.of(new CFile(TUNED.name(), other + TUNED.text() + CALLER)), List.of());
        Mpi.OPEN_MPI.build(folder, files, List.of());
        Mpi.Ended timed = Mpi.OPEN_MPI.run(folder, 3, "", List.of(), Map.of("ROPEWALK_TIMES", "1"));
        assertThat(timed.output())
                .isEqualTo(Mpi.execute(original, List.of("./program"), "", Map.of())
                        .output());
        assertThat(timed.errors()).contains("rotate.1", "eliminate.1").doesNotContain("crosswise");
    }
}
