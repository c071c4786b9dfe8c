package ropewalk.nest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.compile.Compilation;
import ropewalk.compile.Programs;
import ropewalk.decompose.Candidates;
import ropewalk.sets.Range;

class TracingTest {
    private static Nest nest(String body, String element) {
        return Programs.main("G", "for i in 1, n cross j in 1, m " + body + " returns array of " + element + " end for")
                .nests()
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s := i + j; t := s - 1 | g[t, 2*j]               | [1 1; 0 2]  | [-1, 0]
            row := g[n + 1 - i]    | row[j]                  | [-1 0; 0 1] | [n+1, 0]
            ''                     | g[mod(i + n - 2, n), j] | [1 0; 0 1]  | [-2, 0]
            ''                     | g[max(i - 1, 1), j]     | [1 0; 0 1]  | [-1, 0]
            ''                     | g[i + n / 2, -j]        | [1 0; 0 -1] | [(n/2), 0]
            """)
    void tracesSubscriptsThroughNamesRowsAndWrapArounds(String body, String element, String matrix, String offset) {
        Nest nest = nest(body, element);
        assertThat(nest.references()).singleElement().satisfies(reference -> {
            assertThat(nest.accessMatrix(reference)).hasToString(matrix);
            assertThat(nest.accessOffset(reference)).hasToString(offset);
            assertThat(nest.nameOf(reference.array())).isEqualTo("g");
        });
    }

    @Test
    void namesTheSubscriptThatIsNotAffine() {
        assertThat(nest("", "g[i * j, j]").references().get(0).obstacle())
                .contains("the subscript i*j is not affine in the loop indices");
    }

    @Test
    void findsIntegerSolutionsBeyondZerosAndOnes() {
        assertThat(Candidates.otherIntegers(nest("", "v[i - j]"))).hasToString("[[1 -1]]");
        assertThat(Candidates.otherIntegers(nest("", "g[i+1,j+1] - g[i-1,j-1]")))
                .hasToString("[[1 -1]]");
    }

    @Test
    void aCounterAndItsOldValueKeepTheirNames() {
        Nest nest = Programs.main("integer", """
                for initial k := 0; s := 0 while k < n repeat
                  k := old k + 1;
                  s := for i in 1, n returns value of sum g[i, k] * g[old k, i] end for
                returns value of s end for""").nests().get(0);
        assertThat(nest.references().stream().map(nest::accessOffset).toList()).hasToString("[[0, k], [old k, 0]]");
    }

    @Test
    void numbersNestsInSourceOrderAndEachCallApart() {
        Compilation compilation = Programs.of("""
                define main
                function twice(v: array[integer] returns array[integer])
                  for x in v returns array of x * 2 end for
                end function
                function main(v: array[integer] returns integer)
                  for x in twice(twice(v)) returns value of sum x end for
                end function""");
        assertThat(compilation.with(compilation.settings().withPlain(true)).nests())
                .extracting(Nest::id)
                .containsExactly("twice.1", "twice.1#2", "main.1");
    }

    @Test
    void inputsAreJustLargeEnoughForWhatIsRead() {
        assertThat(Programs.thesis("shifted-transpose")
                        .sizes(Map.of("n", 5L), 8)
                        .arrayInputs())
                .isEqualTo(Map.of("b", List.of(new Range(0, 4), new Range(3, 7))));
        assertThat(Programs.thesis("jacobi").sizes(Map.of(), 8).arrayInputs())
                .isEqualTo(Map.of("start", List.of(new Range(0, 9), new Range(0, 9))));
    }
}
