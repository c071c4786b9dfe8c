package ropewalk.aligned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.interpret.ProgramFault;
import ropewalk.source.Source;

/** References that a careless copy would get wrong. The grid has no element to spare, and m is 0. */
class AlignedCasesTest {
    private static final String INPUT = "3 0 " + Programs.array(2, 1, 3);
    private static final String HEAD = "define main\ntype Grid = array[array[integer]];\n";

    private static Source program(String functions, String body) {
        return new Source(
                "case.sis",
                HEAD + functions + "function main(n, m: integer; b: Grid returns Grid)\n" + body + "\nend function\n");
    }

    private static Source square(String element) {
        return program("", "for i in 1, n cross j in 1, n returns array of " + element + " end for");
    }

    private static AlignedProgram align(Source source) {
        return Programs.align(INPUT, source);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            1 # if j > 1 then b[j-1,i] else 0 end if
            2 # if j = 1 then 0 elseif i = n then b[j-1,i] else b[j-1,i+1] end if
            1 # if i < n then if j < n then b[j+1,i+1] else 1 end if else 2 end if
            1 # if j = 1 then 0 elseif 6 / (j - 1) > 3 then b[j-1,i] else 1 end if
            1 # if b[i,j] < 10300 then b[j,i+1] else 0 end if
            1 # let inside := j < n in if inside then b[j+1,i] else 0 end if end let
            1 # let p, q := j, i; r := n + 1 - p in b[r,q] end let
            1 # let k: integer; k := j in b[k,i] end let
            1 # let row := b[j] in row[i] + b[j,i] end let
            1 # b[j,i] + B[J][I] + b[1+j-1,(i)] + let k := j in b[k,i] end let
            1 # b[j,i] + if i > 1 then b[j,i] else 0 end if
            1 # if i > 1 then b[j,i] else 0 end if + b[j,i]
            1 # if i > 1 then b[j,i] else -b[j,i] end if
            1 # if j = 1 then b[j+1,i] elseif j = 2 then -b[j+1,i] else 0 end if
            1 # if j = 1 then b[j+1,i] else 0 end if + if j = 2 then b[j+1,i] else 0 end if
            1 # let unused := b[j+1,i] in if j < n then b[j+1,i] else 0 end if end let
            2 # let p, q := if j < n then b[j+1,i], 1 else 0, b[j,i] end if in p end let
            2 # let k := j in b[k,i] end let + let k := n + 1 - j in b[k,i] end let
            1 # let k := j + 1 in if k = 2 then b[k,i] else 0 end if end let + if j = 2 then b[j+1,i] else 0 end if
            2 # let k := j in if k = 1 then b[j+1,i] else 0 end if end let + let k := j - 1 in if k = 1 then b[j+1,i] else 0 end if end let
            1 # for k in 1, m returns value of sum b[j+1,i] end for + if j < n then b[j+1,i] else 0 end if
            1 # let n := 4 - j in b[n,i] end let
            1 # let b_1 := 7; B_2 := 8 in b[j,i] + b_1 + b_2 end let
            1 # for k in 1, m returns value of sum b[j+9,i] * k end for
            1 # for k in i, j returns value of sum b[j,i] * k end for
            1 # for x in b[i] returns value of sum b[j,i] * x end for
            1 # for k in 1, j - 1 returns value of sum b[j-1,i] * k end for
            1 # if j < n then b[2*j-1,i] else 0 end if
            """)
    void copies(int count, String element) {
        assertThat(Programs.copies(align(square(element)))).hasSize(count);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            for i in 1, n cross j in i, n returns array of b[j-i+1,i] end for
            for i in 1, n cross j in 1, n - i returns array of b[i+j,j] end for
            for i in 1, m cross j in 1, n returns array of b[j+9,i] end for
            for i in 1, n cross j in 1, m returns array of b[j+9,i] end for
            for i in 1, n cross j in 1, n returns array of b[j,i] when i ~= j end for
            for i in 1, n cross j in 1, n returns array of i unless b[j,i] > 10200 end for
            for i in 1, n cross j in 1, n returns old array of b[j,i] end for
            for i in 1, n cross j in 1, n k := n + 1 - j; x := b[k,i] returns array of x end for
            for i in 1, n returns array of for j in 1, n returns array of b[j,i] end for end for
            for i in 1, n h := n - i; r := for j in 1, h returns array of b[h,j] end for returns array of r end for
            for x in b at i, j returns array of x - b[j,i] end for
            for row in b at i cross x in row at j returns array of x - b[j,i] end for
            for i in 0, n - 1 dot p in 1, n returns array of for j in 1, n returns array of b[j,p] end for end for
            array[1: for x in b[1] dot p in 1, n returns array of x + b[1,n+1-p] end for]
            array[1: for i in 1, n returns array of for k in 1, n returns value of sum b[k,i] end for end for]
            array[1: for i in 1, n returns array of if i < n then for k in i, n returns value of sum b[k,i+1] end for else 0 end if end for]
            array[1: array[1: for i in 1, n cross j in 1, n returns value of sum i * b[j,i] end for]]
            let p, q := for i in 1, n cross j in 1, n returns array of b[j,i] array of i end for in p || q end let
            if m > 0 then for i in 1, n cross j in 1, n returns array of b[j+9,i] end for else b end if
            let r := record[cells: b] in for i in 1, n cross j in 1, n returns array of r.cells[j,i] end for end let
            for initial s := 0; u := b while s < n repeat s := old s + 1; u := for i in 1, n cross j in 1, n returns array of old u[j,i] + s * i end for returns value of u end for
            """)
    void copiesInEveryKindOfNest(String body) {
        assertThat(Programs.copies(align(program("", body)))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            b[j,j] # no T exists
            b[mod(i*j, n)+1,i] # is not affine
            array_size(b[j] || b[j]) # is used as a whole
            b[max(i-1, 1),j] # a halo
            b[max(j-1, 1),i] # only in pieces
            let p := i in let i := j in b[i,p] end let end let # another 'i' hides the index
            let p := i in for i in 1, 2 returns value of sum b[j,p] * i end for end let # another 'i' hides the index
            for initial s := 0 while s < i repeat s := old s + b[j,i] returns value of s end for # 'for initial'
            if for k in 1, i returns value of sum k end for < 4 then b[j,i+1] else 0 end if # repeat a loop
            """)
    void leaves(String element, String reason) {
        Source source = square(element);
        AlignedProgram aligned = align(source);
        assertThat(aligned.text()).isEqualTo(source.text());
        assertThat(aligned.notes()).singleElement().asString().contains("on line 4", reason);
    }

    @Test
    void leavesAReferenceInAnArmOfATagcase() {
        AlignedProgram aligned = align(program("type U = union[yes: integer; no];\n", """
                let u := if m > 0 then union U [yes: 1] else union U [no] end if
                in for i in 1, n cross j in 1, n
                   returns array of tagcase u tag yes: b[j+9,i] tag no: 0 end tagcase
                   end for
                end let"""));
        assertThat(aligned.notes())
                .containsExactly("b[j+9,i] on line 7 is left as it is: it is inside a 'tagcase' within the nest.");
    }

    @Test
    void stillFaultsUnderAMask() {
        Source source = square("b[j+1,i] when j < n");
        AlignedProgram aligned = AlignedProgram.of(Programs.compile(List.of(source)));
        assertThat(aligned.changed()).isTrue();
        for (List<Source> sources : List.of(List.of(source), aligned.sources())) {
            assertThatThrownBy(() -> Programs.run(Programs.compile(sources), INPUT))
                    .isInstanceOf(ProgramFault.class)
                    .hasMessage("subscript 4 is outside the bounds 1..3");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            real # 1.5
            double_real # 1.5
            boolean # T
            character # 'a'
            null # nil
            """)
    void fillsACopyOfAnyType(String type, String value) {
        Source source = new Source("case.sis", """
                define main
                function main(n: integer; x: TYPE; v: array[TYPE] returns array[TYPE])
                  for i in 0, n returns array of if i < n then v[n-i] else x end if end for
                end function
                """.replace("TYPE", type));
        assertThat(Programs.align("2 @ [1: @ @]".replace("@", value), source).changed())
                .isTrue();
    }

    @Test
    void rewritesAFunctionOnceForAllItsCalls() {
        AlignedProgram aligned = align(program("""
                function turn(n, d: integer; x: Grid returns Grid)
                  for i in 1, n cross j in 1, n returns array of x[j+d,i] end for
                end function
                """, "turn(n - 1, 1, turn(n, 0, b))"));
        assertThat(Programs.copies(aligned)).containsExactly("x_1");
        assertThat(aligned.text()).contains("% x[j+d,i]: T = [0 1; 1 0], t = (0, 0) in one call");
    }

    @Test
    void leavesAReferenceInAFunctionThatTheNestCalls() {
        AlignedProgram aligned = align(program(
                "function get(x: Grid; p, q: integer returns integer) x[p,q] end function\n",
                "for i in 1, n cross j in 1, n returns array of get(b, j, i) end for"));
        assertThat(aligned.notes())
                .containsExactly("x[p,q] on line 3 is left as it is: it is in a function that the nest calls.");
    }

    @Test
    void leavesALoopInARecursiveFunction() {
        AlignedProgram aligned = align(program("""
                function turn(n, s: integer; x: Grid returns Grid)
                  if s = 0 then x
                  else turn(n, s - 1, for i in 1, n cross j in 1, n returns array of x[j,i] end for)
                  end if
                end function
                """, "turn(n, n, b)"));
        assertThat(aligned.notes()).singleElement().asString().contains("The loop on line 5", "recursive");
    }

    @Test
    void givesEachNestItsOwnNames() {
        String nest = "for i in 1, n cross j in 1, n returns array of b[j,i] end for";
        AlignedProgram aligned = align(program("", nest + " ||\n" + nest));
        assertThat(Programs.copies(aligned)).containsExactly("b_1", "b_2");
    }

    @Test
    void leavesAFileThatWouldNestTooDeeply() {
        Source source = program(
                "",
                "(".repeat(196) + "for i in 1, n cross j in 1, n returns array of b[j,i] end for" + ")".repeat(196));
        AlignedProgram aligned = AlignedProgram.of(Programs.compile(List.of(source)));
        assertThat(aligned.changed()).isFalse();
        assertThat(aligned.notes()).singleElement().asString().contains("would not compile with its copies");
    }
}
