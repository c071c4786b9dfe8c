package ropewalk.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static ropewalk.c.Snippets.declaration;
import static ropewalk.c.Snippets.steps;
import static ropewalk.c.Snippets.unit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.ir.Expr;
import ropewalk.ir.Trees;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Declaration.Sharing;
import ropewalk.procedure.Step;
import ropewalk.procedure.Unit;
import ropewalk.source.Lexeme.Kind;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.testing.Repository;
import ropewalk.types.Type;

class CReaderTest {
    @Test
    void theSampleLoopsAreCountedAndNumerical() throws IOException {
        for (Path file : Repository.files("test-support/data/loops", ".c")) {
            Unit unit = CReader.read(Source.read(file), Preprocessing.NONE);
            assertThat(steps(unit, Step.Marked.class)).hasSize(1);
            assertThat(steps(unit, Step.Count.class))
                    .hasSize(unit.source().text().split("for \\(", -1).length - 1);
            assertThat(steps(unit, Step.Opaque.class)).isEmpty();
        }
    }

    @Test
    void theCompilersOwnNamesForTypesAreKnown() {
        Unit unit = Snippets.unit("""
                void clear(__PTRDIFF_TYPE__ n, __SIZE_TYPE__ size, __UINTPTR_TYPE__ place, double a[n]) {
                  for (__INTPTR_TYPE__ i = 0; i < n; i++) a[i] = 0;
                }
                """);
        assertThat(steps(unit, Step.Count.class)).hasSize(1);
        assertThat(steps(unit, Step.Opaque.class)).isEmpty();
    }

