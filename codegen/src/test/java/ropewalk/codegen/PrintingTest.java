package ropewalk.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import ropewalk.codegen.Subject.Effort;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.lower.Lowering;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.testing.Repository;
import ropewalk.verify.InProcess;
import ropewalk.verify.JavaSource;

/** What a reader of the generated class sees. */
class PrintingTest {
    private static GeneratedProgram plain(String name, String sisal) {
        Source source = new Source(name, sisal);
        return Subject.generate(source, Subject.module(source), Effort.PLAIN);
    }

    private static GeneratedProgram jacobi(boolean plain) {
        Source source = new Source("jacobi.sis", Repository.read(Repository.path("sample-programs/thesis/jacobi.sis")));
        return Subject.generate(source, Subject.module(source), plain ? Effort.PLAIN : Effort.LOOPS);
    }

    @Test
    void plainCodeReadsLikeItsSource() {
        assertThat(plain("squares.sis", """
                        define main
                        function main(n: integer; x: array[real] returns real)
                          for initial
                            k := 0;
                            total := 0.0
                          while k < n repeat
                            k := old k + 1;
                            gap := (x[k] - 1.5) * (real(k) + -x[1]);
                            total := old total + if k > 2 then gap * gap else gap end if
                          returns value of total
                          end for
                        end function
                        """).text()).contains("""
                    // Function main, line 2.
                    private float main(int n, Array x) {
                        int k = 0;
                        float total = 0.0f;
                        while (k < n) {
                            k++;
                            float gap = (x.getFloat(k, AT_8_13) - 1.5f) * ((float) k + -x.getFloat(1, AT_8_39));
                            total += k > 2 ? gap * gap : gap;
                        }
                        heap.release(x);
                        return total;
                    }
                """);
    }

    @Test
    void namesThatJavaOrTheClassAlreadyUsesStillWork() {
        Subject.compile(List.of(new Source("spmd.sis", """
                        define main
                        function run(class, heap, Math: integer returns integer, integer) max(class, heap), Math end function
                        function toString(int: integer returns integer) int + 1 end function
                        function divide(yield, rank: integer returns integer) yield / rank end function
                        function main(new, update, AT_4_55: integer; build: array[integer] returns array[integer], integer)
                          let
                            runResult2, System := run(new, update, AT_4_55);
                            Kind := for from in 1, 2 returns array of build[from] end for
                          in Kind[1: toString(runResult2)], divide(System, new) end let
                        end function
                        """)), Effort.LOOPS)
                .get(0)
                .assertAgrees("2 3 40 [1: 5 6]");
    }

    @Test
    void aUsersTextStaysText() {
        String hostile = "C:\\users\\u000a */ \"é\" \\\\u0041\r} class X {";
        Source source = new Source(hostile + ".sis", """
                define main
                function main(n: integer returns array[character], integer) "\\\\u0022 */ é", 1 / n end function
                """);
        Program program = Lowering.lower(Subject.module(source), "main");
        Routine entry = program.entry();
        List<Statement> body = new ArrayList<>(entry.body());
        body.add(0, new Statement.Comment(hostile, Span.NONE));
        Routine commented =
                new Routine("main", entry.parameters(), body, entry.results(), List.of(hostile), entry.span());
        GeneratedProgram generated =
                JavaTarget.generate(new Program(commented, List.of(), false), new Options(false, source.name()));

        InProcess compiled = InProcess.compile(new JavaSource(generated.className(), generated.text()));
        assertThat(compiled.run(1, "1").output()).startsWith("\"\\\\u0022 */ \\303\\251\"");
        assertThat(compiled.run(1, "0").message()).startsWith(hostile + ".sis:2:");
    }

    @Test
    void aLineThatCanFaultLeadsBackToTheSourceThatItNames() {
        GeneratedProgram generated = plain("two.sis", """
                define main
                function main(v: array[integer] returns integer)
                  let a := v[1];
                      b := v[a]
                  in a + b end let
                end function
                """);
        List<String> lines = generated.text().lines().map(String::strip).toList();
        assertThat(generated
                        .origins()
                        .get(lines.indexOf("int a = v.getInt(1, AT_3_12);") + 1)
                        .text())
                .isEqualTo("v[1]");
        assertThat(generated
                        .origins()
                        .get(lines.indexOf("int b = v.getInt(a, AT_4_12);") + 1)
                        .text())
                .isEqualTo("v[a]");
    }

    @Test
    void longLinesAreWrappedAndTheTextIsAlwaysTheSame() {
        assertThat(jacobi(false).text().lines()).allMatch(line -> line.length() <= 110);
        assertThat(jacobi(false).text()).isEqualTo(jacobi(false).text());
    }

    @Test
    void onlyOptimisedLoopsRunOnBareBuffers() {
        assertThat(jacobi(false).text()).contains("[at]");
        assertThat(jacobi(true).text()).doesNotContain("[at]", "covers(");
    }
}
