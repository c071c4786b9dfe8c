package ropewalk.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.If1Module;
import ropewalk.interpret.Interpreter;
import ropewalk.interpret.Value;

/** Corners of the language, each with the value that OSC prints for n = 3 and v = [1: 7 8 9]. */
class MeaningTest {
    static Stream<Arguments> cases() {
        return Programs.table("""
                for n in 1, n returns value of sum n end for
                    6
                for n in 1, 3 dot j in 1, n returns value of sum j end for
                    6
                for v in v returns value of sum v end for
                    24
                let unused := v[0] in n end let
                    3
                for initial i := 0 while i < 2 repeat i := old i + 1 returns value of v[i] end for
                    8
                for initial i := 0 while i < 3 repeat i := old i + 1 returns value of v[i] + i when i < 3 end for
                    10
                for initial i := 0 while i < 2 repeat i := old i + 1 returns value of n end for
                    3
                for initial i := 1; c := 2 repeat i := old i + 1 until i > old c returns value of i end for
                    3
                for initial i := 1; t: integer while i < 4 repeat i := old i + 1; t := i returns value of i end for
                    4
                for initial i, j := 1, 1 while i < 4 repeat i := old i + 1; j := 1 returns value of sum 10 * j + i end for
                    50
                for initial i := 1 while i < 9 repeat i := for j in 1, old i returns value of sum old i end for + 1 returns value of i end for
                    26
                tagcase n := union U [a: n] tag b: 2 tag a: n end tagcase
                    3
                (record[a: 1] replace [a: 2; a: 3]).a
                    3
                stream_first(stream_first(for i in 1, 2 cross j in 5, 6 returns stream of j end for))
                    5
                if true = ~false & false then 1 else 0 end if
                    0
                -2147483648
                    -2147483648
                integer('\\12') + integer('\\s')
                    125
                array_size("é")
                    2
                """);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void agreesWithOsc(String body, int expected) {
        If1Module module = Programs.compile("""
                define main
                type U = union[a: integer; b]
                function main(n: integer; v: array[integer] returns integer)
                """ + body + " end function");
        List<Value> elements = List.of(new Value.Int(7), new Value.Int(8), new Value.Int(9));
        assertThat(Interpreter.run(module, "main", List.of(new Value.Int(3), new Value.Array(1, elements))))
                .containsExactly(new Value.Int(expected));
    }
}
