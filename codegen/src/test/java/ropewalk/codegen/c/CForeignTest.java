package ropewalk.codegen.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.codegen.JavaTarget;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.compile.Compilation;
import ropewalk.source.CompileError;
import ropewalk.testing.FibreText;
import ropewalk.verify.Reference;

/** The user's own C functions. */
class CForeignTest {
    private static final String PROGRAM = """
            %$c=cbrt
            %$c=weigh
            %$c=isVowel
            define main
            global cbrt(x: double_real returns double_real)
            global weigh(row: array[real]; scale: integer returns real)
            global isVowel(c: character returns boolean)
            function main(n: integer; a: array[array[real]] returns array[real], double_real, boolean)
              for weigh in 1, 0 returns array of 0.0 end for || for i in 1, n returns array of weigh(a[n + 1 - i], i) end for,
              for i in 1, n returns value of sum cbrt(double_real(i * i * i)) end for,
              isVowel('e')
            end function
            """;

    @Test
    void scalarsGoByValueAndArraysByPointerAndLength(@TempDir Path folder) {
        CProgram program = CProgram.of(PROGRAM, folder, new CFile("own.c", """
                #include <stdbool.h>
                #include <stdint.h>
                float weigh(const float *row, int64_t length, int32_t scale) {
                    float sum = 0;
                    for (int64_t k = 0; k < length; k++) sum += row[k];
                    return sum * scale;
                }
                bool isVowel(unsigned char c) { return c == 'e'; }
                """));
        assertThat(program.compilation().plan().isDistributed()).isTrue();
        FibreText.assertSameValues(
                program.output(3, "3 [1: [1: 1 2] [5: 10 20 30] [1:]]"),
                "[1,3: 0.000000e+00 1.200000e+02 9.000000e+00] 6.000000e+00 T");
    }

    @Test
    void javaAndTheInterpreterPointToTheCTarget() {
        Compilation compilation = CProgram.compilation("test.sis", PROGRAM);
        assertThatThrownBy(() -> JavaTarget.generate(Spmd.lower(compilation.plan()), CProgram.options(compilation)))
                .isInstanceOf(CompileError.class)
                .hasMessageContainingAll("is a C function", "--target c");
        assertThatThrownBy(() -> Reference.run(compilation.module(), "main", "0 [1:]"))
                .isInstanceOf(CompileError.class)
                .hasMessageContainingAll("is a C function", "--target c");
    }

    private static void assertRefused(String name, String heading, String body, String message) {
        String sisal = "%$c=" + name + "\ndefine main\nglobal " + name + heading + "\nfunction main" + heading + " "
                + body + " end function";
        assertThatThrownBy(() -> CProgram.generate(CProgram.compilation("test.sis", sisal)))
                .isInstanceOf(CompileError.class)
                .hasMessageContaining(message);
    }

    @Test
    void whatCannotBePassedIsRefusedByName() {
        assertRefused(
                "f",
                "(a: array[array[real]] returns real)",
                "f(a)",
                "the C function f cannot take argument 1, of type array[array[real]]");
        assertRefused("f", "(n: integer returns array[real])", "f(n)", "the C function f must return one number");
        assertRefused("register", "(n: integer returns real)", "register(n)", "a C function cannot be named register");
    }
}
