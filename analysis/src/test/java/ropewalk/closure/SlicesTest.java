package ropewalk.closure;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.closure.Regions.kernel;
import static ropewalk.closure.Regions.outline;
import static ropewalk.closure.Regions.valid;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Wishes;
import ropewalk.sets.IntegerSet;

class SlicesTest {
    /** Exact slices are the components, and each has its one representative. */
    static void assertComponents(Dependences dependences, Schedule tree, Slices slices, long size) {
        Enumerated instances = new Enumerated(dependences, size);
        Set<Enumerated.Instance> representatives = new HashSet<>();
        slices.representatives()
                .forEach((instruction, own) -> representatives.addAll(instances.list(instruction, own)));
        assertThat(instances.components())
                .allMatch(component ->
                        component.stream().filter(representatives::contains).count() == 1);
        if (slices.affine()) {
            int loops = (int) Regions.nodes(tree)
                    .filter(node -> node instanceof Schedule.Loop loop && loop.role() == Schedule.Role.SLICE)
                    .count();
            Map<Enumerated.Instance, List<Long>> counters = instances.counters(tree, loops);
            assertThat(counters.keySet().stream()
                            .collect(Collectors.groupingBy(counters::get, Collectors.toSet()))
                            .values())
                    .containsExactlyInAnyOrderElementsOf(instances.components());
        }
    }

    @Test
    void doublingRunsAsOneSliceForEachOddIndex() {
        Dependences dependences = Regions.loops("doubling-slices");
        Schedule tree = valid(ClosureSchedules.slices(dependences, Wishes.NONE)).tree();
        assertThat(outline(tree)).isEqualTo("walk(i(S1))");
        assertThat(((Schedule.Walk) tree)
                        .sources()
                        .isEqualTo(IntegerSet.parse("[n] -> { [i] : 1 <= i <= n and i mod 2 = 1 }")))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CHAIN | true  | for (i = 0; i < n; i++) v[i + 3] = v[i];
            CHAIN | true  | for (i = n; i > 0; i -= 2) v[i] = v[i + 4];
            CHAIN | true  | for (i = 1; i < n; i++) for (j = 1; j < n; j++) a[i][j] = a[i - 1][j - 1];
            CHAIN | true  | for (i = 0; i < n; i++) for (j = 0; j < n; j++) a[i][j] = a[j][i];
            TREE  | true  | for (i = 0; i < n; i++) { v[i] = 1; for (j = 0; j < n; j++) a[i][j] = v[i]; }
            TREE  | true  | for (i = 0; i < n; i++) { v[i] = 1; w[i] = 2; a[i][0] = v[i] + w[i]; }
            GRAPH | true  | for (i = 2; i < n; i++) for (j = 2; j < n; j++) a[i][j] = a[i - 2][j] + a[i][j - 2];
            CHAIN | false | for (i = 1; i <= n; i++) v[3 * i] = v[i];
            """)
    void slicesAreTheConnectedComponents(Slices.Shape shape, boolean affine, String body) {
        Dependences dependences = kernel("double", body);
        Slices slices = Slices.of(dependences).orElseThrow();
        assertThat(slices)
                .extracting(Slices::shape, Slices::affine, Slices::exact)
                .containsExactly(shape, affine, true);
        Schedule tree = valid(ClosureSchedules.slices(dependences, Wishes.NONE)).tree();
        for (long size : new long[] {3, 8, 11}) {
            assertComponents(dependences, tree, slices, size);
        }
    }

    @Test
    void aWalkTakesWholeIterationsWhereTheirInstancesFormNoTree() {
        Dependences dependences = kernel(
                "double",
                "for (i = 1; i < n / 2; i++) for (j = 1; j < n; j++) a[2 * i][j] = a[i][j] + a[2 * i][j - 1];");
        assertThat(outline(
                        valid(ClosureSchedules.slices(dependences, Wishes.NONE)).tree()))
                .isEqualTo("walk(i(j(S1)))");
    }

    @Test
    void oneSliceIsRefused() {
        assertThat(ClosureSchedules.slices(Regions.loops("wavefront"), Wishes.NONE))
                .isInstanceOfSatisfying(
                        Attempt.Refused.class,
                        refused -> assertThat(refused.reason())
                                .isEqualTo("the dependences join all instances into one slice"));
    }

    @Test
    void tileSizesCutEachSliceIntoTiles() {
        Dependences dependences =
                kernel("double", "for (i = 1; i < n; i++) for (j = 1; j < n; j++) a[i][j] = a[i - 1][j - 1];");
        assertThat(outline(valid(ClosureSchedules.slices(dependences, Regions.tile(4, 4)))
                        .tree()))
                .startsWith("slice*(ii(jj(");
    }
}
