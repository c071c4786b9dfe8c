package ropewalk.sisal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.source.Diagnostic;

class LimitsTest {
    private static final int FAR = 5_000;

    private static String nested(String before, String core, String after, int times) {
        return before.repeat(times) + core + after.repeat(times);
    }

    private static String chain(String format, int length) {
        return IntStream.range(0, length)
                .mapToObj(i -> format.replace("#", "" + (i + 1)).replace("@", "" + i))
                .collect(joining(" "));
    }

    static Stream<String> tooDeep() {
        return Stream.of(
                nested("(", "n", ")", FAR),
                nested("- ", "n", "", FAR),
                "if n = 0 then 0 " + chain("elseif n = # then @", FAR) + " else 0 end if",
                nested("abs(", "n", ")", FAR),
                nested("if n > 0 then 1 else ", "n", " end if", FAR),
                nested("let a := ", "n", " in a end let", FAR),
                nested("for i in 1, n returns value of ", "n", " end for", FAR),
                nested("", "v", "[1: 2]", FAR) + "[1]",
                nested("function f(returns integer) ", "", "1 end function ", FAR) + "1",
                "let a: " + nested("array[", "integer", "]", FAR) + " in 1 end let",
                "for i in 1, n " + chain("cross i# in 1, n", FAR) + " returns value of n end for",
                "let a0 := 1; " + chain("a# := array[1: a@];", FAR) + " in 1 end let",
                "type T0 = integer; " + chain("type T# = array[T@];", FAR) + " 1");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("tooDeep")
    void deepNestingIsRefused(String body) {
        assertThat(Programs.errors(Programs.around(body)))
                .singleElement()
                .satisfies(error -> assertThat(error.message()).contains("nested more than 200 levels deep"));
    }

    /** Each level is translated for the first iteration and for the others, so the graph doubles. */
    @Test
    void sequentialLoopsInResultClausesAreBounded() {
        String loop = "for initial i := 1 while i < n repeat i := old i + 1 returns value of sum ";
        assertThat(Programs.errors(Programs.around(nested(loop, "i", " end for", 40))))
                .extracting(Diagnostic::message)
                .containsExactly(
                        "'for initial' loops are nested more than 10 deep in result clauses; move one into a function");
    }

    static Stream<String> withinLimits() {
        return Stream.of(
                nested("(", "n", ")", 198),
                nested("if true then 1 else ", "n", " end if", 198),
                nested("for i in 1, n returns value of ", "n", " end for", 198),
                nested("for initial k := 1 while false repeat k := ", "n", " returns value of k end for", 198),
                nested("let a := ", "n", " in a end let", 198),
                nested("v[", "n", "]", 198),
                "n" + " + n".repeat(FAR),
                "let a0 := n; " + chain("a# := a@ + 1;", FAR) + " in a" + FAR + " end let");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("withinLimits")
    void whatIsWithinTheLimitCompiles(String body) {
        assertThat(Programs.compile(Programs.around(body)).functions()).hasSize(1);
    }
}
