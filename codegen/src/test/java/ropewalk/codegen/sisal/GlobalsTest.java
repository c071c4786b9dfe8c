package ropewalk.codegen.sisal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ropewalk.codegen.Options;
import ropewalk.codegen.c.CTarget;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.compile.Compilation;
import ropewalk.runtime.Outcome;
import ropewalk.source.CompileError;
import ropewalk.testing.FibreText;
import ropewalk.verify.InProcess;
import ropewalk.verify.Reference;

/** Programs that call the globals by hand. */
class GlobalsTest {
    private static final String GLOBALS = """
            define main
            global sm_rank(dep: integer returns integer, integer)
            global sm_size(dep: integer returns integer, integer)
            global sm_sendAI(buffer: array[integer]; count, target, label, dep: integer returns integer)
            global sm_recvAI(count, source, label, dep: integer returns integer, array[integer])
            global sm_recvAR(count, source, label, dep: integer returns integer, array[real])
            global sm_scatterI(buffer: array[integer]; dep: integer returns integer, integer)
            global sm_bcastAI(buffer: array[integer]; count, dep: integer returns integer, array[integer])
            global sm_bcastR(x: real; dep: integer returns integer, real)
            global sm_reduceR(part: real; operation, dep: integer returns integer, real)
            """;

    private static InProcess program(String functions) {
        return Programs.built(Programs.compilation(GLOBALS + functions));
    }

    @Test
    void collectivesTakeRankZerosValuesAndReachEveryRank() {
        Outcome run = program("""
                function main(n: integer returns real, real, real, real)
                  let d1, rank := sm_rank(0);
                      d2, size := sm_size(d1);
                      d3, mine := sm_scatterI(for k in 0, size - 1 returns array of n + k + 100 * rank end for, d2);
                      d4, pair := sm_bcastAI(array[5: 2 + rank, 3, 4], 2, d3);
                      d5, scale := sm_bcastR(0.5 + real(rank), d4);
                      part := real(mine * pair[1] * array_size(pair)) * scale;
                      d6, total := sm_reduceR(part, 1, d5);
                      d7, all := sm_reduceR(part, 2, d6);
                      d8, low := sm_reduceR(total - part, 3, d7);
                      d9, high := sm_reduceR(part, 4, d8)
                  in total, all, low, high
                  end let
                end function
                """).run(3, "1");

        FibreText.assertSameValues(run.output(), "1.200000e+01 4.800000e+01 6.000000e+00 6.000000e+00");
    }

    /** Each send would be merged, hoisted, fused or dropped if it were pure, and the array is updated between them. */
    @Test
    void everyCallIsMadeInTheOrderWritten() {
        Outcome run = program("""
                function tell(a: array[integer] returns array[integer])
                  let unused := sm_sendAI(a, 1, 0, 7, 0) in a[1: 0] end let
                end function
                function peek(a: array[integer] returns integer)
                  sm_sendAI(array[1: a[1] + 1], 1, 0, 7, 0)
                end function
                function main(n: integer returns array[integer])
                  let d, rank := sm_rank(0)
                  in if rank = 1 then
                       let one := array[1: n];
                           a := sm_sendAI(one, 1, 0, 7, 0);
                           b := sm_sendAI(one, 1, 0, 7, 0);
                           c := for i in 1, 2 returns value of sum sm_sendAI(one, 1, 0, 7, 0) end for;
                           e := for i in 1, 2 cross j in 1, 2
                                returns array of sm_sendAI(array[1: 10 * i + j], 1, 0, 7, 0) end for;
                           f := array_setl(for i in 1, 2 returns array of sm_sendAI(array[1: -i], 1, 0, 7, 0) end for,
                                           sm_sendAI(array[1: -3], 1, 0, 7, 0));
                           used := sm_sendAI(f, 2, 0, 9, 0);
                           five := array[1: n + 4];
                           g := tell(five);
                           h := peek(five);
                           first := sm_sendAI(array[1: 99], 1, 0, 8, 0)
                       in g
                       end let
                     else
                       let d2, overtaking := sm_recvAI(1, 1, 8, 0); d4, deps := sm_recvAI(2, 1, 9, 0)
                       in overtaking || for k in 1, 13 d3, got := sm_recvAI(1, 1, 7, 0) returns array of got[1] end for
                       end let
                     end if
                  end let
                end function
                """).run(2, "1");

        assertThat(run.message()).isEmpty();
        FibreText.assertSameValues(run.output(), "[ 1,14: 99 1 1 1 1 11 12 21 22 -1 -2 -3 5 6 ]");
    }

    @Test
    void aMistakeIsAFaultAtTheCall() {
        InProcess program = program("""
                function main(mistake: integer returns integer)
                  let d, rank := sm_rank(0); one := array[1: 1]
                  in if mistake = 1 then sm_sendAI(one, 1, 2, 0, d)
                     elseif mistake = 2 then sm_sendAI(one, 2, 0, 0, d)
                     elseif mistake = 3 then sm_sendAI(one, 1, 0, -1, d)
                     elseif mistake = 4 then let e, x := sm_reduceR(1.0, 5, d) in e end let
                     elseif mistake = 5 then let e, x := sm_recvAI(1, 1 - rank, 0, d) in e end let
                     elseif rank = 1 then sm_sendAI(one, 1, 0, 3, d)
                     elseif mistake = 6 then let e, x := sm_recvAI(1, 1, 4, d) in e end let
                     elseif mistake = 7 then let e, x := sm_recvAR(2, 1, 3, d) in e end let
                     else d
                     end if
                  end let
                end function
                """);

        assertThat(IntStream.rangeClosed(1, 8)
                        .mapToObj(mistake ->
                                program.run(2, String.valueOf(mistake)).message()))
                .containsExactly(
                        "test.sis:13:26: error: there is no rank 2: the ranks are 0..1",
                        "test.sis:14:30: error: cannot send 2 elements of an array that has 1",
                        "test.sis:15:30: error: a message's label cannot be negative, but this is -1",
                        "test.sis:16:42: error: there is no operation 5: use 1 sum, 2 product, 3 least or 4 greatest",
                        "test.sis:17:42: error: the ranks wait for each other: rank 0 waits for a message that rank 1 never sent",
                        "test.sis:19:42: error: rank 0 waits for a message with label 4 that rank 1 never sends",
                        "test.sis:20:42: error: rank 0 expects 2 reals from rank 1, which sent 1 integer",
                        "test.sis:11:1: error: rank 0 ends without receiving a message with label 3 from rank 1");
    }

    @Test
    void aWrongDeclarationIsCorrected() {
        Compilation compilation = Programs.compilation("""
                %$c=sm_rank
                define main
                global sm_rank(returns integer)
                function main(returns integer) sm_rank() end function
                """);

        assertThatThrownBy(compilation::module)
                .hasMessageContaining("sm_rank must be declared as function(integer returns integer, integer)");
    }

    @Test
    void theInterpreterAndTheCTargetRefuse() {
        Compilation compilation =
                Programs.compilation(GLOBALS + "function main(returns integer, integer) sm_size(0) end function");

        assertThatThrownBy(() -> Reference.run(compilation.module(), "main", ""))
                .isInstanceOf(CompileError.class)
                .hasMessageContaining("the interpreter has no ranks, so it cannot call sm_size");
        assertThatThrownBy(() -> CTarget.generate(Spmd.lower(compilation.plan()), new Options(false, "test.sis")))
                .hasMessageStartingWith("test.sis:11:1: error: the C target does not supply the sm_ globals");
    }
}
