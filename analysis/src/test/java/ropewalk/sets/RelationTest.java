package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static ropewalk.sets.RandomSet.forSeeds;
import static ropewalk.sets.RandomSet.pointsOf;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RelationTest {
    private static final List<String> PAIR = List.of("i", "j");
    private static final List<String> TRIPLE = List.of("i", "j", "k");

    private static void assertPoints(IntegerSet set, long n, Stream<List<Long>> expected) {
        assertThat(pointsOf(set, n)).isEqualTo(List.copyOf(RandomSet.sorted(expected.toList())));
    }

    private static void assertMeans(Relation relation, String text) {
        assertThat(relation.isEqualTo(Relation.parse(text))).as("%s", relation).isTrue();
    }

    @Test
    void domainRangeInverseAndImage() {
        forSeeds(80, random -> {
            RandomSet model = RandomSet.of(random, TRIPLE);
            RandomSet points = RandomSet.of(random, List.of("j"));
            long n = random.nextInt(5);
            Set<List<Long>> pairs = model.enumerate(n);
            Set<List<Long>> chosen = points.enumerate(n);
            Relation relation = Relation.of(model.set(), 1);
            assertPoints(relation.domain(), n, pairs.stream().map(p -> p.subList(0, 1)));
            assertPoints(relation.range(), n, pairs.stream().map(p -> p.subList(1, 3)));
            assertPoints(relation.inverse().pairs(), n, pairs.stream().map(p -> List.of(p.get(1), p.get(2), p.get(0))));
            assertPoints(
                    relation.apply(points.set()),
                    n,
                    pairs.stream().filter(p -> chosen.contains(p.subList(0, 1))).map(p -> p.subList(1, 3)));
            assertPoints(
                    Relation.of(model.set(), 2).intersectRange(points.set()).pairs(),
                    n,
                    pairs.stream().filter(p -> chosen.contains(p.subList(2, 3))));
        });
    }

    @Test
    void compositionAndDistances() {
        forSeeds(80, random -> {
            RandomSet first = RandomSet.of(random, PAIR);
            RandomSet second = RandomSet.of(random, TRIPLE);
            long n = random.nextInt(5);
            List<List<Long>> joined = new ArrayList<>();
            Set<List<Long>> seconds = second.enumerate(n);
            for (List<Long> a : first.enumerate(n)) {
                seconds.stream()
                        .filter(b -> b.get(0).equals(a.get(1)))
                        .forEach(b -> joined.add(List.of(a.get(0), b.get(1), b.get(2))));
            }
            Relation relation = Relation.of(first.set(), 1);
            assertPoints(relation.andThen(Relation.of(second.set(), 1)).pairs(), n, joined.stream());
            assertPoints(relation.distances(), n, first.enumerate(n).stream().map(p -> List.of(p.get(1) - p.get(0))));
        });
    }

    @Test
    void lexicographicExtremesForEachInput() {
        forSeeds(60, random -> {
            RandomSet model = RandomSet.of(random, TRIPLE);
            int inputs = 1 + random.nextInt(2);
            long n = random.nextInt(5);
            Map<List<Long>, List<Long>> first = new LinkedHashMap<>();
            Map<List<Long>, List<Long>> last = new LinkedHashMap<>();
            for (List<Long> pair : model.enumerate(n)) {
                first.putIfAbsent(pair.subList(0, inputs), pair);
                last.put(pair.subList(0, inputs), pair);
            }
            Relation relation = Relation.of(model.set(), inputs);
            assertPoints(relation.lexicographicMinimum().pairs(), n, first.values().stream());
            assertPoints(relation.lexicographicMaximum().pairs(), n, last.values().stream());
        });
    }

    @Test
    void findsTheLastWriteBeforeEachRead() {
        Relation access = Relation.parse("[n] -> { [i, j] -> [i + j] : 0 <= i, j < n }");
        Relation earlier = Relation.parse("{ [i, j] -> [a, b] : a < i or (a = i and b < j) }");
        assertMeans(
                access.andThen(access.inverse()).intersect(earlier).lexicographicMaximum(),
                "[n] -> { [i, j] -> [i - 1, j + 1] : 1 <= i < n and 0 <= j < n - 1 }");
    }

    @Test
    void setOperations() {
        Relation below = Relation.parse("{ [i] -> [j] : j < i }");
        Relation same = Relation.identity(List.of("i"));
        assertMeans(below.union(same).coalesce(), "{ [i] -> [j] : j <= i }");
        assertMeans(below.complement().subtract(same), "{ [i] -> [j] : j > i }");
        assertThat(below.intersect(same).isEmpty()).isTrue();
        assertThat(below.andThen(below).isSubsetOf(below)).isTrue();
        assertThat(below.isSubsetOf(below.andThen(below))).isFalse();
        assertThat(Relation.empty(List.of("i"), List.of("j")).sample()).isEmpty();
        Constraint far = Constraint.atLeast(Affine.variable("j"), Affine.variable("n"));
        assertMeans(below.intersect(List.of(far)).bind(Map.of("n", 3L)), "{ [i] -> [j] : 3 <= j < i }");
    }

    @Test
    void namesThatClashStayApart() {
        Relation there = Relation.parse("{ [i] -> [j] : j = i + 1 }");
        Relation back = Relation.parse("[j] -> { [x] -> [i] : i = x + j }");
        Relation both = there.andThen(back);
        assertThat(both.inputs()).containsExactly("i");
        assertThat(both.outputs()).containsExactly("i'");
        assertMeans(both, "[j] -> { [a] -> [a + 1 + j] }");
        assertThat(Relation.parse("[\"i'\"] -> { [i] -> [i + \"i'\"] }").distances())
                .hasToString("[i'] -> { [i] : i = i' }");
    }

    @Test
    void refusesTuplesOfDifferentLengths() {
        Relation narrow = Relation.parse("{ [i] -> [j, k] }");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> narrow.andThen(narrow))
                .withMessage("the dimensions [j, k] and [i] differ in number");
        assertThatIllegalArgumentException().isThrownBy(() -> narrow.union(narrow.inverse()));
    }
}
