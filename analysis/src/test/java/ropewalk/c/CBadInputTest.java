package ropewalk.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.c.syntax.Limits;
import ropewalk.source.CompileError;

class CBadInputTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            void f(int n) { n = 1~n = 2; }              | 1:22: error: expected ';' before 'n'
            void f(int n) { n = ; }                     | 1:21: error: expected an expression before ';'
            void f(int n) { if (n { } }                 | 1:20: error: this '(' is never closed
            void f(int n) { n = m; }                    | 1:21: error: m is not declared
            void f(real x) { }                          | 1:8: error: real is not a type
            void f(double x) { x = x % 2; }             | use fmod
            void f(double a[2][2]) { a[0] = 1; }        | is a subscript missing?
            void f(double *a) { a[0.5] = 1; }           | a subscript must be an integer
            void f(void) { break; }                     | break is not inside a loop
            void f(void) { goto out; }                  | the function has no label out
            void f(void) { int a; float a; }            | a is already declared
            void f(void) { const int a = 1; a++; }      | a is a constant
            int a[2] = {1, 2, 3};                       | more values than places
            void f(void) {~#pragma scop~}               | 2:1: error: this #pragma scop has no #pragma endscop
            `#include "missing.h"`                      | name its folder with -I
            `#if 1~int a;`                              | 1:1: error: this conditional has no #endif
            `#define F(a) a~int x = F(1, 2);`           | macro F must be 1, not 2
            `#define JOIN ## a`                         | '##' needs something on each side
            `#error needs a size`                       | #error needs a size
            int a; /* open                              | 1:8: error: this comment is never closed
            int a = 09;                                 | 09 is not a number
            """)
    void anErrorNamesItsCause(String program, String message) {
        assertThatThrownBy(() -> Snippets.unit(program.replace('~', '\n')))
                .isInstanceOf(CompileError.class)
                .hasMessageContaining(message);
    }

    @Test
    void severalErrorsAreReportedAtOnce() {
        assertThat(catchThrowableOfType(
                                CompileError.class, () -> Snippets.unit("void f(void) { a = 1; b = 2; continue; }"))
                        .diagnostics())
                .hasSize(3);
    }

    @Test
    void whatIsPastALimitIsRefused(@TempDir Path folder) throws IOException {
        Path itself = Files.writeString(folder.resolve("itself.h"), "#include \"itself.h\"\n");
        Map.of(
                        "int a = " + "(".repeat(50_000),
                        "nested",
                        "int a = " + "- ".repeat(50_000) + "1;",
                        "nested too deeply",
                        "int a = 1" + "+1".repeat(50_000) + ";",
                        "too many operators",
                        "void f(int n) {" + "if (n) n++; else ".repeat(5_000) + ";}",
                        "nested too deeply",
                        "#define D(x) x x\n" + "D(".repeat(40) + "1" + ")".repeat(40),
                        "tokens",
                        "#define C(x) x##x\n#define D(x) C(x)\n" + "D(".repeat(40) + "a" + ")".repeat(40),
                        "tokens",
                        "#define D(x) x\n" + "D(".repeat(1_000) + "1" + ")".repeat(1_000),
                        "nested too deeply",
                        "#include \"" + itself + "\"",
                        "include itself",
                        " ".repeat(Limits.FILE_SIZE + 1),
                        "longer than")
                .forEach((program, message) -> assertThatThrownBy(() -> Snippets.unit(program))
                        .isInstanceOf(CompileError.class)
                        .hasMessageContaining(message));
    }
}
