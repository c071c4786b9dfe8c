package ropewalk.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Settings;
import ropewalk.procedure.Unit;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.testing.Repository;

class FlowTest {
    private static Unit read(String name, String text) {
        return new ImperativeCompilation(List.of(new Source(name, text)), Settings.DEFAULT)
                .units()
                .get(0);
    }

    private static Unit secondEntry() {
        return read("second-entry.f", Repository.read(Repository.path("test-support/data/loops/second-entry.f")));
    }

    private static List<String> faults(Unit unit) {
        return FlowFaults.of(List.of(unit)).stream()
                .map(fault -> fault.span().line() + ": " + fault.message())
                .toList();
    }

    @Test
    void findsUnreachableCodeAndUncalledRoutines() {
        assertThat(faults(secondEntry())).containsExactly("23: this code is unreachable", "26: spare is never called");
    }

    @Test
    void findsEndlessLoopsAndRecursion() {
        assertThat(faults(read("k.c", """
                int odd(int n);
                int even(int n) { return n == 0 || odd(n - 1); }
                int odd(int n) { return n != 0 && even(n - 1); }
                void spin(int n) {
                  while (1) { n++; }
                }
                void leaves(int n) {
                  for (;;) { if (n++ > 9) break; }
                  switch (n) { case 1: return; break; default: break; }
                }
                """)))
                .containsExactly(
                        "2: even is recursive",
                        "3: odd is recursive",
                        "5: this loop never ends: nothing leads out of it");
    }

    @Test
    void aFragmentKnowsItsEntriesAndExits() {
        Unit unit = secondEntry();
        Source source = unit.source();
        var both = new FlowGraph(unit.procedure("twice").orElseThrow())
                .fragment(new Span(
                        source, source.line(16).start(), source.line(21).end()));
        assertThat(both.entered()).extracting(node -> node.step().span().line()).containsExactly(16, 19);
        assertThat(both.exits())
                .extracting(edge -> edge.to().step().span().line())
                .containsExactly(22);
    }

    @Test
    void theCallGraphListsEachCallSite() {
        assertThat(new CallGraph(List.of(secondEntry()))
                        .graph()
                        .getEdge("entrys", "twice")
                        .sites())
                .extracting(Span::line)
                .containsExactly(5, 6);
    }

    @Test
    void ssaMergesOnlyWhatIsRead() {
        Unit unit = read("k.c", """
                int f(int n) {
                  int s = 0, idle = 0;
                  while (n > 0) {
                    if (n % 2 == 1) { s = s + n; idle = 1; }
                    n = n - 1;
                  }
                  return s;
                }
                """);
        assertThat(SsaListing.of(unit, unit.procedures().get(0)))
                .extracting(line -> "  ".repeat(line.depth()) + line.text())
                .containsExactly(
                        "s₁ = 0",
                        "idle₁ = 0",
                        "s₂ = φ(s₁, s₄)",
                        "n₁ = φ(n₀, n₂)",
                        "while 0 < n₁",
                        "  if n₁%2 == 1",
                        "    s₃ = s₂+n₁",
                        "    idle₂ = 1",
                        "  s₄ = φ(s₂, s₃)",
                        "  n₂ = n₁-1",
                        "return s₂");
    }
}
