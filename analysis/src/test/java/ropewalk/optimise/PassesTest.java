package ropewalk.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;

class PassesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            2 * 3 + mod(-7, 2) + integer(2.5 * 3.0)                             # ''
            (n + 0) * (3 - 2) / 1                                               # ''
            if 1 < 2 & true then n + 1 else 1 / n end if                        # Plus
            if n > 0 | false then 1 else 2 end if                               # LessEqual Not Int Select[||]
            record[a: n + 1; b: n * 2].b                                        # Times
            array_liml(array_setl(v, n)[n: 1])                                  # ASetL AElement
            1 / 0                                                               # Div
            trunc(1.0 / (-0.0 + 0.0)) + trunc(real(n) + 0.0)                    # Div Trunc Single Plus Trunc Plus
            if true then error[integer] else n end if                           # NoOp
            """)
    void foldsConstants(String expression, String outline) {
        assertThat(Example.of("integer", expression).outline()).isEqualTo(outline);
    }

    @Test
    void foldsATagcaseOnAKnownUnion() {
        Example example = Example.of(
                "type U = union[none; some: integer]",
                "integer",
                "tagcase x := union U[some: n] tag none: 0 tag some: -x end tagcase");
        assertThat(example.outline()).isEqualTo("Neg");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            v[n + 1] * v[n + 1]                                                 # Plus AElement Times
            v[n] + if n = 1 then v[n] else 0 end if                             # AElement Equal Int Select[||] Plus
            if n = 1 then v[n] else -v[n] end if                                # Equal Int Select[|AElement Neg|AElement]
            """)
    void sharesWhatHasRunAlready(String expression, String outline) {
        assertThat(Example.of("integer", expression).outline()).isEqualTo(outline);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            for i in 1, n returns value of sum i * (n + 2) end for  # Plus Forall[RangeGenerate|Times|Reduce]
            for i in 1, n returns value of sum 10 / n end for       # Forall[RangeGenerate|Div|Reduce]
            for i in 1, n returns value of sum v[n] + 1 end for     # Forall[RangeGenerate|AElement Plus|Reduce]
            for i in 1, n cross j in 1, n returns value of sum -n * i + j end for \
                # Neg Forall[RangeGenerate|Times Forall[RangeGenerate|Plus|Reduce]|Reduce]
            for i in 1, n returns value of sum i + for j in 1, n returns value of sum j end for end for \
                # Forall[RangeGenerate|Forall[RangeGenerate||Reduce] Plus|Reduce]
            for initial i := 0; k := n while i < k * k repeat i := old i + 1 returns value of i end for \
                # Times LoopB[|Less|Plus|FinalValue]
            """)
    void hoistsOnlyWhatCannotFault(String expression, String outline) {
        assertThat(Example.of("integer", expression).outline()).isEqualTo(outline);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            n / 2 + exp(n, 2)                                               # ''
            10 / n + 1                                                      # Div
            v[n: n * n]                                                     # AElement
            for i in 1, n returns array of i * i end for                    # ''
            for i in 1, n returns array of v[i] + 1 end for                 # Forall[RangeGenerate|AElement|]
            for x in v at i returns array of x + v[i] end for               # ''
            for i in 1, n dot x in v returns array of x * i end for         # Forall[RangeGenerate AScatter||]
            if n = 1 then 1 / (n - 1) else -n end if                        # Equal Int Select[||Minus Div]
            let a := array_fill(1, n, 0) in for i in 1, n returns array of a[i] end for end let  # ''
            let a := array_fill(1, n, 0) in for i in 0, n returns array of a[i] end for end let \
                # AFill Forall[RangeGenerate|AElement|]
            """)
    void keepsOfDeadCodeOnlyWhatCanFault(String unused, String outline) {
        assertThat(Example.of("integer", "record[kept: n; unused: " + unused + "].kept")
                        .outline())
                .isEqualTo(outline);
    }

    @Test
    void dropsACarriedValueThatFeedsOnlyItself() {
        assertThat(Example.of("integer", """
                                for initial i := 0; all := v
                                while i < n repeat i := old i + 1; all := array_addh(old all, i)
                                returns value of i end for""").outline()).isEqualTo("LoopB[|Less|Plus|FinalValue]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            v[1: 0], v[2]                                                   # AElement AReplace
            array_addh(v, 1), for x in v returns value of sum x end for     # Forall[AScatter||Reduce] AAddH
            if n = 1 then v || v else v end if, array_size(v)               # Equal Int ASize Select[||ACatenate]
            let w := v[1: 0] in w, v[w[2]] end let                          # AReplace AElement AElement
            for initial a := v while a[1] < n repeat a := old a[1: n] returns value of a end for, array_size(v) \
                # ASize LoopB[|AElement Less|AReplace|FinalValue]
            """)
    void putsReadersBeforeAnUpdate(String expression, String outline) {
        assertThat(Example.of("Vector, integer", expression).outline()).isEqualTo(outline);
    }

    @Test
    void readsAGridBeforeUpdatingOneOfItsRows() {
        Example example = Example.of("Grid, integer", "let g := array_fill(1, n, v) in g[1, 1: 0], g[n, 2] end let");
        assertThat(example.outline()).isEqualTo("AFill AElement AElement AElement AReplace AReplace");
    }

    @Test
    void inlinesAllButRecursionAndKeepsOnlyWhatIsReached() {
        If1Module module = Example.of("""
                        global sqrt(x: real returns real)
                        global sin(x: real returns real)
                        function unused(x: real returns real) sin(x) end function
                        function less(k: integer returns integer) k - 1 end function
                        function count(k: integer returns integer) if k <= 0 then 0 else 1 + count(less(k)) end if end function
                        function root(k: integer returns real) sqrt(real(count(k))) end function""", "real", "root(less(n))").optimised();
        assertThat(module.functions()).extracting(If1Function::name).containsExactly("count", "main");
        assertThat(module.imports()).extracting(If1Module.Import::name).containsExactly("sqrt");
    }

    @Test
    void anInlinedParameterTakesTheArgumentsName() {
        Example example = Example.of("""
                function pick(a: Vector; k: integer returns integer)
                  for place in 1, 2 returns value of sum a[k] * place end for
                end function""", "integer", "pick(v, n + 1)");
        Node element = example.nodes("AElement").get(0);
        assertThat(element.span().text()).isEqualTo("a[k]");
        assertThat(element.input(1).name()).isEqualTo("v");
        assertThat(element.input(2).name()).isEqualTo("k");
        assertThat(example.nodes("Times").get(0).input(2).name()).isEqualTo("place");
    }

    @Test
    void stopsInliningAtItsBudgetButStillBringsForallsIn() {
        StringBuilder functions = new StringBuilder("""
                function total(a: Vector returns integer) for x in a returns value of sum x end for end function
                function f0(k: integer returns integer) k * k + 1 end function
                """);
        for (int i = 1; i <= 30; i++) {
            functions.append(
                    "function f%d(k: integer returns integer) f%d(f%d(k)) end function\n".formatted(i, i - 1, i - 1));
        }
        Example example =
                Example.of(functions.toString(), "integer", "if n > 9 then f10(f10(f30(n))) else 0 end if + total(v)");
        assertThat(example.optimised().functions())
                .allSatisfy(
                        function -> assertThat(function.body().allNodes()).hasSizeLessThanOrEqualTo(Inlining.BUDGET));
        assertThat(example.nodes("Forall")).hasSize(1);
    }

    @Test
    void doesNotInlineAChainOfCallsIntoOneDeepNest() {
        StringBuilder functions = new StringBuilder("function f0(k: integer returns integer) k end function\n");
        for (int i = 1; i <= 100; i++) {
            functions.append(
                    "function f%d(k: integer returns integer) if k > 0 then f%d(k + 1) else k end if end function\n"
                            .formatted(i, i - 1));
        }
        assertThat(Example.of(functions.toString(), "integer", "f100(n)")
                        .optimised()
                        .functions())
                .extracting(If1Function::name)
                .containsExactly("f41", "f82", "main");
    }
}
