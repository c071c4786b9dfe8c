package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.testing.FibreText;
import ropewalk.testing.Repository;

/** The samples other than the thesis's, used as a student would. The limit only turns a hang into a failure. */
@Timeout(300)
class SamplesTest {
    static List<Path> samples() {
        return Repository.files("sample-programs", "").stream()
                .filter(topic ->
                        Files.isDirectory(topic) && !topic.endsWith("thesis") && !topic.endsWith("assignments"))
                .flatMap(topic -> Repository.files("sample-programs/" + topic.getFileName(), ".sis").stream())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aSampleSaysWhatToTryAndAgreesWithTheInterpreter(Path file) {
        assertThat(Repository.read(file)).startsWith("% ").contains("\n% Try: ");
        assertThat(Call.of("analyze", file).result()).containsAnyOf("Nest ", "nothing to distribute");
        Stream.of(1, 3, 4)
                .forEach(
                        ranks -> assertThat(call("verify", file, "--np", ranks)).contains("the results equal"));
    }

    @ParameterizedTest
    @CsvSource({
        "first-steps/fibonacci, '[1,12: 1 1 2 3 5 8 13 21 34 55 89 144]'",
        "linear-algebra/pivoting, '[1,4: 1.000000e+00 2.000000e+00 3.000000e+00 4.000000e+00]'",
        "reductions/directions, 4.000000e+00 2.000000e+00 6.000000e+00",
        "reductions/primes, '15 [2,16: 2 3 5 7 11 13 17 19 23 29 31 37 41 43 47]'",
        "language/quicksort, '[1,10: 4 5 7 8 9 9 15 26 31 35]'",
        "stencils/life, '[0,5: [0,5: 0 0 0 0 0 0] [0,5: 0 0 1 0 0 0] [0,5: 0 0 0 1 0 0] [0,5: 0 1 1 1 0 0]"
                + " [0,5: 0 0 0 0 0 0] [0,5: 0 0 0 0 0 0]]'"
    })
    void aSampleComputesWhatItsCommentSays(String name, String expected) {
        FibreText.assertSameValues(call("run", sample(name)), expected);
    }

    @ParameterizedTest
    @CsvSource({
        "layouts/diagonals, 1 -1, 4",
        "layouts/toeplitz, 1 -1, 4",
        "layouts/gather, 1, 3",
        "stencils/life, 1 0; 0 1, 9",
        "stencils/seven-point, 1 0 0; 0 1 0; 0 0 1, 8",
        "reductions/directions, 1, 3",
        "reductions/column-sums, 0 1, 4",
        "linear-algebra/matrix-product, 0 0 1, 3",
        "linear-algebra/pivoting, 0 1, 3"
    })
    void theDecompositionsWorthTryingAgreeToo(String name, String c, int ranks) {
        assertThat(call("verify", sample(name), "--decompose", c, "--np", ranks))
                .contains("the results equal");
    }

    private static Path sample(String name) {
        return Repository.path("sample-programs/" + name + ".sis");
    }

    private static String call(String command, Path file, Object... options) {
        return Call.withInput(
                        Repository.read(Repository.sibling(file, ".in")),
                        Stream.concat(Stream.of(command, file), Stream.of(options))
                                .toArray())
                .result();
    }
}
