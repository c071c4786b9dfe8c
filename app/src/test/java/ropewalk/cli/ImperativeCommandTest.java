package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** C, Fortran and the loop language through the command line. */
class ImperativeCommandTest {
    private static final String PROGRAM = """
            #include <stdio.h>
            #include "size.h"
            static double a[N][N];
            int main(void) {
              int seed = 1;
              if (scanf("%d", &seed) != 1) seed = 2;
              for (int i = 0; i < N; i++)
                for (int j = 0; j < N; j++)
                  a[i][j] = (i * seed + j) % 7;
              for (int i = 1; i < N; i++)
                for (int j = 1; j < N; j++)
                  a[i][j] = 0.5 * (a[i - 1][j] + a[i][j - 1]) + a[i][j];
              printf("%.17g\\n", a[N - 1][N - 1]);
              return 0;
            }
            """;

    @TempDir
    Path folder;

    private static Path loop(String name) {
        return Repository.path("test-support/data/loops/" + name);
    }

    static List<Path> loops() {
        return Repository.files("test-support/data/loops", "");
    }

    private static void requireCompilers() {
        OutsideProgram.require("gcc and gfortran", Finished.canRun("cc", "gfortran"));
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @MethodSource("loops")
    void everyLoopVerifiesInJavaOnThreeRanks(Path file) {
        assertThat(Call.of("verify", file, "--generate", "--np", 3).result()).contains("bit for bit");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "wavefront.c",
                "polynomial-product.loop",
                "indirect_guard.c",
                "private-work-arrays.f90",
                "split-pivot.f"
            })
    void aKernelVerifiesWithOpenMp(String name) {
        requireCompilers();
        assertThat(Call.of("verify", loop(name), "--generate", "--target", "openmp", "--np", 3)
                        .result())
                .startsWith("verified on 3 threads: the results equal the interpreter's, bit for bit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"java", "c", "openmp"})
    void jumpsCallsAndNarrowTypesMeanTheSameOnEveryTarget(String target) {
        OutsideProgram.require("gcc and Open MPI", target.equals("java") || Finished.canRun("cc", "mpicc", "mpirun"));
        Path file = Repository.path("test-support/data/c/semantics.c");
        assertThat(Call.of("verify", file, "--generate", "--target", target, "--np", 2)
                        .result())
                .contains("the results equal");
    }

    @Test
    void aKernelReadsItsParametersAndPrintsWhatItChanges() {
        assertThat(Call.withInput("2 [0: 9 4 9 9 9]", "run", loop("doubling-slices.c"))
                        .result()
                        .replaceAll("\\s+", " "))
                .isEqualTo("[ 0,4: 9.000000e+00 4.000000e+00 3.000000e+00 9.000000e+00 2.500000e+00 ] ");
    }

    @Test
    void aMainProgramsPrintedNumbersAreItsResult() {
        assertThat(Call.of("run", loop("second-entry.f")).result()).containsPattern("1.600000e\\+01 +9.000000e\\+00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"java", "openmp"})
    void anArrayOfTheWrongSizeIsRefused(String target) {
        assertThat(Call.withInput("2 [0: 1 2]", "run", loop("doubling-slices.c"), "--target", target)
                        .failure(1))
                .contains("doubling-slices.c:2:", "the input has 2 elements where this array needs 5");
    }

    @Test
    void verifyNamesASubscriptThatIsOutOfBounds() throws IOException {
        Path file = write("over.c", "void k(int n, double a[n]) {\n  for (int i = 0; i <= n; i++) a[i] = 0;\n}\n");
        assertThat(Call.of("run", file, "--generate").failure(1)).containsPattern("a subscript .*is outside its array");
        Call verified = Call.of("verify", file, "--generate");
        assertThat(verified.out() + verified.err())
                .contains("over.c:2:32: error: the subscript [8] is outside a, whose bounds are 0..7");
    }

    @Test
    void pointersAndGlobalsAreGivenArrays() throws IOException {
        requireCompilers();
        Path file = write("pointers.c", """
                double scale[3];
                int calls;
                long sum(int n, int m, const double *flat, double **rows, unsigned char *mark) {
                  long total = 0;
                  calls++;
                  for (int i = 0; i < n; i++)
                    for (int j = 0; j < m; j++) {
                      rows[i][j] = flat[m * i + j] * scale[j % 3];
                      mark[i] += 100;
                      total += mark[i];
                    }
                  return total;
                }
                """);
        for (String target : List.of("java", "openmp")) {
            assertThat(Call.of("verify", file, "--generate", "--param", "m=11", "--target", target)
                            .result())
                    .contains("bit for bit");
        }
    }

    @Test
    void aGlobalThatOnlySizesAnArrayReachesTheKernel() throws IOException {
        Path file = write(
                "wide.c",
                "int cols, width = 3;\nvoid k(int n, int a[n][cols]) {\n  int t[width];\n  t[2] = a[1][0];\n  a[0][1] = t[2];\n}\n");
        assertThat(Call.of("verify", file, "--generate").result()).contains("bit for bit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "module m\ncontains\n%s\nend module", "%s\nprogram p\nend program"})
    void aFortranKernelIsCalledAsItsInterfaceAsks(String around) throws IOException {
        requireCompilers();
        Path file = write("shape.f90", around.formatted("""
                integer function smooth(a, b, twice, n)
                  real(8) :: a(:, :), b(0:n)
                  logical :: twice
                  integer, value :: n
                  do j = 1, size(a, 2)
                    do i = 2, size(a, 1)
                      if (twice) a(i, j) = a(i - 1, j) + b(n)
                    end do
                  end do
                  smooth = size(a)
                end function"""));
        assertThat(Call.of("verify", file, "--generate", "--target", "openmp", "--param", "a_size1=5")
                        .result())
                .contains("bit for bit");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            openmp | c   | void twice(int n, int a[n]) { for (int i = 0; i < n; i++) a[i] *= BY; }
            c      | c   | void twice(int n, int a[n]) { for (int i = 0; i < n; i++) a[i] *= BY; }
            openmp | f90 | subroutine twice(n, a); integer a(n); a = 2 * a; end
            """)
    void anExportsScriptBuildsItWithTheUsersMainProgram(String target, String extension, String kernel)
            throws IOException {
        requireCompilers();
        Path main = write(
                "my main." + extension,
                extension.equals("c")
                        ? """
                        #include <stdio.h>
                        void twice(int, int *);
                        int main(int n, char **words) { twice(1, &n); printf("%d\\n", n); }
                        """
                        : "n = command_argument_count() + 1; call twice(1, n); print '(i0)', n; end\n");
        Path export = folder.resolve("it's $out");
        Call.of("export", write("-a b." + extension, kernel), "-DBY=(1 + 1)", "--target", target, "-o", export)
                .result();
        assertThat(export.resolve("README.md")).content().contains("-c './-a b.");
        String script = export.resolve("run.sh").toString();
        assertThat(Finished.run(List.of(script, "2"), "").err()).contains("there is no main program");
        assertThat(Finished.run(List.of(script, "2", main.toString(), "one", "and two"), "")
                        .result())
                .isEqualTo("6\n");
    }

    @Test
    void fortransLargeLocalArraysFindRoomUnderOpenMp() throws IOException {
        requireCompilers();
        Path file = write("big.f90", """
                subroutine fill(n)
                  integer w(2000, 2000)
                  do j = 1, n
                    do i = 1, n
                      w(i, j) = mod(i * j, 7)
                    end do
                  end do
                  print '(i0)', w(n - 1, n - 2)
                end
                read *, n
                call fill(n)
                end
                """);
        assertThat(Call.withInput("2000", "run", file, "--target", "openmp").result())
                .isEqualTo("5\n");
        Call.of("export", file, "--target", "openmp", "-o", folder.resolve("out"))
                .result();
        assertThat(Finished.run(List.of(folder.resolve("out/run.sh").toString(), "2"), "2000")
                        .result())
                .isEqualTo("5\n");
    }

    @Test
    void aCommonBlockIsPartOfAKernelsInputAndOutput() throws IOException {
        Path file = write(
                "common.f90", "subroutine twice\ncommon /data/ k(3)\ndo i = 1, 3\nk(i) = 2 * k(i)\nend do\nend\n");
        assertThat(Call.withInput("[1: 1 2 3]", "run", file).result()).containsIgnoringWhitespaces("[1,3: 2 4 6]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"java", "c"})
    void aKernelWithNoResultsIsRefusedByName(String target) throws IOException {
        Path file = write("idle.f90", "program idle\nreal a(9)\ndo i = 1, 9\na(i) = i\nend do\nend\n");
        assertThat(Call.of("verify", file, "--target", target).failure(1)).contains("idle has no results");
    }

    @Test
    void aRegionsSolutionTreeIsRendered() {
        Path figure = folder.resolve("tree.svg");
        Call.of("render", loop("polynomial-product.loop"), "--view", "tree", "-o", figure)
                .result();
        assertThat(figure).content().contains("Sequential", "no messages");
    }

    @Test
    void aProgramWithAMainRunsAsItsOwnAndIsComparedWithTheOriginal() throws IOException {
        requireCompilers();
        write("size.h", "#ifndef N\n#define N 300\n#endif\n");
        Path file = write("wave.c", PROGRAM);
        Path export = folder.resolve("out");
        Call.of("export", file, "--target", "openmp", "-o", export).result();
        assertThat(export.resolve("wave.c")).content().contains("#pragma omp", "scanf");
        String printed = Finished.run(
                        List.of("sh", "-c", "cd \"$0\" && cc -O1 -fopenmp *.c -o wave && ./wave", export.toString()),
                        "5")
                .result();
        assertThat(Finished.run(List.of("sh", "-c", "cd \"$0\" && cc wave.c -o wave && ./wave", folder.toString()), "5")
                        .result())
                .isEqualTo(printed);
        assertThat(Call.withInput("5", "run", file, "--target", "openmp").result())
                .isEqualTo(printed);
        assertThat(Call.of("verify", file, "--target", "openmp", "-DN=70").result())
                .contains("prints just what the original does");

        write("size.h", "#define N 2\n");
        assertThat(Call.withInput("5", "run", file, "--target", "openmp").result())
                .isEqualTo("9\n");
        assertThat(Call.of("run", file).failure(1)).contains("cannot run as a kernel by itself", "scanf");
    }

    @Test
    void aFortranProgramThatOnlyPrintsNeedsNoGeneratedInput() {
        requireCompilers();
        assertThat(Call.of("verify", loop("second-entry.f"), "--generate", "--target", "openmp")
                        .result())
                .contains("prints just what the original does");
    }

    @Test
    void checkWarnsOfWhatTheFlowGraphsShow() {
        Call call = Call.of("check", loop("second-entry.f"));
        assertThat(call.result()).isEmpty();
        assertThat(call.err()).contains(":23:7: warning: this code is unreachable", "warning: spare is never called");
    }

    @Test
    void analyzeGivesDependencesAndVerdicts() throws IOException {
        JsonNode root = new ObjectMapper()
                .readTree(Call.of("analyze", loop("polynomial-product.loop"), "--json")
                        .result());
        assertThat(root.at("/nests/0/valueFlow")
                        .valueStream()
                        .map(flow -> flow.get("distance").toString()))
                .containsOnly("[1,1]");
        assertThat(root.get("loops")
                        .valueStream()
                        .map(each -> each.get("parallel").asBoolean()))
                .containsExactly(false, true);
        assertThat(Call.of("analyze", loop("region-strided.f")).result()).containsPattern("MOD  a: .*2 <= e1 <= m\\+1");
    }

    @Test
    void aStepIsAppliedOrRefusedWithItsCause() {
        assertThat(Call.of(
                                "analyze",
                                loop("wavefront.c"),
                                "--transformed",
                                "--apply",
                                "skew 5",
                                "--apply",
                                "interchange 4")
                        .result())
                .contains("for (int j = 2; ");
        assertThat(Call.of("run", loop("wavefront.c"), "--apply", "reverse 4").failure(2))
                .contains("cannot reverse 4: it would reverse the flow dependence from a[i][j]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--schedule=best   | is not a schedule",
                "--tile=0,4        | whole numbers from 1",
                "--tile=a          | not a list of tile sizes",
                "--apply=twist 4   | is not a transformation",
                "--apply=reverse 1 | no statement begins on line 1",
                "--param=m=3       | has no integer input m",
                "--target=sisal    | only for SISAL programs",
                "-D=3              | is not a macro's name"
            })
    void aWrongCallNamesItsCause(String option, String cause) {
        assertThat(Call.of("run", loop("wavefront.c"), "--generate", option).failure(2))
                .contains(cause);
    }

    @Test
    void anExportsPlanLeadsToTheSameCode() throws IOException {
        Path first = folder.resolve("first");
        Call.of(
                        "export",
                        loop("wavefront.c"),
                        "--target",
                        "openmp",
                        "--tile",
                        "7,13",
                        "--apply",
                        "interchange 4",
                        "-o",
                        first)
                .result();
        Path again = folder.resolve("again");
        Call.of(
                        "export",
                        first.resolve("source/wavefront.c"),
                        "--plan",
                        first.resolve("source/wavefront.plan.toml"),
                        "--target",
                        "openmp",
                        "-o",
                        again)
                .result();
        assertThat(again.resolve("wavefront.c"))
                .content()
                .contains("13")
                .isEqualTo(Files.readString(first.resolve("wavefront.c")));
    }
}
