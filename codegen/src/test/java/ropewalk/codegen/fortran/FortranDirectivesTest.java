package ropewalk.codegen.fortran;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.source.Source;
import ropewalk.testing.Gfortran;
import ropewalk.testing.Repository;

class FortranDirectivesTest {
    private static Source sample(String name) {
        return new Source(name, Repository.read(Repository.path("test-support/data/" + name)));
    }

    private static String openMp(String text, Wishes wishes) {
        return FortranDirectives.openMp(new Source("a.f90", text), wishes).text();
    }

    /** A file with no main program is given one, of the statements in the last column. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fortran/parallel.f90 | private(i) schedule(static, 1) |
            fortran/legacy.f     | !$OMP&                                |
            loops/second-entry.f | 20 CONTINUE                           |
            loops/region-strided.f | !$OMP PARALLEL DO PRIVATE(J) | real*8 a(6,8); a=0; call fill(4,5,a); print *,a
            loops/split-pivot.f | DO 12 I = MAX(1, K + 1), N | real*8 x(9); do k=1,9; x=[(i+.5,i=1,9)]; call norm(9,k,x); print *,x; enddo
            loops/private-work-arrays.f90 | private(w1, w2 | real*8 r(512),u(512); r=[(sin(1.*i),i=1,512)]; u=1; call smooth(8,r,u); print *,u
            """)
    void printsWhatTheOriginalPrints(String name, String expected, String driver, @TempDir Path folder)
            throws IOException {
        Source source = sample(name);
        String main = driver == null ? "" : ("      " + driver + "; end\n").replace("; ", "\n      ");
        Path file = folder.resolve(Path.of(name).getFileName());
        String original = Gfortran.run(file, source.text() + main);
        String text = FortranDirectives.openMp(source, Wishes.NONE).text();
        assertThat(text).contains(expected);
        assertThat(Gfortran.run(file, text + main, "-fopenmp")).isNotBlank().isEqualTo(original);
        String accelerated = FortranDirectives.openAcc(source, Wishes.NONE).text();
        assertThat(accelerated).containsIgnoringCase("!$acc parallel loop");
        assertThat(Gfortran.run(file, accelerated + main, "-fopenacc", "-foffload=disable"))
                .isEqualTo(original);
    }

    @Test
    void aSumOfRealsIsRegroupedOnlyOnRequest() {
        String text = "function s(n, a)\nreal a(n)\ns = 0\ndo i = 1, n\ns = s + a(i)\nend do\nend\n";
        assertThat(openMp(text, Wishes.NONE)).doesNotContain("!$omp").contains("no directive");
        assertThat(openMp(text, new Wishes(Strategy.AUTO, List.of(), List.of(), true)))
                .contains("!$omp parallel do reduction(+: s)\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            subroutine s(n); real a(99), b(99); equivalence (a(2), b)  | b(i) = a(i)
            subroutine s(n, a, b); real, target :: a(:), b(:)          | b(i) = a(i)
            pure subroutine s(n, a); intent(in) n; real, intent(out) :: a(n) | a(i) = 0
            subroutine s(n, a); real a(n); f(x) = x * t                | t = a(i) * 2; a(i) = f(1.) + t
            subroutine s(n, a, j); real a(n, n)                        | if (a(1, i) > 0) then; do j = 1, n; a(j, i) = 0; end do; end if
            subroutine s(n, a); real a(n)                              | if (a(i) < 0) exit; a(i) = 1
            """)
    void someLoopsMustGoWithout(String start, String body) {
        assertThat(openMp(start + "\ndo i = 1, n\n" + body + "\nend do\nend\n", Wishes.NONE))
                .doesNotContain("!$omp");
    }

    @Test
    void aCommonVariableHasItsLocalName() {
        assertThat(openMp(
                        "subroutine r; common t; t = 1; end\nsubroutine s(n, a); real a(n); common u\n"
                                + "do i = 1, n\nu = a(i); a(i) = u * u\nend do\nend",
                        Wishes.NONE))
                .contains("lastprivate(u)");
    }

    @Test
    void onlyAddsLinesAndKnowsWhereEachComesFrom() {
        String text = "\uFEFF"
                + sample("loops/private-work-arrays.f90").text().stripTrailing().replace("\n", "\r\n");
        GeneratedProgram program = FortranDirectives.openMp(new Source("a.f90", text), Wishes.NONE);
        assertThat(program.text().replaceAll("(?m)^  !.*\r\n", "")).isEqualTo(text);
        List<String> lines = program.text().lines().toList();
        assertThat(program.origins()).hasSameSizeAs(lines);
        program.origins()
                .forEach((number, origin) -> assertThat(
                                lines.get(number - 1).startsWith("  !") ? "do k = 2, n - 1" : lines.get(number - 1))
                        .endsWith(origin.text()));
    }

    @Test
    void refusesAFileThatHasDirectives() {
        assertThatThrownBy(() -> openMp("common t\n!$omp threadprivate(t)\nend", Wishes.NONE))
                .hasMessageContaining("2:1: error: this file has directives already");
    }
}
