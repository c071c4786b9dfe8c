package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.sets.RandomSet.forSeeds;
import static ropewalk.sets.RandomSet.pointsOf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

/** Every operation on random sets, against trying all values of all variables. */
class IntegerSetPropertiesTest {
    private static long parameter(Random random) {
        return random.nextInt(9) - 3L;
    }

    private static void assertPoints(IntegerSet set, long n, NavigableSet<List<Long>> expected) {
        assertThat(pointsOf(set, n)).isEqualTo(List.copyOf(expected));
    }

    private static void checkBinary(
            BinaryOperator<IntegerSet> operation,
            BiConsumer<NavigableSet<List<Long>>, NavigableSet<List<Long>>> model) {
        forSeeds(150, random -> {
            RandomSet first = RandomSet.of(random);
            RandomSet second = RandomSet.of(random, first.dimensions());
            long n = parameter(random);
            NavigableSet<List<Long>> expected = first.enumerate(n);
            model.accept(expected, second.enumerate(n));
            IntegerSet result = operation.apply(first.set(), second.set());
            assertPoints(result, n, expected);
            assertThat(result.bind(Map.of("n", n)).count()).isEqualTo(expected.size());
        });
    }

    @Test
    void pointsCountAndEmptiness() {
        forSeeds(400, random -> {
            RandomSet model = random.nextInt(4) == 0 ? RandomSet.onePiece(random, 3) : RandomSet.of(random);
            long n = parameter(random);
            NavigableSet<List<Long>> expected = model.enumerate(n);
            IntegerSet set = model.set().bind(Map.of("n", n));
            assertPoints(set, n, expected);
            assertThat(set.count()).isEqualTo(expected.size());
            assertThat(set.isEmpty()).isEqualTo(expected.isEmpty());
        });
    }

    @Test
    void membershipAndComplement() {
        forSeeds(100, random -> {
            RandomSet model = RandomSet.of(random);
            long n = parameter(random);
            NavigableSet<List<Long>> expected = model.enumerate(n);
            IntegerSet set = model.set().bind(Map.of("n", n));
            IntegerSet complement = model.set().complement().bind(Map.of("n", n));
            for (int trial = 0; trial < 40; trial++) {
                List<Long> point =
                        random.longs(model.dimensions().size(), -5, 6).boxed().toList();
                long[] coordinates = point.stream().mapToLong(Long::longValue).toArray();
                assertThat(set.contains(coordinates)).isEqualTo(expected.contains(point));
                assertThat(complement.contains(coordinates)).isNotEqualTo(expected.contains(point));
            }
        });
    }

    @Test
    void rangeOfAnExpression() {
        forSeeds(300, random -> {
            RandomSet model = RandomSet.of(random);
            long n = parameter(random);
            long[] form = random.longs(1 + model.dimensions().size(), -5, 6).toArray();
            LongSummaryStatistics values = new LongSummaryStatistics();
            for (List<Long> point : model.enumerate(n)) {
                long value = form[0];
                for (int i = 0; i < point.size(); i++) {
                    value += form[i + 1] * point.get(i);
                }
                values.accept(value);
            }
            assertThat(model.set().bind(Map.of("n", n)).range(Space.affine(form, model.dimensions())))
                    .isEqualTo(
                            values.getCount() == 0
                                    ? Optional.empty()
                                    : Optional.of(new Range(values.getMin(), values.getMax())));
        });
    }

    @Test
    void union() {
        checkBinary(IntegerSet::union, NavigableSet::addAll);
    }

    @Test
    void intersection() {
        checkBinary(IntegerSet::intersect, NavigableSet::retainAll);
    }

    @Test
    void difference() {
        checkBinary(IntegerSet::subtract, NavigableSet::removeAll);
    }

    @Test
    void coalescingKeepsThePoints() {
        checkBinary((a, b) -> a.subtract(b).union(b).coalesce(), NavigableSet::addAll);
    }

    @Test
    void inclusion() {
        forSeeds(200, random -> {
            RandomSet first = RandomSet.of(random);
            RandomSet second = RandomSet.of(random, first.dimensions());
            Map<String, Long> n = Map.of("n", parameter(random));
            assertThat(first.set().bind(n).isSubsetOf(second.set().bind(n)))
                    .isEqualTo(second.enumerate(n.get("n")).containsAll(first.enumerate(n.get("n"))));
            assertThat(first.set().intersect(second.set()).isSubsetOf(second.set()))
                    .isTrue();
        });
    }

    @Test
    void projectionWithAndWithoutExistentials() {
        forSeeds(150, random -> {
            RandomSet model = RandomSet.of(random);
            List<String> kept = new ArrayList<>(model.dimensions());
            Collections.shuffle(kept, random);
            kept.remove(0);
            long n = parameter(random);
            NavigableSet<List<Long>> expected = RandomSet.sorted(model.enumerate(n).stream()
                    .map(point -> kept.stream()
                            .map(name -> point.get(model.dimensions().indexOf(name)))
                            .toList())
                    .toList());
            IntegerSet projected = model.set().project(kept);
            assertPoints(projected, n, expected);
            assertPoints(projected.withoutExistentials(), n, expected);
            assertThat(projected.withoutExistentials().pieces()).allMatch(Piece::isExplicit);
        });
    }

    @Test
    void lexicographicExtremes() {
        forSeeds(100, random -> {
            RandomSet model = RandomSet.of(random);
            IntegerSet minimum = model.set().lexicographicMinimum();
            IntegerSet maximum = model.set().lexicographicMaximum();
            for (long n = -3; n <= 5; n += 2) {
                NavigableSet<List<Long>> all = model.enumerate(n);
                assertThat(pointsOf(minimum, n)).isEqualTo(all.isEmpty() ? List.of() : List.of(all.first()));
                assertThat(pointsOf(maximum, n)).isEqualTo(all.isEmpty() ? List.of() : List.of(all.last()));
            }
        });
    }

    @Test
    void aSampleIsAPoint() {
        forSeeds(300, random -> {
            RandomSet model = RandomSet.of(random);
            Map<String, Long> sample = model.set().sample().orElse(null);
            if (sample == null) {
                assertThat(model.enumerate(parameter(random))).isEmpty();
            } else {
                assertThat(model.enumerate(sample.getOrDefault("n", 0L)))
                        .contains(model.dimensions().stream().map(sample::get).toList());
            }
        });
    }
}
