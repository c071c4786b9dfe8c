package ropewalk.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.If1Module;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Outcome.Ending;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.Source;
import ropewalk.testing.FibreText;
import ropewalk.testing.Repository;

class VerifierTest {
    private static final If1Module PROGRAM = SisalFrontEnd.compile(new Source("p.sis", """
            define same, total, quotient
            type Grid = array[array[real]];
            type Shape = union[point; box: record[side: integer; name: array[character]]];
            function same(g: Grid; s: Shape returns Grid, Shape) g, s end function
            function total(a: array[real] returns real) for x in a returns value of sum x end for end function
            function quotient(n: integer returns integer) 6 / n end function
            """));
    private static final String GRID = "[3: [4: 0 1.0000001]] ";

    static Stream<Path> programs() {
        return Stream.of("valid", "beyond-osc")
                .flatMap(folder -> Repository.files("test-support/data/sisal/" + folder, ".sis").stream());
    }

    @ParameterizedTest
    @MethodSource("programs")
    void theReferencePrintsWhatOscDoes(Path file) {
        If1Module module = SisalFrontEnd.compile(new Source(file.toString(), Repository.read(file)));

        FibreText.assertSameValues(
                Reference.run(module, "main", Repository.read(Repository.sibling(file, ".in"))),
                Repository.read(Repository.sibling(file, ".out")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [3: [4: 0 1]] (1: <2 "ab">)            | result 1, element [3,5]: the run gave 1.0, the interpreter 1.0000001
            [3: [4: -0.0 1.0000001]] (1: <2 "ab">) | result 1, element [3,4]: the run gave -0.0, the interpreter 0.0
            [3: [1: 0 1.0000001]] (1: <2 "ab">)    | result 1, element [3]: the run gave the bounds 1,2, the interpreter the bounds 4,5
            [3: [4: 0 1.0000001]] (0: nil)         | result 2: the run gave the tag point, the interpreter the tag box
            [3: [4: 0 1.0000001]] (1: <3 "ab">)    | result 2, tag box, field side: the run gave 3, the interpreter 2
            """)
    void namesTheFirstDifference(String printed, String message) {
        Verifier verifier = Verifier.of(PROGRAM, "same", GRID + "(1: <2 \"ab\">)");

        assertThat(verifier.judge(finished("same", printed), false)).isEqualTo(new Verdict(false, message));
    }

    @Test
    void toleratesRoundingOnlyAfterRegrouping() {
        Verifier verifier = Verifier.of(PROGRAM, "total", "[1: 0.5 0.5]");

        assertThat(agrees(verifier, "1", false)).isTrue();
        assertThat(agrees(verifier, "1.0000001", false)).isFalse();
        assertThat(agrees(verifier, "1.0000001", true)).isTrue();
        assertThat(agrees(verifier, "1.0001", true)).isFalse();
        assertThat(agrees(verifier, "nan", true)).isFalse();
    }

    @Test
    void aSumThatCancelsMayBeRegroupedButMayNotLoseATerm() {
        List<Float> half =
                new Random(3).doubles(500, 1, 2).mapToObj(x -> (float) x).toList();
        List<Float> terms =
                Stream.concat(half.stream(), half.stream().map(x -> -x)).toList();
        Verifier verifier = Verifier.of(
                PROGRAM, "total", terms.stream().map(String::valueOf).collect(Collectors.joining(" ", "[1: ", "]")));
        float inThirds = sum(terms.subList(0, 333)) + sum(terms.subList(333, 666)) + sum(terms.subList(666, 1000));

        assertThat(Math.abs(inThirds - sum(terms))).isGreaterThan(Math.abs(sum(terms)) / 100);
        assertThat(agrees(verifier, "" + inThirds, true)).isTrue();
        assertThat(agrees(verifier, "" + (inThirds - terms.get(0)), true)).isFalse();
    }

    @Test
    void aFaultMustBeOnBothSides() {
        Outcome fault = Outcome.failed(Ending.FAULT, "p.sis:6:47: error: division by zero");
        Verifier faulting = Verifier.of(PROGRAM, "quotient", "0");

        assertThat(faulting.judge(fault, false).agrees()).isTrue();
        assertThat(faulting.judge(fault, false).message()).contains("both stop with a fault");
        assertThat(faulting.judge(finished("quotient", "0"), false).agrees()).isFalse();
        assertThat(faulting.judge(Outcome.aborted(new OutOfMemoryError()), false)
                        .agrees())
                .isFalse();
        assertThat(Verifier.of(PROGRAM, "quotient", "2").judge(fault, false).agrees())
                .isFalse();
    }

    private static float sum(List<Float> terms) {
        return terms.stream().reduce(0f, Float::sum);
    }

    private static boolean agrees(Verifier verifier, String total, boolean regrouped) {
        return verifier.judge(finished("total", total), regrouped).agrees();
    }

    private static Outcome finished(String entry, String printed) {
        return Outcome.read(
                InProcess.stream(printed), Reference.signature(PROGRAM, entry).results(), "");
    }
}
