package ropewalk.workbench.assist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.c.CReader;
import ropewalk.c.Preprocessing;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Settings;
import ropewalk.regions.Verdict;
import ropewalk.sisal.assist.Completion;
import ropewalk.source.Diagnostic;
import ropewalk.source.Edit;
import ropewalk.source.Language;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Desk;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.Session;

/** The editor's help with C, Fortran and the loop language. */
class ImperativeEditingTest {
    private static final String C = """
            #define N 8
            double g[N];
            static double half(double x) { return x / 2; }
            void f(int n, double a[n][n]) {
                for (int i = 0; i < n; i++)
                    for (int j = 0; j < n; j++)
                        if (j > i)
                            if (n > 2)
                                a[i][j] = 1;
                            else
                                a[i][j] = 2;
                for (int i = 0; i < N; i++) { // a brace } in a comment
                    if (i > 1) {
                        g[i] = half(g[i]);
                    } else if (i > 0) {
                        g[i] = 0;
                    }
                }
            }
            """;
    private static final String FREE = """
            subroutine f(n, a)
               integer :: n, i
               real :: a(n)
               rows: do i = 1, n
                  if (i > 1) then
                     a(i) = 1
                  else
                     if (n > 2) a(i) = 2
                  end if
               end do rows
            end subroutine f
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"f.c", "f.f90"})
    void indentingAfreshRestoresTheFilesOwnStyle(String name) {
        String text = name.endsWith(".c") ? C : FREE;
        int from = text.indexOf('\n', text.indexOf(name.endsWith(".c") ? "for" : "integer")) + 1;
        String flat = text.substring(0, from) + text.substring(from).replaceAll("(?m)^ +", "");
        assertThat(Edit.apply(flat, ImperativeLayout.reindent(new Source(name, flat), from, flat.length())))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.c | 'void f() {' | 2",
                "a.c | 'void f() {~  for (;;)~    x = 1;' | 2",
                "a.loop | 'for (index i: 0 to N)' | 2",
                "a.f | '      DO 10 I = 1, N' | 8",
                "a.f | '      DO 10 I = 1, N~        X = 1~   10 CONTINUE' | 6",
                "a.f | 'C a comment' | 6",
                "a.c | '' | 0"
            })
    void aNewLineStartsWhereItsBlockDoes(String name, String lines, int blanks) {
        String text = lines.replace('~', '\n');
        assertThat(ImperativeLayout.newLine(new Source(name, text), text.length(), text.length())
                        .text())
                .isEqualTo("\n" + " ".repeat(blanks));
    }

    @ParameterizedTest
    @CsvSource({"a.c, '  x = 1;', '  // x = 1;'", "a.f90, '  x = 1', '  ! x = 1'", "a.f, '10    X = 1', '!10    X = 1'"
    })
    void commentingTwiceChangesNothing(String name, String code, String comment) {
        assertThat(Edit.apply(code, ImperativeLayout.toggleComment(new Source(name, code), 0, 0)))
                .isEqualTo(comment);
        assertThat(Edit.apply(comment, ImperativeLayout.toggleComment(new Source(name, comment), 0, 0)))
                .isEqualTo(code);
    }

    @Test
    void aNameLeadsToItsOwnDeclaration() {
        Source source = new Source("f.c", C);
        Glossary glossary = new Glossary(source, List.of(CReader.read(source, Preprocessing.NONE)));
        assertThat(glossary.entryAt(C.indexOf("a[i][j]")).orElseThrow().declaration())
                .isEqualTo("a[n][n]: double");
        assertThat(glossary.definition(C.indexOf("i > 1")).orElseThrow().line()).isEqualTo(12);
        assertThat(glossary.definition(C.indexOf("half(g")).orElseThrow().position())
                .isEqualTo("f.c:3:15");
        assertThat(glossary.occurrences(C.indexOf("i > 1")))
                .map(Span::line)
                .allMatch(line -> line >= 12)
                .hasSize(8);
        assertThat(glossary.completionAt(C.indexOf("g[i] = 0")).proposals())
                .map(Completion.Proposal::text)
                .contains("i", "g", "half", "a")
                .doesNotContain("x");
        assertThat(glossary.completionAt(C.indexOf("brace")).proposals()).isEmpty();
        assertThat(glossary.code().bracketsAt(C.indexOf("{ //")))
                .map(Span::line)
                .containsExactly(12, 18);
    }

    @Test
    void headersAndMacrosAreRememberedWithTheFile() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("my headers")).resolve("far.h"), "#define STEP (SHIFT + NEAR)\n");
        Files.writeString(folder.resolve("near.h"), "#define NEAR 0\n");
        Path file = Files.writeString(folder.resolve("f.c"), """
                #include "near.h"
                #include <far.h>
                void f(int n, double a[n + 1]) {
                  for (int i = 0; i < n; i++) a[i + STEP] = a[i];
                }
                """);
        try (Desk desk = new Desk(folder)) {
            Session session = desk.session;
            Buffer buffer = desk.open(file);
            desk.runUntil(() -> !session.plan().isBusy());
            assertThat(session.problems().all().getValue())
                    .map(Diagnostic::message)
                    .anyMatch(message -> message.contains("STEP"));
            assertThat(session.program().flags().set("-O2")).get().asString().contains("neither -I");
            assertThat(session.program().flags().set("-I 'my headers' -DSHIFT=1"))
                    .isEmpty();
            session.document().open(Document.Contents.untitled());
            assertThat(session.program().flags().text().get()).isEmpty();
            session.tabs().select(buffer);
            desk.runUntil(() -> !session.plan().isBusy());
            assertThat(session.problems().all().getValue()).isEmpty();
            assertThat(session.regions().judged().get().orElseThrow().program().verdicts())
                    .singleElement()
                    .isInstanceOf(Verdict.Sequential.class);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "FIXED_FORTRAN", "FREE_FORTRAN", "LOOP"})
    void aNewProgramHasOneParallelLoop(Language language) {
        Document.Contents contents = Document.Contents.untitled(language);
        assertThat(new ImperativeCompilation(
                                List.of(new Source(
                                        contents.name(), contents.source().text())),
                                Settings.DEFAULT)
                        .verdicts())
                .singleElement()
                .isInstanceOf(Verdict.Parallel.class);
    }
}
