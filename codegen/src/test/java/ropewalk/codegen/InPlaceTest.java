package ropewalk.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import ropewalk.codegen.Subject.Effort;
import ropewalk.runtime.Meter;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** Linearity is shown by the elements that the heap hands out, which bound those copied. */
class InPlaceTest {
    private static final int STEPS = 2000;
    private static final String PRELUDE = """
            define main
            type Row = array[integer];
            type Grid = array[Row];
            type State = record[items: Row; count: integer; more: Row];
            type Ints = stream[integer];
            type Box = union[full: Row; none: null];
            function put(a: Row; i: integer returns Row) a[i: i] end function
            function total(a: Row; i: integer returns integer) a[i] + array_size(a) end function
            function swap(a: Row; i, j: integer returns Row, integer) a[i: a[j]][j: a[i]], a[1] end function
            function grow(a: Row; n: integer returns Row) if n = 0 then a else grow(array_addh(a, n), n - 1) end if end function
            function from(i, n: integer returns stream[integer])
              if i > n then stream Ints[] else stream[i] || from(i + 1, n) end if
            end function
            """;
    private static final String ROW = "array_fill(1, n, 0)";
    private static final String GRID = "for r in 1, 2 returns array of array_fill(1, n, r) end for";
    private static final String TALL = "for r in 1, n returns array of array[1: r, r] end for";
    private static final String STATE = "record State[items: " + ROW + "; count: 0; more: array[1: 1]]";

    private static Source loop(String name, String type, String start, String step) {
        return new Source(name, PRELUDE + """
                function main(n: integer returns %s)
                  for initial i := 0; a := %s while i < n repeat i := old i + 1; a := %s returns value of a end for
                end function
                """.formatted(type, start, step));
    }

    @TestFactory
    Stream<DynamicTest> aLoopOfUpdatesIsLinear() {
        List<Source> loops = List.of(
                loop("replace", "Row", ROW, "old a[i: old a[max(1, i - 1)] + 1]"),
                loop("replace two", "Row", "array_fill(0, n, 0)", "old a[i - 1: i, old a[i]]"),
                loop("addh", "Row", ROW, "array_addh(old a, array_size(old a))"),
                loop("addl", "Row", ROW, "array_addl(old a, i)"),
                loop("both ends", "Row", ROW, "array_addl(array_addh(old a, i), array_size(old a))"),
                loop("queue", "Row", ROW, "array_addh(array_reml(old a), old a[i])"),
                loop("remh", "Row", ROW, "array_remh(old a)"),
                loop("append", "Row", ROW, "old a || array[1: i, i]"),
                loop("prepend", "Row", ROW, "array[1: i] || old a"),
                loop("in one arm", "Row", ROW, "if mod(i, 2) = 0 then old a[i: 1] else old a end if"),
                loop("through a call", "Row", ROW, "put(old a, i)"),
                loop(
                        "read by a later call",
                        "Row",
                        ROW,
                        "let b := old a[i: 5]; t := total(old a, i) in b[1: t] end let"),
                loop("exchange", "Row", ROW, "let b, x := swap(old a, i, n + 1 - i) in b[i: x] end let"),
                loop("recursion", "Row", ROW, "if i = 1 then grow(old a, n) else old a end if"),
                loop("stream", "Ints", "from(1, n)", "stream_append(stream_rest(old a), stream_first(old a))"),
                loop(
                        "inner loop",
                        "Row",
                        ROW,
                        "for initial k := 0; b := old a while k < 2 repeat k := old k + 1; b := old b[i: k] returns value of b end for"),
                loop("wide grid", "Grid", GRID, "old a[1, i: old a[1, i] + old a[2, i]]"),
                loop("tall grid", "Grid", TALL, "old a[i, 2: old a[i, 1]]"),
                loop("two rows", "Grid", GRID, "old a[1, i: old a[2, i]][2, i: old a[1, i]]"),
                loop("row through a call", "Grid", GRID, "old a[2: put(old a[2], i)]"),
                loop(
                        "row in one arm",
                        "Grid",
                        GRID,
                        "old a[2: if i > 5 then array_addh(old a[2], i) else old a[2] end if]"),
                loop("computed row", "Grid", GRID, "old a[1 + mod(old a[1, i], 2), i: 0]"),
                loop("last row", "Grid", GRID, "old a[array_limh(old a), i: 0]"),
                loop(
                        "cube",
                        "array[Grid]",
                        "array[1: " + GRID + "]",
                        "old a[1, 2, i: old a[1, 2, i] + old a[1, 1, i]]"),
                loop(
                        "record",
                        "State",
                        STATE,
                        "old a replace [items: old a.items[i: 1]; count: old a.count + 1; more: array_addh(old a.more, i)]"),
                loop(
                        "new record",
                        "State",
                        STATE,
                        "record State[items: old a.items[i: 1]; count: old a.count + old a.items[i]; more: array_addh(old a.more, i)]"),
                loop(
                        "records",
                        "array[State]",
                        "array[1: " + STATE + "]",
                        "old a[1: old a[1] replace [items: old a[1].items[i: old a[1].count]]]"),
                loop(
                        "union",
                        "Box",
                        "union Box[full: " + ROW + "]",
                        "tagcase r := old a tag full: union Box[full: r[i: 1]] otherwise: old a end tagcase"));
        return Stream.of(Effort.PLAIN, Effort.GRAPH_AND_LOOPS)
                .flatMap(effort -> Subject.compile(loops, effort).stream())
                .map(subject -> dynamicTest(subject.source().name(), () -> {
                    subject.assertAgrees("9");
                    assertThat(subject.run(Integer.toString(STEPS)).issuedElements())
                            .as(() -> subject.generated().text())
                            .isBetween((long) STEPS, 20L * STEPS);
                }));
    }

    @Test
    void anArrayThatIsStillNeededIsCopiedEveryTime() {
        Subject keeping = Subject.of(PRELUDE + """
                function main(n: integer returns Grid)
                  for initial i := 0; a := array_fill(1, n, 0) while i < n repeat i := old i + 1; a := old a[i: i]
                  returns array of a end for
                end function
                """);
        keeping.assertAgrees("5");
        assertThat(keeping.run("100").issuedElements()).isGreaterThan(100 * 100);
    }

    @Test
    void aTimeLoopMakesNoBuffersAfterItsFirstStep() {
        Subject stencil = Subject.of(Repository.read(Repository.path("bench/programs/stencil2d.sis")));
        long grid = 42 * 42 * Double.BYTES;
        Meter<?> many = stencil.run("40 25");
        long sharedBorders = 2 * 42 * Double.BYTES;
        assertThat(many.createdBytes())
                .isEqualTo(stencil.run("40 1").createdBytes())
                .isEqualTo(2 * grid - sharedBorders);
        assertThat(many.peakBytes()).isEqualTo(2 * grid - sharedBorders);
    }

    @Test
    void aLoopThatOnlyReadsCountsNothing() {
        String text = Subject.of(PRELUDE + """
                function main(g: Grid; n: integer returns integer)
                  for r in g cross i in 1, n returns value of sum total(r, i) + g[i, 1] end for
                end function
                """).generated().text();
        assertThat(text).doesNotContain("retain").containsOnlyOnce("heap.release(");
    }
}
