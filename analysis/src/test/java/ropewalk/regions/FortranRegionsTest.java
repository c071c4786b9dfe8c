package ropewalk.regions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.fortran.FortranReader;
import ropewalk.procedure.Unit;
import ropewalk.scop.Programs;
import ropewalk.scop.Replay;
import ropewalk.scop.Scop;
import ropewalk.scop.Scops;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;
import ropewalk.source.Source;

class FortranRegionsTest {
    private static Dependences dependences(String sample) {
        return Dependences.of(Programs.only(Programs.sample(sample)));
    }

    @Test
    void aWrittenRegionKeepsItsStride() {
        Footprint written = Footprint.ofRegion(dependences("region-strided.f")).get(0);
        IntegerSet expected =
                IntegerSet.parse("[n, m] -> { [r1, r2] : 2 <= r1 <= m + 1 and 2 <= r2 <= 2n and r2 mod 2 = 0 }");
        assertThat(written.mod().range().isEqualTo(expected)).isTrue();
        assertThat(written.kill().range().isEqualTo(expected)).isTrue();
        assertThat(written.use().isEmpty()).isTrue();
    }

    @Test
    void workArraysArePrivateToBothOuterLoops() {
        Dependences dependences = dependences("private-work-arrays.f90");
        assertThat(dependences.scop().loops().subList(0, 2))
                .extracting(loop -> Verdicts.of(dependences, loop).message())
                .containsExactly(
                        "the loop over k is parallel, with private copies of w1 and w2.",
                        "the loop over j is parallel, with private copies of w1 and w2.");
        Scop expanded = Expansion.of(dependences);
        assertThat(Dependences.of(expanded).direct()).noneMatch(Dependence::isCarried);
        Replay.assertSameResults(expanded, Map.of("n", 5L));
    }

    @Test
    void thePivotRunsAloneBetweenTwoParallelParts() {
        Dependences dependences = dependences("split-pivot.f");
        Verdict.Split split = (Verdict.Split)
                Verdicts.of(dependences, dependences.scop().loops().get(0));
        assertThat(split.parts()).extracting(Part::parallel).containsExactly(true, false, true);
        IntegerSet usual = IntegerSet.parse("[n, k] -> { [i] : 1 <= k <= n and n >= 2 }");
        List<String> expected = List.of("1 <= i < k", "i = k", "k < i <= n");
        for (int index = 0; index < expected.size(); index++) {
            IntegerSet part = IntegerSet.parse("[n, k] -> { [i] : " + expected.get(index) + " }");
            assertThat(split.parts().get(index).iterations().intersect(usual).isEqualTo(part.intersect(usual)))
                    .isTrue();
        }
    }

    @Test
    void aSecondEntryPartsTwoRegions() {
        List<Scop> scops = Scops.of(Programs.sample("second-entry.f"));
        assertThat(scops).extracting(Scop::id).containsExactly("twice.1", "twice.2");
        assertThat(scops.get(1).parameters()).containsKey("s");
    }

    @Test
    void aJumpToTheEndOfALoopIsAGuard() {
        Scop scop = Programs.only(Programs.fortran("""
                subroutine clear(n, k, a)
                  integer n, k, i, j
                  real a(n * n)
                  do 10 j = 1, n
                    if (j == k) goto 10
                    do i = 1, n
                      a(i + (j - 1) * n) = 0
                    end do
                10 continue
                end
                """));
        Relation expected = Relation.parse("[n, k] -> { [j, i] -> [j - 1, i] : 1 <= i, j <= n and j != k }");
        assertThat(scop.instructions().get(0).accesses().get(0).elements().isEqualTo(expected))
                .isTrue();
        assertThat(scop.assumptions()).isEmpty();
    }

    @Test
    void columnsGoToACalleeInParallel() {
        Unit unit = Programs.fortran("""
                subroutine all(n, lda, a)
                  integer n, lda, j
                  real a(lda, *)
                  do j = 1, n
                    call twice(n - j + 1, a(j, j))
                  end do
                end
                subroutine twice(m, x)
                  integer m, i
                  real x(*)
                  do i = 1, m
                    x(i) = 2 * x(i)
                  end do
                end
                """);
        assertThat(Verdicts.of(unit, List.of())).hasSize(2).allMatch(Verdict.Parallel.class::isInstance);
    }

    @Test
    void aCalleeReadsALeadingDimensionThatOnlyItsDeclarationNames() {
        Unit unit = FortranReader.read(new Source("k.f90", """
   subroutine k(n, a, pitch)
     integer pitch(n)
     real a(100)
     do i = 1, n
       m = pitch(i)
       call mark(a, m)
     end do
   end
   subroutine mark(a, m)
     real a(m, *)
     a(1, 2) = 1
   end
   """));
        assertThat(Dependences.of(Scops.of(unit).get(0)).valueBased())
                .extracting(flow -> flow.to().array().name())
                .contains("m");
    }
}
