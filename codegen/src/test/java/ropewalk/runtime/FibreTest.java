package ropewalk.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.testing.Mutants;
import ropewalk.testing.Repository;

class FibreTest {
    private static final String LIST = "l: #1=union[end: null; more: record[head: integer; tail: #1]]";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a: integer, b: integer        | +12 -2147483648         | 12 -2147483648
            a: real, b: real, c: real     | -.5 3.E1 7              | -5.000000e-01 3.000000e+01 7.000000e+00
            a: double_real                | 1.25D-1                 | 1.250000e-01
            a: real, b: real, c: real     | inf -INF nan            | inf -inf nan
            a: boolean, b: boolean        | t F                     | T F
            a: array[null]                | [0: NIL nil]            | [ 0,1:  nil  nil ]
            a: array[integer]             | [5:]                    | [ 5,4: ]
            a: array[integer]             | [-1,99:7 8]             | [ -1,0: 7 8 ]
            a: array[character]           | [1: 'o' '\\113' '\\''] | "oK'"
            a: array[character]           | [0: '\\n' '\\\\' '#']  | [ 0,2:  '\\012'  '\\\\'  '#' ]
            a: array[character]           | "a#\\"\\t\\1é"         | "a#\\"\\t\\001\\303\\251"
            a: stream[integer]            | {1: 4 5}                | [ 1,2: 4 5 ]
            a: stream[integer]            | [0: 4 5]                | [ 1,2: 4 5 ]
            r: record[a: integer; b: null]| <3 nil>                 | < 3 nil >
            u: union[a: null; b: integer] | (1:4)                   | ( 1: 4 )
            """)
    void readsAndPrints(String parameters, String input, String output) {
        assertThat(echo(parameters, input).strip()).isEqualTo(output);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n: integer             | 1.5          | 1:1: error: argument 1 (n: integer): expected an integer, but found '1.5'
            n: integer             | 2147483648   | 1:1: error: argument 1 (n: integer): 2147483648 does not fit
            n: integer             | −1           | 1:1: error: argument 1 (n: integer): expected an integer, but found '<U+2212>1'
            n: integer, x: real    | 1            | 1:2: error: argument 2 (x: real): expected a real, but found the end of the input
            x: real                | 1e39         | 1:1: error: argument 1 (x: real): 1e39 is too large for a real
            x: real                | 1 2          | 1:3: error: surplus input '2': the program reads only x: real
            a: array[real]         | 1 2          | 1:1: error: argument 1 (a: array[real]): expected an array[real], as [1: ...]
            a: array[real]         | [1 2]        | 1:4: error: argument 1 (a: array[real]): expected ':' after the bounds
            a: array[real]         | [1: 1,5]     | 1:6: error: argument 1 (a: array[real]): expected a real, but found ','; blanks
            a: array[real]         | [1: 2        | 1:6: error: argument 1 (a: array[real]): expected an element or ']'
            a: array[null]         | [2147483647: nil nil] | 1:18: error: argument 1 (a: array[null]): the array is too long
            s: stream[integer]     | { 4 5 }      | 1:5: error: argument 1 (s: stream[integer]): expected ':'
            s: array[character]    | "é           | 1:3: error: argument 1 (s: array[character]): the line ends before the closing "
            c: character           | 'é'          | 1:2: error: argument 1 (c: character): a character is one byte
            r: record[a: null]     | <nil nil>    | 1:6: error: argument 1 (r: record): expected '>' to end the record <a>
            u: union[a: null]      | (1: nil)     | 1:3: error: argument 1 (u: union): the union has no tag 1
            """)
    void namesWhatIsWrong(String parameters, String input, String message) {
        assertThatThrownBy(() -> echo(parameters, input))
                .isInstanceOf(Fault.class)
                .hasMessageStartingWith("in:" + message);
    }

