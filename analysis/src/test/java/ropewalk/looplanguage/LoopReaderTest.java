package ropewalk.looplanguage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.execute.Arguments;
import ropewalk.execute.KernelInterpreter;
import ropewalk.interpret.Value;
import ropewalk.procedure.Kernel;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

class LoopReaderTest {
    private static Kernel kernel(String name) {
        String text = Repository.read(Repository.path("test-support/data/" + name));
        return Kernel.first(LoopReader.read(new Source(name, "\uFEFF" + text.replace("\n", "\r\n"))));
    }

    private static double[] numbers(Value array) {
        return ((Value.Array) array)
                .elements().stream()
                        .mapToDouble(number -> ((Value.DoubleReal) number).value())
                        .toArray();
    }

    @Test
    void multipliesPolynomials() {
        Kernel kernel = kernel("loops/polynomial-product.loop");
        List<Value> arguments = Arguments.generate(kernel, Map.of("N", 4L), 1);
        double[] left = numbers(arguments.get(1));
        double[] right = numbers(arguments.get(2));
        double[] expected = new double[9];
        for (int i = 0; i <= 4; i++) {
            for (int j = 0; j <= 4; j++) {
                expected[i + j] += left[i] * right[j];
            }
        }
        assertThat(numbers(KernelInterpreter.run(kernel, arguments).get(0))).isEqualTo(expected);
    }

    @Test
    void computesAsCWould() {
        Kernel kernel = kernel("loop-language/features.loop");
        List<Value> results = KernelInterpreter.run(kernel, Arguments.generate(kernel, Map.of("N", 3L), 1));
        assertThat(numbers(results.get(0))).containsExactly(1, 1, 2, 3);
        assertThat(results.get(2)).isEqualTo(new Value.DoubleReal(-17));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            symbol N array a[N];                      | 1:10: error: expected
            array a[3]; a[k] = 1;                     | 1:15: error: k is not declared
            array a[3]; a[1][2] = 1;                  | a takes 1 subscript, but has 2 here
            array a[3]; a[0.5] = 1;                   | a subscript must be an integer
            symbol N; N = 1;                          | cannot be assigned
            symbol N; for (index N: 0 to 1) {}        | N is already declared, on line 1
            for (index i: 0 to 9 step -1) {}          | count down with downto
            { array a[3]; }                           | outside all loops
            scalar s; s = f(1);                       | there is no function f
            /* open                                   | never closed
            """)
    void errorsNameTheirCause(String text, String message) {
        assertThatThrownBy(() -> LoopReader.read(new Source("a.loop", text)))
                .isInstanceOf(CompileError.class)
                .hasMessageContaining(message);
    }

    @Test
    void depthIsLimited() {
        for (String text : List.of(
                "{".repeat(50_000), "scalar s = " + "(".repeat(50_000), "scalar s = 1" + "+1".repeat(50_000) + ";")) {
            assertThatThrownBy(() -> LoopReader.read(new Source("a.loop", text)))
                    .hasMessageContaining("nested too deeply");
        }
    }

    @Test
    void coloursItsWords() {
        String text = "for (index i: 0 to n) a = sin(1.5); // end";
        assertThat(LoopTokens.of(text))
                .extracting(lexeme -> lexeme.kind() + " " + text.substring(lexeme.start(), lexeme.end()))
                .containsSubsequence(
                        "KEYWORD for",
                        "TYPE index",
                        "NAME i",
                        "KEYWORD to",
                        "BUILT_IN sin",
                        "NUMBER 1.5",
                        "COMMENT // end");
    }
}
