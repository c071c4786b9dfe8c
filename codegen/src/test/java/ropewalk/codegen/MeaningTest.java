package ropewalk.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import ropewalk.codegen.Subject.Effort;
import ropewalk.lower.Lowering;
import ropewalk.runtime.Scratch;
import ropewalk.source.CompileError;
import ropewalk.source.Source;

/** Corners of the language in which Java would do something else, each against the interpreter. */
class MeaningTest {
    private static final String INPUT = "7 0 [1: 1 2 3 4 5 6] 0.1";

    private static Source program(String type, String expression) {
        return new Source("corner.sis", """
                define main
                type Row = array[integer];
                type Ints = stream[integer];
                type Plant = union[fork: record[a, b: Plant]; leaf: record[c: character; r: Row]];
                function main(n, z: integer; v: Row; x: real returns %s) %s end function
                """.formatted(type, expression));
    }

    private static Stream<DynamicTest> each(List<Source> programs, Class<?> outcome) {
        return Subject.compile(programs, Effort.LOOPS).stream()
                .map(subject -> dynamicTest(subject.source().line(5).text(), () -> {
                    subject.assertAgrees(INPUT);
                    assertThat(subject.outcome(INPUT)).isInstanceOf(outcome);
                }));
    }

    @TestFactory
    Stream<DynamicTest> faultsAreWordedAndPlacedAsTheInterpreterHasThem() {
        return each(
                Stream.of(
                                "v[n]",
                                "v[z: 1][1]",
                                "10 / z",
                                "10 / 0",
                                "mod(10, z)",
                                "exp(z, -n)",
                                "if z = 1 & v[n] = 0 then 1 else 2 end if",
                                "if z = 0 | v[n] = 0 then 1 else 2 end if",
                                "if n > 0 then error[integer] else 1 end if",
                                "array_size(array_remh(array Row[]))",
                                "array_size(array_reml(array Row[]))",
                                "stream_size(stream_rest(stream Ints[]))",
                                "stream_first(stream Ints[])",
                                "array_size(array_adjust(v, 2, n))",
                                "array_size(array_fill(-n, 2147483647, 0))",
                                "for i in 1, n dot y in v returns value of sum y end for",
                                "for i in 1, n returns value of sum v[i] when i < 3 end for",
                                "for i in 1, 40 returns value of sum v[i] + v[i + 2] end for",
                                "for i in 1, 3 returns value of sum v[i] + n / z end for",
                                "for i in 1, 3 returns value of sum v[mod(i, z)] end for")
                        .map(expression -> program("integer", expression))
                        .toList(),
                String.class);
    }

    @TestFactory
    Stream<DynamicTest> cornersGiveTheSameBits() {
        String nan = "(real(z) / real(z))";
        return each(
                List.of(
                        program("integer", "for i in 1, z returns value of sum v[n] + n / z end for"),
                        program(
                                "integer",
                                "for i in 1, n returns value of sum if i < n then v[i] else 0 end if end for"),
                        program(
                                "integer",
                                "for i in 1, n returns value of sum if z ~= 0 then n / z + v[z] else i end if end for"),
                        program(
                                "array[boolean]",
                                "array[1: x > " + nan + ", x <= " + nan + ", x ~= " + nan + ", ~(x >= " + nan + ")]"),
                        program(
                                "array[real]",
                                "array[1: min(-real(z), 0.0), max(x, " + nan
                                        + "), -(-x), x - (x - 1e9), x / (3.0 * x), exp(x, n), exp(x, x)]"),
                        program(
                                "Row",
                                "array[1: integer(-2.5), integer(x * 1e30), floor(-x), trunc(-1.5 - x), integer(8388609.0 + real(z))]"),
                        program(
                                "Row",
                                "array[1: exp(n, 31), exp(-1, -n), exp(n, -1), exp(z, z), abs(-2147483647 - 1 + z), (-2147483647 - 1) / (z - 1), mod(-n, 3), mod(n, z - 3), n - -n]"),
                        program(
                                "array[character], integer",
                                "array[0: character(n * 30), character(n * 50), '\\'', '\\\\'], integer(character(200 + z))"),
                        program(
                                "array[null], array[boolean]",
                                "array_addl(array_fill(1, 2, nil), nil), for i in v returns array of i > 2 end for"),
                        program(
                                "Plant, Row, real",
                                "for i in 1, z returns value of union Plant[leaf: record[c: 'c'; r: v]] value of v value of least x end for"),
                        program(
                                "real, real, real",
                                "for i in 1, n * 3 y := x / real(i) returns value of right sum y value of tree sum y when i ~= 2 value of tree product y + 1.0 end for"),
                        program(
                                "real, real",
                                "for initial y := x while y < 900.0 repeat y := old y * 1.7 returns value of tree sum y old value of right sum y end for"),
                        program(
                                "integer, integer",
                                "for initial a := 1; b := 2; k := 0 repeat a := old b; b := old a; k := old k + 1 until old k = n & a > 0 returns value of a old value of b end for"),
                        program(
                                "integer",
                                "for initial k := 0 while 1 > 2 repeat k := old k + 1 returns value of k end for"),
                        program(
                                "Row",
                                "for initial a := v while array_size(a || v) < 20 repeat a := old a || old a returns value of a end for"),
                        program("Row, Row", "if n = 0 then v, v else main(n - 1, z, array_addh(v, n), x) end if")),
                List.class);
    }

    @Test
    void choicesMadeWithMasksAreExactAtTheExtremes() {
        Subject subject = Subject.of("""
                define main
                type Row = array[integer];
                function main(v: Row; y: integer returns Row, Row, Row, Row)
                  for x in v returns array of min(x, y) end for,
                  for x in v returns array of max(y, x) end for,
                  for x in v returns array of if x = y | x > y & x ~= 1 then x else y * 3 end if end for,
                  for x in v returns array of if x <= y & ~(x < -1 | y = x) then 1 else 0 end if end for
                end function
                """);
        // Each of the four loops has one form for a whole row, and one for the stretches of a long row.
        assertThat(subject.generated().text().lines().filter(line -> line.contains("masks")))
                .hasSize(8);
        List<String> extremes = List.of(
                "-2147483648",
                "-2147483647",
                "-1073741824",
                "-2",
                "-1",
                "0",
                "1",
                "1073741824",
                "2147483646",
                "2147483647");
        extremes.forEach(y -> subject.assertAgrees("[1: " + String.join(" ", extremes) + "] " + y));
    }

    @Test
    void rowsOfAnyLengthGiveTheSameResultsWhetherOrNotTheyAreLinedUp() {
        Subject subject = Subject.of("""
                define main
                function main(n: integer returns array[real], array[real], array[real])
                  let v := for i in 0, n + 1 returns array of real(mod(i * i, 31)) end for
                  in for i in 1, n returns array of v[i - 1] - v[i + 1] end for,
                     for i in 1, n returns array of v[i] * 2.0 end for,
                     for x in v returns array of x / 3.0 end for
                  end let
                end function
                """);
        IntStream.of(7, 8, Scratch.LENGTH, Scratch.LENGTH + 1).forEach(n -> subject.assertAgrees(Integer.toString(n)));
    }

    @Test
    void aGlobalThatNoFileDefinesIsNamed() {
        Source source = new Source("lonely.sis", """
                define main
                global helper(n: integer returns integer)
                function main(n: integer returns integer) helper(n) end function
                """);
        assertThatThrownBy(() -> Lowering.lower(Subject.module(source), "main"))
                .isInstanceOf(CompileError.class)
                .hasMessageStartingWith("lonely.sis:3:43: error: helper is declared global, but no file defines it");
    }
}
