package ropewalk.transform;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.choice.Choices;
import ropewalk.choice.PlanFile;
import ropewalk.choice.Transformation;
import ropewalk.choice.Transformation.Kind;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Settings;
import ropewalk.execute.Arguments;
import ropewalk.execute.KernelInterpreter;
import ropewalk.flow.FlowFaults;
import ropewalk.interpret.Value;
import ropewalk.ir.Variable;
import ropewalk.procedure.Kernel;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.testing.Repository;

class TransformerTest {
    private static ImperativeCompilation compile(String name, String text) {
        return new ImperativeCompilation(List.of(new Source(name, text)), Settings.DEFAULT);
    }

    private static ImperativeCompilation loops(String name) {
        return compile(name, Repository.read(Repository.path("test-support/data/loops/" + name)));
    }

    private static ImperativeCompilation c(String body) {
        return compile("k.c", "void k(int n, double a[restrict 40][40], double b[restrict 40]) {\n" + body + "\n}\n");
    }

    static Transformation at(ImperativeCompilation program, Kind kind, int line) {
        return Spot.onLine(program.rewriting().result(), line).orElseThrow().edit(kind);
    }

    static ImperativeCompilation applied(ImperativeCompilation program, Transformation step) {
        ImperativeCompilation after = program.applying(step);
        assertThat(after.rewriting().refused().map(Transformed.Refused::reason)).isEmpty();
        assertSameResults(program, after);
        return after;
    }

    static String text(ImperativeCompilation program) {
        return program.rewriting().result().source().text();
    }

    static Transformed.Refused refused(ImperativeCompilation program, Kind kind, int line) {
        return program.applying(at(program, kind, line)).rewriting().refused().orElseThrow();
    }

    private static void assertSameResults(ImperativeCompilation before, ImperativeCompilation after) {
        Kernel original = before.kernel();
        Kernel changed =
                after.with(after.settings().withEntry(before.entryName())).kernel();
        for (long size : new long[] {5, 9}) {
            Map<Variable, Long> integers = Arguments.integers(original, Map.of(), size);
            List<Value> arguments = Arguments.generate(original, integers, array -> 200, size);
            assertThat(KernelInterpreter.run(changed, arguments))
                    .as(text(after))
                    .isEqualTo(KernelInterpreter.run(original, arguments));
        }
    }

    @Test
    void aTriangleIsInterchangedWithNewBounds() {
        var program = c("for (int i = 0; i < n; i++)\n  for (int j = 0; j <= i; j++)\n    a[i][j] += b[j];");
        assertThat(text(applied(program, at(program, Kind.INTERCHANGE, 2)))).contains("""
                for (int j = 0; j < n; j++) {
                  for (int i = j; i < n; i++) {
                    a[i][j] += b[j];
                  }
                }""");
    }