    @Test
    void aWholeProgramKeepsItsNumericalLoops() throws IOException {
        Unit unit =
                CReader.read(Source.read(Repository.path("test-support/data/c/whole-program.c")), Preprocessing.NONE);
        assertThat(steps(unit, Step.Count.class))
                .filteredOn(loop -> loop.counter().name().equals("i"))
                .hasSize(2)
                .allMatch(loop -> loop.body().get(0) instanceof Step.Assign);
        assertThat(steps(unit, Step.Opaque.class))
                .extracting(Step.Opaque::cause)
                .contains("a call of printf", "an assignment to the pointer a", "assembly code");
        assertThat(steps(unit, Step.Opaque.class))
                .flatExtracting(Step.Opaque::calls)
                .containsExactly("total");
        assertThat(steps(unit, Step.Stop.class)).hasSize(1);
        assertThat(declaration(unit, "grid").order()).isEqualTo(Declaration.Order.ROW_POINTERS);
        Map.of(
                        "a",
                        Sharing.POINTER,
                        "in",
                        Sharing.POINTER,
                        "out",
                        Sharing.NONE,
                        "own",
                        Sharing.NONE,
                        "kept",
                        Sharing.NONE,
                        "lent",
                        Sharing.TARGET)
                .forEach((name, sharing) ->
                        assertThat(declaration(unit, name).sharing()).as(name).isEqualTo(sharing));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | for (int i = n; 0 < i; i = i - 2) a[i] = 0;
            true  | for (size_t i = 0; i + 1 < n && i < m; ++i) a[i] = 0;
            true  | for (size_t i = n - 1; i > 0; i--) a[i] = 0;
            true  | for (unsigned i = 1; i < n - 1; i++) a[i] = 0;
            true  | for (int i = 0; i != n; i++) printf("%d", i);
            true  | for (int i = p[0]; i < p[1]; i++) a[i] = 0;
            true  | for (int i = 0; i < global; i++) a[i] = twice(i);
            true  | for (int i = 0; i < twice(n); i += m) a[i] = 0;
            false | for (int i = 0; i < p[1]; i++) q[i] = 0;
            false | for (int i = 0; i < global; i++) p[i] = 0;
            false | for (int i = 0; i < global; i++) elsewhere();
            false | for (int i = 0; i < n; i++) scanf("%d", &n);
            false | for (int i = 0; i < n; i++) printf("%d", i++);
            false | for (int i = 0; i != n; i += 2) a[i] = 0;
            false | for (unsigned i = n; i >= 0; i--) a[i] = 0;
            false | for (char i = 0; i < n; i++) a[i] = 0;
            """)
    void aLoopIsCountedOnlyIfNothingUpsetsItsBounds(boolean counted, String loop) {
        Unit unit = unit("#include <stdio.h>\nint global; int twice(int k) { return 2 * k; }\n"
                + "void f(int n, int m, double *a, int *p, int *q) {" + loop + "}");
        assertThat(steps(unit, Step.Count.class)).hasSize(counted ? 1 : 0);
        assertThat(steps(unit, Step.While.class)).hasSize(counted ? 0 : 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void spansAreExactHoweverTheFileWasSaved(String lineEnd) {
        Unit unit = unit("""
                \uFEFF#define PLUS(a, b) \\
                \t(a) + (b) /* é 😀 */
                void f(int n, double x[n]) {
                  #pragma scop // région
                \tfor (int i = 1; i < n; i\\
                ++) x[i] = PLUS(x[i - 1],
                    x[0]);
                #pragma endscop
                }""".replace("\n", lineEnd));
        assertThat(steps(unit, Step.Marked.class).get(0).span().text())
                .startsWith("#pragma scop")
                .endsWith("#pragma endscop");
        assertThat(steps(unit, Step.Count.class).get(0).span().text())
                .startsWith("for (")
                .endsWith("x[0]);");
        assertThat(Trees.subexpressions(steps(unit, Step.Assign.class).get(0).value())
                        .flatMap(part -> part instanceof Expr.Apply apply
                                        && !apply.span().equals(Span.NONE)
                                ? Stream.of(apply.span().text())
                                : Stream.empty()))
                .containsExactly("PLUS(x[i - 1]," + lineEnd + "    x[0])", "x[i - 1]", "i - 1", "x[0]");
    }

    @Test
    void integerMacrosKeepTheirNamesUnlessTheyAreStrides() {
        Unit unit = unit("""
                #define N 100
                #define M (N + 1)
                void named(double *a) { for (int i = 0; i <= M; i++) a[i] = 0; }
                void strided(double *a) { for (int i = 0; i <= N; i++) a[i * N] = 0; }
                """);
        Declaration m = declaration(unit, "M");
        assertThat(m.scope()).isEqualTo(Declaration.Scope.MACRO);
        assertThat(m.initial()).containsExactly(Expr.Constant.of(101));
        assertThat(steps(unit, Step.Count.class))
                .extracting(Step.Count::last)
                .containsExactly(m.variable(), Expr.Constant.of(100));
    }

    @Test
    void headersAreFoundBesideTheFileAndInTheGivenFolders(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("near.h"), "#pragma once\n#include <deep/far.h>\nreal shared = SIZE;");
        Files.writeString(Files.createDirectories(folder.resolve("lib/deep")).resolve("far.h"), "typedef float real;");
        Source unsaved = new Source(folder.resolve("main.c").toString(), "#include \"near.h\"\n#include \"near.h\"\n");
        Unit unit = CReader.read(unsaved, new Preprocessing(List.of(folder.resolve("lib")), Map.of("SIZE", "5")));
        assertThat(declaration(unit, "shared").initial()).containsExactly(new Expr.Constant(Type.Scalar.REAL, 5f));
    }

    @Test
    void anyTextIsCutIntoPiecesForTheEditor() {
        String text = "#pragma scop\nfor (size_t i = sqrt(2.5f); /* open";
        assertThat(CTokens.of(text))
                .extracting(lexeme -> text.substring(lexeme.start(), lexeme.end()), lexeme -> lexeme.kind())
                .contains(
                        tuple("scop", Kind.KEYWORD),
                        tuple("for", Kind.KEYWORD),
                        tuple("size_t", Kind.TYPE),
                        tuple("i", Kind.NAME),
                        tuple("sqrt", Kind.BUILT_IN),
                        tuple("2.5f", Kind.NUMBER),
                        tuple("/* open", Kind.COMMENT));
    }
}
