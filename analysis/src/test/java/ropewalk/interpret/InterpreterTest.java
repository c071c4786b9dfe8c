package ropewalk.interpret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.if1.If1Module;
import ropewalk.interpret.Value.Int;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.Source;

class InterpreterTest {
    private static final String DECLARATIONS = """
            define main
            type List = union[cell: record[head: integer; tail: List]; done]
            global shiftl(a, b: integer returns integer)
            global shiftr(a, b: integer returns integer)
            global xor(a, b: integer returns integer)
            global not(a: integer returns integer)
            global etothe(x: real returns real)
            global missing(a: integer returns integer)
            function down(n: integer returns integer) if n = 0 then 0 else 1 + down(n - 1) end if end function
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            2147483647 + 1                                                  # -2147483648
            (-2147483647 - 1) / -1                                          # -2147483648
            abs(-2147483647 - 1)                                            # -2147483648
            exp(3, 19)                                                      # 1162261467
            exp(3, 21)                                                      # 1870418611
            100 * exp(2, -3) + 10 * exp(-1, -3) + exp(0, 0)                 # -9
            shiftl(3, 4) + shiftr(-8, 1) + xor(5, 1) + not(0)               # 47
            integer(character(256 + 65))                                    # 65
            for i in 1, n returns value of least i end for                  # 2147483647
            for i in 1, n returns value of i end for                        # 0
            for i in 2147483646, 2147483647 returns value of sum 1 end for  # 2
            for i in 1, 5 returns old value of sum i when i ~= 2 end for    # 8
            for i in 1, 5 returns old value of i when i < 5 end for         # 4
            down(100000)                                                    # 100000
            tagcase for i in 1, n returns value of union List[done] end for tag done: 1 otherwise: 2 end tagcase # 1
            """)
    void computes(String expression, int expected) {
        assertThat(run("integer", expression, 0)).containsExactly(new Int(expected));
    }

    @Test
    void followsJavaOnFloatingPoint() {
        assertThat(run("real, real, real, real, real", """
                        min(0.0, -0.0), max(1.0, 0.0 / 0.0), etothe(0.7), 16777216.0 + 1.0,
                        for i in 1, n returns value of greatest 1.0 end for""", 0))
                .containsExactly(
                        new Value.Real(-0.0f),
                        new Value.Real(Float.NaN),
                        new Value.Real((float) Math.exp(0.7f)),
                        new Value.Real(16777216f),
                        new Value.Real(Float.NEGATIVE_INFINITY));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            array_fill(1, 6, 0)[7]                      # subscript 7 is outside the bounds 1..6
            array_size(array_fill(1, 6, 0)[6: 1, 2])    # subscript 7 is outside the bounds 1..6
            10 / n                                      # integer division by zero: 10 / 0
            mod(10, n)                                  # mod by zero: mod(10, 0)
            exp(n, -1)                                  # integer division by zero: exp(0, -1)
            array_size(array_remh(array_fill(1, n, 0))) # array_remh of an empty array
            array_size(array_reml(array_fill(1, n, 0))) # array_reml of an empty array
            array_size(array_adjust("abc", n, 2))       # array_adjust to 0..2 is outside the bounds 1..3
            record[kept: 5; unused: 1 / n].kept         # integer division by zero: 1 / 0
            missing(n)                                  # missing is declared global, but not defined
            down(-1)                                    # the recursion is too deep: does it ever end?
            """)
    void faults(String expression, String cause) {
        assertThatThrownBy(() -> run("integer", expression, 0))
                .isInstanceOf(ProgramFault.class)
                .hasMessage(cause);
    }

    @Test
    void aFaultPointsAtItsExpression() {
        ProgramFault fault = catchThrowableOfType(ProgramFault.class, () -> run("integer", "1 + 10 / n + 2", 0));
        assertThat(fault.span().text()).isEqualTo("10 / n");
    }

    /** Copying the array in each step would move 10^11 elements. */
    @Test
    void growsAndUpdatesALargeArrayOneElementAtATime() {
        assertThat(run("integer", """
                        for x in for initial i := 1; a := array[1: 0]
                                 while i < n repeat i := old i + 1; a := array_addh(old a[old i: 2], 1)
                                 returns value of a end for
                        returns value of sum x end for""", 400_000)).containsExactly(new Int(799_999));
    }

    @Test
    void countsTheIterationsOfEachForall() {
        If1Module module = module("integer", """
                for i in 1, n cross j in 1, i returns value of sum j end for
                + for k in 1, 3 returns value of sum 1 + for m in 1, 5 returns value of sum m end for end for""");
        assertThat(Interpreter.execute(module, "main", List.of(new Int(4))).forallIterations().entrySet().stream()
                        .map(count -> count.getKey().text().substring(0, 5) + " " + count.getValue()))
                .containsExactlyInAnyOrder("for i 4", "j in  10", "for k 3", "for m 15");
    }

    @Test
    void stopsWhenItsThreadIsInterrupted() throws InterruptedException {
        If1Module endless =
                module("integer", "for initial i := 0 while true repeat i := old i + 1 returns value of i end for");
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> Interpreter.run(endless, "main", List.of(new Int(0))))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals("interpreter")) {
                thread.join(60_000);
                assertThat(thread.isAlive()).isFalse();
            }
        }
    }

    private static List<Value> run(String types, String body, int n) {
        return Interpreter.run(module(types, body), "main", List.of(new Int(n)));
    }

    private static If1Module module(String types, String body) {
        return SisalFrontEnd.compile(new Source(
                "test.sis",
                DECLARATIONS + "function main(n: integer returns " + types + ")\n" + body + "\nend function"));
    }
}