    @Test
    void skewingMakesAnInterchangeLegal() {
        var program =
                c("for (int i = 1; i < n; i++)\n  for (int j = 0; j < n; j++)\n    a[i][j] = a[i - 1][j + 1] + 1;");
        Transformed.Refused refusal = refused(program, Kind.INTERCHANGE, 2);
        assertThat(refusal.reason())
                .matches(
                        "it would reverse the flow dependence from a\\[i]\\[j] at \\(i=1, j=1\\) to .* at \\(i=2, j=0\\)");
        assertThat(refusal.culprits()).extracting(Span::text).containsExactly("a[i][j]", "a[i - 1][j + 1]");
        var skewed = applied(program, at(program, Kind.SKEW, 3));
        applied(skewed, at(skewed, Kind.INTERCHANGE, 2));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "k.c    | void k(int n, double a[40][40]) {; for (int i = 1@ i < n@ i++); for (int j = 2@ j < n@ j++); a[i][j] = a[i-1][j+2] + a[i][j-2]@ }",
                "k.loop | symbol n@ array a[39][39]@; for (index i: 1 to n); for (index j: 2 to n); a[i][j] = a[i-1][j+2] + a[i][j-2]@",
                "k.f90  | subroutine k(n, a)@ real a(0:39, 0:39); do i = 1, n; do j = 2, n; a(i,j) = a(i-1,j+2) + a(i,j-2); end do; end do; end"
            })
    void aSteepSkewIsInterchangedAndStaysAffine(String name, String lines) {
        var program = compile(name, lines.replace(';', '\n').replace('@', ';') + "\n");
        var skewed = applied(program, at(program, Kind.SKEW, 3).withFactor(2));
        assertThat(applied(skewed, at(skewed, Kind.INTERCHANGE, 2))
                        .scops()
                        .get(0)
                        .depth())
                .isEqualTo(2);
    }

    @Test
    void anAntiDependenceForbidsFusion() {
        assertThat(refused(loops("fusion_anti_dependence.c"), Kind.FUSE, 5).reason())
                .contains("anti dependence from level[0]");
    }

    @Test
    void aHiddenDependenceForbidsInterchange() {
        assertThat(refused(loops("unknown_dependence.c"), Kind.INTERCHANGE, 5).dependence())
                .isPresent();
    }

    @Test
    void aCounterThatAdvancesWithTheWindowForbidsInterchange() {
        var program = c(
                "int tap = 0;\nfor (int i = 0; i < 3; i++)\n  for (int j = 0; j < 3; j++) {\n    a[i][j] = b[tap];\n    tap++;\n  }");
        assertThat(refused(program, Kind.INTERCHANGE, 3).reason()).contains("tap");
    }

    @Test
    void aStatementThatReadsACounterStaysAfterItsLoop() {
        String nest = "int j;\nfor (int i = 0; i < n; i++) {\n for (j = 0; j < i; j++)\n a[i][j] = 1;\n b[i] = j;\n}";
        assertThat(refused(c(nest), Kind.SWAP, 4).reason()).contains("through j");
        assertThat(refused(c(nest), Kind.FISSION, 6).reason()).contains("through j");
    }

    @Test
    void aSecondEntryForbidsFusionAndSubstitution() {
        var program = loops("second-entry.f");
        for (var refusal : List.of(refused(program, Kind.FUSE, 16), refused(program, Kind.SUBSTITUTE, 15))) {
            assertThat(refusal.reason()).isEqualTo("'goto 20' on line 14 makes a second entry");
            assertThat(refusal.culprits().get(0).line()).isEqualTo(14);
        }
    }

    @Test
    void unreachableCodeAndUncalledRoutinesAreRemoved() {
        var program = applied(loops("second-entry.f"), Transformation.ofFile(Kind.REMOVE_UNREACHABLE));
        program = applied(program, Transformation.ofFile(Kind.REMOVE_UNCALLED));
        assertThat(text(program).lines().filter(line -> !line.startsWith("C")))
                .noneMatch(line -> line.contains("T = 0") || line.contains("SPARE"));
        assertThat(FlowFaults.of(program.units())).isEmpty();
    }

    @Test
    void pointersThatMayOverlapNeedTheUsersWord() {
        var program = compile(
                "k.c", "void k(int n, double *a, double *b) {\n  for (int i = 0; i < n; i++)\n    a[i] = b[i];\n}\n");
        assertThat(refused(program, Kind.REVERSE, 2).trustWouldDo()).isTrue();
        assertThat(text(applied(program, at(program, Kind.REVERSE, 2).trusted())))
                .contains("for (int i = n - 1; i >= 0; i--)");
    }

    @Test
    void constantsArePropagatedAsFarAsTheyGo() {
        var program = c("int s = 2;\nint t = s * 3;\nfor (int i = 0; i < n; i++)\n  b[i + t] = b[i] * s;");
        assertThat(text(applied(program, Transformation.ofFile(Kind.PROPAGATE))))
                .contains("b[i + 6] = b[i] * 2;");
    }

    @Test
    void aBreakStaysABreakWhenItsLoopIsNotRewritten() {
        var program = c("double most = 0.9;\nfor (int i = 0; i < n; i++) {\n if (b[i] > most)\n break;\n b[i] = 0;\n}");
        assertThat(text(applied(program, at(program, Kind.SUBSTITUTE, 2)))).contains("0.9 < b[i]", "break;");
    }

    @Test
    void aValueIsNotSubstitutedPastAChangeToItsOperand() {
        assertThat(refused(c("double t;\nt = b[0];\nb[0] = 1;\nb[1] = t;"), Kind.SUBSTITUTE, 3)
                        .reason())
                .isEqualTo("b may have another value on line 5");
    }

    @Test
    void savedStepsOutlastAnEditElsewhere() {
        String nest = "for (int i = 0; i < n; i++)\n  b[i] *= 2;";
        var program = c(nest);
        Choices saved = PlanFile.read(new Source(
                "plan",
                PlanFile.write(applied(program, at(program, Kind.REVERSE, 2))
                        .settings()
                        .choices())));
        var edited = c("/* A comment. */\na[0][0] = 1;\n" + nest);
        assertThat(text(edited.with(edited.settings().withChoices(saved)))).contains("i--");
        var illegal = c(nest.replace("*= 2", "= b[i + 1]"));
        assertThat(illegal.with(illegal.settings().withChoices(saved)).notes())
                .anyMatch(note -> note.message().startsWith("the plan's steps from reverse 'for i' on are left out"));
    }

    @Test
    void commentsAndMacrosMoveWithTheirStatements() {
        var program = compile("k.c", """
                #define SQ(x) ((x) * (x))
                void k(int n, double a[restrict 40][40], double b[restrict 40]) {
                  // The nest.
                  for (int i = 0; i < n; i++) { /* rows */
                    for (int j = 0; j < n; j++) { // columns
                      // The rule.
                      a[i][j] += SQ(b[j]); // squared
                      // No more.
                    }
                  } // rows end
                }
                """);
        assertThat(text(applied(program, at(program, Kind.INTERCHANGE, 4)))).contains("""
                  // The nest.
                  for (int j = 0; j < n; j++) { // columns
                    for (int i = 0; i < n; i++) { /* rows */
                      // The rule.
                      a[i][j] += SQ(b[j]); // squared
                    } // rows end
                    // No more.
                  }
                """);
    }

    @Test
    void swappedStatementsTakeTheirCommentsAlong() {
        var program = c("// First.\nb[0] = 1; // one\n// Second.\nb[1] = 2; b[2] = 3;");
        assertThat(text(applied(program, at(program, Kind.SWAP, 3))))
                .contains("{\n// Second.\nb[1] = 2;\n// First.\nb[0] = 1; // one\n b[2] = 3;");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k.c   | void k(int n, double a[9][9]) {~#pragma omp parallel for~for (int i = 0; i < n; i++) for (int j = 1; j < n; j++) a[i][j] += a[i][j - 1]; }
            k.f90 | subroutine k(n, a); real a(9, 9)~!$omp parallel do~do i = 1, n~do j = 2, n~a(i, j) = a(i, j - 1)~end do~end do~end
            """)
    void aDirectiveIsNotHandedToAnotherLoop(String name, String lines) {
        assertThat(refused(compile(name, lines.replace('~', '\n')), Kind.INTERCHANGE, 3)
                        .reason())
                .contains("OpenMP");
    }

    /** With a numbered comment above and after each line. */
    private static String commented(Source source) {
        String mark = source.language().isFortran() ? "!" : "//";
        StringBuilder text = new StringBuilder();
        for (int line = 1; line <= source.lineCount(); line++) {
            text.append("%s <%d>\n%s %1$s <%2$d.>\n"
                    .formatted(mark, line, source.line(line).text()));
        }
        return text.toString();
    }

    private static List<String> numbersIn(String text) {
        return Pattern.compile("<\\d+\\.?>")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .sorted()
                .toList();
    }

    static Stream<Path> programs() {
        return Stream.of("test-support/data/loops", "test-support/data/transform")
                .flatMap(folder -> Repository.files(folder, "").stream());
    }

    /** Whatever is allowed keeps the results and the comments, and its text can be read again. */
    @ParameterizedTest
    @MethodSource("programs")
    void everyStepAtEveryStatementIsRefusedOrKeepsTheResults(Path file) {
        String name = file.getFileName().toString();
        var program = compile(name, commented(new Source(name, Repository.read(file))));
        List<Transformation> steps = Spot.all(program.rewriting().result()).stream()
                .flatMap(spot ->
                        Stream.of(Kind.values()).map(kind -> spot.edit(kind).trusted()))
                .distinct()
                .toList();
        assertThat(steps).isNotEmpty();
        for (Transformation step : steps) {
            var after = program.applying(step);
            after.rewriting()
                    .refused()
                    .ifPresentOrElse(
                            refusal ->
                                    assertThat(refusal.reason()).as(step.text()).doesNotContain("not valid here"),
                            () -> assertSameResults(program, after));
            if (step.kind() != Kind.REMOVE_UNCALLED) {
                assertThat(numbersIn(text(after))).as(text(after)).isEqualTo(numbersIn(text(program)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"calls.c", "calls.f90"})
    void eachKindOfStepIsPossibleSomewhere(String name) {
        var program = compile(name, Repository.read(Repository.path("test-support/data/transform/" + name)));
        assertThat(Kind.values())
                .allMatch(kind -> Spot.all(program.rewriting().result()).stream()
                        .anyMatch(spot -> program.applying(spot.edit(kind).trusted())
                                .rewriting()
                                .refused()
                                .isEmpty()));
    }
}
