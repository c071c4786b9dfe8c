package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ropewalk.sets.RandomSet.forSeeds;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ClosureTest {
    /** One to three kinds of step on a square: shifts, rays and jumps, mostly forwards, some guarded. */
    static Relation randomSteps(Random random) {
        List<String> pieces = new ArrayList<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int down = random.nextInt(3);
            int across = random.nextInt(5) - 2;
            String step = switch (random.nextInt(8)) {
                case 0 -> "a = i and b > j";
                case 1 -> "a > i and b = j + " + across;
                case 2 -> "a = i + 1 and b = 2j";
                case 3 -> "a = j and b = i and i < j";
                default -> "a = i + " + down + " and b = j + " + across;
            };
            String guard = List.of("true", "true", "true", "j <= i", "i mod 2 = 0", "j >= 2")
                    .get(random.nextInt(6));
            pieces.add("[i, j] -> [a, b] : 0 <= i, j, a, b < n and " + guard + " and " + step);
        }
        return Relation.parse("[n] -> { " + String.join("; ", pieces) + " }");
    }

    private static Set<List<Long>> list(Relation relation, long size) {
        return relation.bind(Map.of("n", size))
                .pairs()
                .points()
                .map(point -> Arrays.stream(point).boxed().toList())
                .collect(Collectors.toSet());
    }

    private static Set<List<Long>> extend(Set<List<Long>> paths, Set<List<Long>> steps) {
        Map<List<Long>, List<List<Long>>> byStart =
                steps.stream().collect(Collectors.groupingBy(step -> step.subList(0, 2)));
        Set<List<Long>> longer = new HashSet<>();
        for (List<Long> path : paths) {
            for (List<Long> step : byStart.getOrDefault(path.subList(2, 4), List.of())) {
                longer.add(List.of(path.get(0), path.get(1), step.get(2), step.get(3)));
            }
        }
        return longer;
    }

    private static void assertExact(String steps, String expected) {
        Closure closure = Closure.of(Relation.parse(steps));
        assertThat(closure.exact()).as(steps).isTrue();
        assertThat(closure.relation().isEqualTo(Relation.parse(expected)))
                .as(closure.toString())
                .isTrue();
    }

    @Test
    void shiftsCloseExactly() {
        assertExact("{ [i] -> [i + 1] }", "{ [i] -> [j] : j > i }");
        assertExact(
                "[n] -> { [i] -> [i + 3] : 0 <= i < n - 3 }",
                "[n] -> { [i] -> [j] : 0 <= i < j < n and (j - i) mod 3 = 0 }");
        assertExact(
                "{ [i, j] -> [i + 1, j]; [i, j] -> [i, j + 1] }",
                "{ [i, j] -> [a, b] : a >= i and b >= j and a + b > i + j }");
        assertExact("{ [i] -> [j] : false }", "{ [i] -> [j] : false }");
    }

    @Test
    void statementsAreClosedPairByPair() {
        assertExact(
                "[n] -> { [i, 0] -> [i, 1] : 0 <= i < n; [i, 1] -> [i + 1, 0] : 0 <= i < n - 1 }",
                "[n] -> { [i, s] -> [j, t] : 0 <= i, j < n and 0 <= s, t <= 1 and 2j + t > 2i + s }");
    }

    @Test
    void aCycleRelatesItsPointsToThemselves() {
        assertExact(
                "[n] -> { [i] -> [n - i] : 0 <= i <= n }",
                "[n] -> { [i] -> [j] : 0 <= i <= n and (j = i or j = n - i) }");
    }

    @Test
    void doublingIsLabelledAsApproximate() {
        Closure closure = Closure.of(Relation.parse("[n] -> { [i] -> [2i] : 1 <= i <= n }"));
        assertThat(closure.exact()).isFalse();
        assertThat(list(closure.relation(), 8)).contains(List.of(1L, 16L), List.of(3L, 12L));
    }

    @Test
    void closuresAgreeWithGraphSearch() {
        List<Boolean> labels = new ArrayList<>();
        forSeeds(50, random -> {
            Relation steps = randomSteps(random);
            Closure closure = Closure.of(steps);
            labels.add(closure.exact());
            for (long size : new long[] {2, 6}) {
                Set<List<Long>> single = list(steps, size);
                Set<List<Long>> paths = new HashSet<>(single);
                boolean grew = true;
                while (grew) {
                    grew = paths.addAll(extend(paths, single));
                }
                Set<List<Long>> ours = list(closure.relation(), size);
                assertThat(ours.containsAll(paths)).as("holds every path").isTrue();
                assertThat(ours.containsAll(extend(ours, ours)))
                        .as("transitive")
                        .isTrue();
                if (closure.exact()) {
                    assertThat(ours).isEqualTo(paths);
                }
            }
            Relation forwards = Relation.parse("{ [i, j] -> [a, b] : a > i or (a = i and b > j) }");
            assertThat(closure.relation().isSubsetOf(forwards)).isEqualTo(steps.isSubsetOf(forwards));
        });
        assertThat(labels).contains(false);
        assertThat(Collections.frequency(labels, true)).isGreaterThan(labels.size() / 2);
    }

    @Test
    void powersAgreeWithRepeatedSteps() {
        List<Boolean> labels = new ArrayList<>();
        forSeeds(20, random -> {
            Relation steps = randomSteps(random);
            Closure powers = Closure.powers(steps);
            labels.add(powers.exact());
            Set<List<Long>> single = list(steps, 5);
            Set<List<Long>> paths = single;
            for (int length = 1; length <= 5; length++) {
                Set<List<Long>> ours =
                        list(powers.relation().andThen(Relation.parse("{ [a, b, " + length + "] -> [a, b] }")), 5);
                assertThat(ours.containsAll(paths)).isTrue();
                if (powers.exact()) {
                    assertThat(ours).isEqualTo(paths);
                }
                paths = extend(paths, single);
            }
        });
        assertThat(labels).contains(true, false);
    }

    @Test
    void anInterruptStopsIt() {
        Relation steps = Relation.parse("{ [i] -> [i + 1] }");
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Closure.of(steps)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void parametersBecomeOutputsAndReturn() {
        IntegerSet row = IntegerSet.parse("[t, n] -> { [i] : 4t <= i < 4t + 4 and i < n }");
        Relation tile = Parameters.asOutputs(row, List.of("t"));
        assertThat(tile.isEqualTo(Relation.parse("[n] -> { [i] -> [floor(i/4)] : i < n }")))
                .isTrue();
        assertThat(Parameters.fromOutputs(tile, List.of("t")).isEqualTo(row)).isTrue();
    }
}
