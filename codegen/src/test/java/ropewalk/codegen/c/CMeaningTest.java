package ropewalk.codegen.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.codegen.c.Mpi.Ended;
import ropewalk.compile.Compilation;

/** Where C differs from SISAL, and where a run could hang or crash. */
class CMeaningTest {
    @TempDir
    Path folder;

    @Test
    void namesThatCKeepsStillWork() {
        String names =
                "int, static, register, offsetof, errno, EOF, INT32_MAX, int32_t, bool, sqrt, floor, AT2, rw_release, RW_LIST, MPI_Comm, linux, rw_frame";
        CProgram.of("""
                define main
                global sqrt(x: real returns real)
                function printf(free: integer returns integer) if free < 1 then 0 else printf(free - 1) + 2 end if end function
                function malloc(n: integer returns integer) if n < 1 then 1 else malloc(n - 1) * 3 end if end function
                function memcpy(n: integer returns integer) if n < 1 then 5 else memcpy(n - 2) - 1 end if end function
                function exit(n: integer returns integer) if n < 1 then 7 else exit(n - 1) + n end if end function
                function MPI_Init(n: integer returns integer) if n < 1 then 9 else MPI_Init(n - 1) + 1 end if end function
                function root(x: real returns real) sqrt(x) end function
                function main(%s: integer returns array[integer], array[integer], real)
                  array[1: %1$s],
                  for double in 1, 5 returns array of printf(double) + malloc(int) + memcpy(bool) + exit(AT2) + MPI_Init(EOF) end for,
                  root(real(sqrt))
                end function
                """.formatted(names), folder).verify(2, "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17");
    }

    @Test
    void textStaysText() {
        String file = "it's \"*/ 100%s %n ??/ é??).sis\\";
        String text = "*/ /* ??/ ??= %s %n \\\" \\\\ \\000 \\351";
        Compilation compilation = CProgram.compilation(file, """
                define main
                function main(i: integer returns array[character], character, integer, character)
                  let s := "%s" in s, s[i], array_size("%s" || s), '\\377' end let
                end function
                """.formatted(text, "x".repeat(5000)));
        CProgram program = CProgram.of(compilation, Mpi.OPEN_MPI, folder);
        program.verify(1, "2");
        assertThat(program.fault(1, "99"))
                .startsWith(file + ":3:")
                .endsWith(": error: subscript 99 is outside the bounds 1..27");
    }

    @Test
    void integersWrapAndConversionsSaturate() {
        CProgram program = CProgram.of("""
                define main
                global shiftl(a, b: integer returns integer)
                global shiftr(a, b: integer returns integer)
                global and(a, b: integer returns integer)
                function main(a, b: integer; x, y: real; c: character returns array[integer], array[real], array[boolean], integer, integer)
                  array[1: a / b, mod(a, b), a / (-1), mod(a, -1), abs(a), -a, a * a + b, exp(a, 5), shiftl(a, b), shiftr(a, b),
                           floor(x), trunc(x), integer(x), and(a, b) + 1],
                  array[1: min(x, y), max(x, y), min(y, x), max(y, x), abs(x), x / y],
                  array[1: a = a, c <= '\\377', c >= '\\000', integer(c) < 300, and(a, 2) = 1, (a < b) = (x < y), ~(a < b) = (x = x)],
                  array_liml(array_addl(array_setl(array[1: a, b], a), 1)),
                  array_reml(array_addh(array_setl(array[1: a], a), b))[a + 1]
                end function
                """, folder);
        Stream.of("-2147483648 -1 nan 1.0 'a'", "2147483647 33 3e20 -inf '\\377'", "-7 2 -0.0 0.0 '\\000'")
                .forEach(input -> program.verify(1, input));
    }

    @Test
    void recursionGoesDeepAndAnEndlessOneIsAFault() {
        String sisal = """
                define main
                type List = union[stop; more: record[head: integer; tail: List]];
                function upto(n: integer returns List)
                  if n = 0 then union List[stop] else union List[more: record[head: n; tail: upto(n - 1)]] end if
                end function
                function endless(n: integer returns integer) if n < 0 then n else endless(mod(n + 1, 7)) end if end function
                function main(n: integer returns List, integer) upto(n), if n = 0 then endless(n) else n end if end function
                """;
        assertThat(CProgram.of(sisal, folder).output(1, "300000")).startsWith("( 1: < 300000 ( 1: < 299999 ");
        assertThat(CProgram.of(CProgram.compilation("test.sis", sisal), Mpi.MPICH, folder)
                        .fault(1, "0"))
                .isEqualTo("error: the stack is full: a recursion is too deep, or never ends");
    }

    @Test
    void aFaultOnAnyRanksGivesOneMessage() {
        CProgram program = CProgram.of("""
                define main
                function main(n, bad, stuck: integer returns integer)
                  let a := for i in 1, n
                           returns array of
                             if i = stuck then for initial k := 0 while k >= 0 repeat k := mod(old k + 1, 7) returns value of k end for
                             else 100 / mod(i, bad)
                             end if
                           end for
                  in for i in 2, n returns value of sum a[i - 1] * a[n + 1 - i] end for
                  end let
                end function
                """, folder);
        assertThat(program.compilation().plan().isDistributed()).isTrue();
        String message = "test.sis:6:19: error: integer division by zero: 100 / 0";
        for (String input : List.of("400 400 0", "400 2 0", "400 150 1")) {
            assertThat(program.fault(4, input)).isEqualTo(message);
        }
    }

    @Test
    void linesKnowTheirOrigins() {
        CFile file = CProgram.generate(CProgram.compilation(
                "test.sis", "define main\nfunction main(a: array[real] returns real)\n a[1]\nend function"));
        List<String> lines = file.text().lines().toList();
        assertThat(file.origins()).anySatisfy((line, origin) -> {
            assertThat(lines.get(line - 1)).contains("rw_get_float(a, 1,");
            assertThat(origin.text()).isEqualTo("a[1]");
        });
    }

    @Test
    void theSanitizerWouldSeeALeak() {
        CFile sound = CProgram.generate(CProgram.compilation(
                "test.sis", "define main function main(a: array[real] returns real) a[1] end function"));
        CFile leaky = new CFile(sound.name(), sound.text().replace("rw_release(a);", ""));
        Mpi.OPEN_MPI.build(folder, List.of(leaky), CSupport.program());
        Ended ended = Mpi.OPEN_MPI.run(folder, 1, "[1: 2.5]", List.of());
        assertThat(ended.output()).isEqualTo("2.500000e+00 \n");
        assertThat(ended.errors()).contains("LeakSanitizer");
    }
}