    @Test
    void lineEndsAndAByteOrderMarkMakeNoDifference() {
        for (String end : List.of("\n", "\r\n", "\r")) {
            String input = "\uFEFF# größe" + end + "3" + end + end + "\t[1: 4";
            assertThat(echo("n: integer, a: array[integer]", input + "]" + end)).isEqualTo("3 [ 1,1: 4 ]\n\n");
            assertThatThrownBy(() -> echo("n: integer, a: array[integer]", input + " x]"))
                    .hasMessageStartingWith("in:4:8: ");
        }
    }

    @Test
    void tokensMayStraddleTheBuffer() {
        String numbers =
                IntStream.range(0, 50_000).mapToObj(i -> i * 7919 + " ").collect(Collectors.joining());
        String text = "[ 1,50000: " + numbers + "]\n\n";
        assertThat(echo("a: array[integer]", text)).isEqualTo(text);
        assertThatThrownBy(() -> echo("a: array[integer]", "[1: " + numbers + "x"))
                .hasMessageStartingWith("in:1:" + (numbers.length() + 5) + ": ");
        assertThatThrownBy(() -> echo("x: real", "1".repeat(70_000))).hasMessageEndingWith("111...'");
    }

    @Test
    void damagedInputGivesOneAnswerHoweverItArrives() {
        String parameters = "x: real, c: character, s: array[character], a: stream[array[double_real]], " + LIST;
        String clean = "\uFEFF-1.5e3 # é\r\n'\\101' \"a\\n\"\r{1: [0,1: 2 inf]\r\n[1:]}\n(1: <7 (0: nil)>)\r\n";
        assertThat(answer(parameters, new ByteArrayInputStream(clean.getBytes(UTF_8))))
                .startsWith("-1.500000e+03 'A'");
        Mutants.check("FIBRE", List.of(clean), mutant -> {
            byte[] damaged = mutant.text().getBytes(UTF_8);
            Random random = new Random(mutant.number());
            InputStream trickle = new ByteArrayInputStream(damaged) {
                @Override
                public synchronized int read(byte[] into, int offset, int length) {
                    return super.read(into, offset, Math.min(length, random.nextInt(1, 5)));
                }
            };
            String answer = answer(parameters, trickle);
            assertThat(answer).isEqualTo(answer(parameters, new ByteArrayInputStream(damaged)));
            return !answer.startsWith("in:");
        });
    }

    private static String answer(String parameters, InputStream input) {
        try {
            return echo(parameters, input, Digits.SEVEN);
        } catch (Fault fault) {
            return fault.getMessage();
        }
    }

    @Test
    void laysArraysOutAsOscDoes() {
        String jacobi = Repository.read(Repository.path("test-support/data/thesis/jacobi.out"));
        assertThat(echo("steps: integer, x: array[array[real]]", jacobi)).isEqualTo(jacobi);
    }

    @Test
    void allDigitsKeepTheValue() {
        InputStream input = new ByteArrayInputStream("16777215 0.30000000000000004".getBytes(UTF_8));
        assertThat(echo("x: real, y: double_real", input, Digits.ALL)).isEqualTo("1.6777215E7 0.30000000000000004 \n");
    }

    @Test
    void valuesMayNestDeeply() {
        String list = "( 1: < 7 ".repeat(100_000) + "( 0: nil )" + " > )".repeat(100_000) + "\n\n";
        assertThat(DeepStack.call(() -> echo(LIST, list))).isEqualTo(list);
    }

    private static String echo(String parameters, String input) {
        return echo(parameters, new ByteArrayInputStream(input.getBytes(UTF_8)), Digits.SEVEN);
    }

    private static String echo(String parameters, InputStream input, Digits digits) {
        List<FibreType.Part> parts = Signature.parse(parameters + " returns").parameters();
        List<Object> values = List.of(FibreReader.read(input, "in", parts, new Heap()));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Outcome.finished(values, parts.stream().map(FibreType.Part::type).toList(), "")
                .print(digits, output);
        return output.toString(UTF_8);
    }
}
