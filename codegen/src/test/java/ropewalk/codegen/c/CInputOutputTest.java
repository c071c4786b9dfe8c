package ropewalk.codegen.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.codegen.c.Mpi.Ended;
import ropewalk.cost.RunRecord;
import ropewalk.runtime.Fault;
import ropewalk.testing.Repository;
import ropewalk.verify.Reference;

/** FIBRE and the options, against the Java target's reader and writer. */
class CInputOutputTest {
    private static final String GOOD =
            "\uFEFF# é\r\n7 TRUE\t1d-3 -.5E+300 '\\n' \"a\\tb\\351\\\"\" nil [0,9: [1: 1. inf nan] [5:]] {3: <1 (1: 2)>}";

    @TempDir
    static Path folder;

    private static CProgram echo;

    @BeforeAll
    static void build() {
        echo = CProgram.of("""
                define main
                type Grid = array[array[double_real]];
                type Things = stream[record[x: integer; u: union[none; some: integer]]];
                function main(n: integer; t: boolean; r: real; d: double_real; c: character; s: array[character]; z: null; g: Grid; things: Things
                              returns integer, boolean, real, double_real, character, array[character], null, Grid, Things)
                  n, t, r, d, c, s, z, g, things
                end function
                """, folder);
    }

    @Test
    void everyTypeIsPrintedAsInJava() {
        String expected = Reference.run(echo.compilation().module(), "main", GOOD);
        assertThat(Mpi.OPEN_MPI.run(folder, 2, GOOD, List.of("--ranks", "2"))).isEqualTo(new Ended(0, expected, ""));
        assertThat(echo.output(1, GOOD, "--output", "out")).isEmpty();
        assertThat(folder.resolve("out")).hasContent(expected);
    }

    @TestFactory
    Stream<DynamicTest> badInputIsRefusedAsInJava() {
        return Stream.of(
                        GOOD.replace("7", "2147483648"),
                        GOOD.replace("7", "\u22127"),
                        GOOD.replace("1d-3", "1e39"),
                        GOOD.replace("1. ", "1,5 "),
                        GOOD.replace("\\351", "é\\451"),
                        GOOD.replace("[0,9:", ""),
                        GOOD.replace("(1:", "(2:"),
                        GOOD.replace(">}", ">"),
                        GOOD + "\n 8")
                .map(input -> DynamicTest.dynamicTest(
                        input,
                        () -> assertThatThrownBy(
                                        () -> Reference.run(echo.compilation().module(), "main", input))
                                .isInstanceOf(Fault.class)
                                .hasMessage(echo.fault(1, input))));
    }

    @Test
    void wrongCallsAreNamed() {
        assertThat(echo.run(2, GOOD, "--fast")).isEqualTo(new Ended(2, "", "error: unknown option '--fast'\n"));
        assertThat(echo.run(1, GOOD, "--npy", "n=x.npy").errors())
                .contains("n is of type integer, but a file holds an array");
        assertThat(echo.fault(2, GOOD, "--ranks", "3"))
                .isEqualTo("error: 3 ranks were asked for, but they formed a world of 2");
        assertThat(echo.fault(2, "", "--input", "missing")).startsWith("error: cannot use missing (");
    }

    @Test
    void aTraceListsEachMessageAtBothEnds(@TempDir Path other) {
        Path source = Repository.path("sample-programs/thesis/jacobi.sis");
        CProgram.of(CProgram.compilation(source), Mpi.OPEN_MPI, other)
                .output(3, Repository.read(Repository.sibling(source, ".in")), "--trace", "--record", "record");
        String text = Repository.read(other.resolve("record"));
        List<String[]> events = text.lines()
                .filter(line -> line.startsWith("event:"))
                .map(line -> line.split(" ", -1))
                .toList();
        List<String> sent = events.stream()
                .filter(e -> e[2].equals("0"))
                .map(e -> String.join(" ", e[1], e[5], e[6], e[7]))
                .toList();
        List<String> received = events.stream()
                .filter(e -> e[2].equals("1"))
                .map(e -> String.join(" ", e[5], e[1], e[6], e[7]))
                .toList();
        assertThat(received).containsExactlyInAnyOrderElementsOf(sent);
        assertThat(events).extracting(e -> e[7]).containsOnly("0", "-1", "-2", "-3");
        assertThat(events).allMatch(e -> Long.parseLong(e[3]) <= Long.parseLong(e[4]));
        RunRecord record = RunRecord.parse(text);
        assertThat(events.stream().mapToLong(e -> Long.parseLong(e[6])).sum())
                .isEqualTo(2 * (record.measured().bytes() + record.scatterBytes() + record.gatherBytes()));
    }
}
