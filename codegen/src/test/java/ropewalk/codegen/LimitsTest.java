package ropewalk.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.codegen.Subject.Effort;
import ropewalk.interpret.Value;
import ropewalk.source.Source;

/** Programs at the limits of integers and of the JVM. */
class LimitsTest {
    private static final int HUGE_METHOD_BYTES = 8000;

    @TempDir
    Path folder;

    private static String repeat(int times, String separator, IntFunction<String> text) {
        return IntStream.rangeClosed(1, times).mapToObj(text).collect(Collectors.joining(separator));
    }

    /** The offset of the last instruction of the longest method, as javap tells it. */
    private int longestMethod(Subject subject) throws IOException {
        Path file =
                Files.write(folder.resolve("Subject.class"), subject.classFile().array());
        StringWriter listing = new StringWriter();
        ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(new PrintWriter(listing), new PrintWriter(listing), "-c", "-p", file.toString());
        return Pattern.compile("(?m)^ *(\\d+): [a-z]")
                .matcher(listing.toString())
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .max()
                .orElseThrow();
    }

    @Test
    void aLongLoopBodyIsSpreadOverMethodsThatHotSpotCompiles() throws IOException {
        Subject subject = Subject.of("""
                define main
                function main(n: integer; a0: array[double_real] returns array[double_real], double_real)
                  for initial t := 0; a := a0; s := 0d0 while t < 2 repeat
                    t := old t + 1;
                    x0 := old a; y0 := old s;
                    %s;
                    a := x160; s := %s
                  returns value of a value of s end for
                end function
                """.formatted(
                        repeat(160, ";\n", k -> """
                        x%1$d := for i in 1, n returns array of if i = 1 then y%2$d else x%2$d[i - 1] * 0.5d0 + a0[i] end if end for;
                        y%1$d := if x%1$d[n] > y%2$d then let z := x%1$d[1] in z * z / 9d0 end let else y%2$d / 2d0 end if""".formatted(k, k - 1)), repeat(160, " + ", k -> "y" + k)));
        subject.assertAgrees("3 [1: 1.0 2.0 4.0]");
        assertThat(longestMethod(subject)).isBetween(1000, HUGE_METHOD_BYTES - 1);
    }

    @Test
    void longExpressionsTablesStringsAndChoicesCompile() throws IOException {
        Subject subject = Subject.of("""
                define main
                function main(n: integer; v: array[integer] returns integer, array[integer], array[character], integer)
                  %s, array[0: %s], "%s", if %s else 0 end if
                end function
                """.formatted(
                        repeat(900, " + ", k -> "v[mod(n * " + k + ", 2)]"),
                        repeat(9000, ", ", k -> k % 9 == 0 ? "n" : "1000" + k),
                        repeat(15_000, "", k -> "-" + k),
                        repeat(180, " elseif ", k -> "n = " + k + " then v[0] * " + k)));
        subject.assertAgrees("177 [0: 3 4]");
        assertThat(longestMethod(subject)).isLessThan(HUGE_METHOD_BYTES);
    }

    @Test
    void loopsThatReachTheLargestIntegerEnd() {
        String text = """
                define main
                function main(lo, hi: integer returns array[integer], integer, integer, array[integer], integer)
                  let a := for i in lo, hi returns array of i end for
                  in a,
                     for x in a returns value of sum x end for,
                     for i in 2147483645, hi returns value of sum 1 end for,
                     for i in lo, hi returns array of i when i ~= hi - 1 old value of i end for
                  end let
                end function
                """;
        for (Effort effort : Effort.values()) {
            Subject subject = Subject.compile(List.of(new Source("top.sis", text)), effort)
                    .get(0);
            subject.assertAgrees("2147483640 2147483647");
            subject.assertAgrees("-2147483648 -2147483645");
            subject.assertAgrees("2147483647 -2147483648");
        }
    }

    @Test
    void aLongListIsBuiltAndReleased() {
        Subject subject = Subject.of("""
                define main
                type Chain = union[none: null; some: record[head: array[integer]; tail: Chain]];
                function length(c: Chain returns integer)
                  tagcase r := c tag none: 0 tag some: 1 + length(r.tail) end tagcase
                end function
                function main(n: integer returns integer)
                  length(for initial i := 0; c := union Chain[none] while i < n repeat
                           i := old i + 1; c := union Chain[some: record[head: array[1: i]; tail: old c]]
                         returns value of c end for)
                end function
                """);
        assertThat(subject.run("200000").results()).containsExactly(new Value.Int(200_000));
    }
}
