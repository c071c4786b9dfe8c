package ropewalk.sets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import ropewalk.sets.Ordering.Shape;

class ScannerTest {
    private static final int ROUNDS = Integer.getInteger("ropewalk.sets.rounds", 1);

    @Test
    void randomOrdersAgreeWithEnumeration() {
        for (int seed = 0; seed < 120 * ROUNDS; seed++) {
            Ordering<String, String> order = new RandomOrdering(new Random(seed)).next();
            Scanner.Code<String, String> code = Scanner.scan(order, List.of());
            for (long[] sizes : new long[][] {{-1, 2}, {1, 1}, {3, 7}, {9, 4}}) {
                Map<String, Long> values = Map.of("n", sizes[0], "m", sizes[1]);
                assertEquals(enumerated(order, values), visited(code, values), "seed " + seed + ": " + order);
            }
        }
    }

    @Test
    void fusedLoopsAreSeparated() {
        assertEquals(
                "if n >= 1 {0 = 0 {A}} for 1..n-1 {A B} if n >= 1 {0 = n {B}}",
                shape(loop(
                        Shape.FREE, leaf("A", "[i] -> [i] : 0 <= i < n"), leaf("B", "[i] -> [i + 1] : 0 <= i < n"))));
    }

    @Test
    void aWholeLoopCoversAllItsLeaves() {
        assertEquals(
                "for 0..(n|m) {if @0 <= n {A} if @0 <= m {B}}",
                shape(loop(Shape.KEPT, leaf("A", "[i] -> [i] : 0 <= i <= n"), leaf("B", "[i] -> [i] : 0 <= i <= m"))));
    }

    @Test
    void aStrideBecomesAStep() {
        assertEquals(
                "for 4..n by 3 {A}", shape(loop(Shape.FREE, leaf("A", "[i] -> [i] : 4 <= i <= n and i mod 3 = 1"))));
    }

    @Test
    void fullBlocksLoseTheirOtherBounds() {
        Ordering<String, String> leaf = leaf("A", "[i, j] -> [b, j, i] : 4b <= i < 4b + 4 and 0 <= j <= i <= n");
        assertEquals(
                "for 0..n/4 {if 4*@0 <= n-3 {for 0..4*@0 {for 4*@0..4*@0+3 {A}} for 4*@0+1..4*@0+3 {for @1..4*@0+3 {A}}}"
                        + " else {for 0..4*@0 {for 4*@0..n {A}} for 4*@0+1..n {for @1..n {A}}}}",
                shape(loop(Shape.WHOLE, loop(Shape.FREE, loop(Shape.BLOCK, leaf)))));
    }

    @Test
    void anUnboundedSetIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> shape(loop(Shape.FREE, leaf("A", "[i] -> [i] : i > n"))));
    }

    private static Ordering<String, String> leaf(String name, String time) {
        return new Ordering.Leaf<>(name, Relation.parse("[n, m] -> { " + time + " }"));
    }

    private static Ordering<String, String> loop(Shape shape, Ordering<String, String> body) {
        return new Ordering.Loop<>("", shape, body);
    }

    private static Ordering<String, String> loop(
            Shape shape, Ordering<String, String> first, Ordering<String, String> second) {
        return loop(shape, new Ordering.Sequence<>(List.of(first, second)));
    }

    private static String shape(Ordering<String, String> order) {
        return shape(Scanner.scan(order, List.of()).statements());
    }

    private static String shape(List<Scan<String, String>> code) {
        return code.stream().map(ScannerTest::shape).collect(Collectors.joining(" "));
    }

    private static String shape(Scan<String, String> scan) {
        if (scan instanceof Scan.For<String, String> loop) {
            String step =
                    loop.stride().step() == 1 ? "" : " by " + loop.stride().step();
            return "for " + text(loop.lower()) + ".." + text(loop.upper()) + step + " {" + shape(loop.body()) + "}";
        } else if (scan instanceof Scan.Let<String, String> let) {
            return let.depth() + " = " + text(List.of(let.value())) + " {" + shape(let.body()) + "}";
        } else if (scan instanceof Scan.If<String, String> choice) {
            return "if " + choice.conditions().toString().replaceAll("[\\[\\]]", "") + " {" + shape(choice.then()) + "}"
                    + (choice.otherwise().isEmpty() ? "" : " else {" + shape(choice.otherwise()) + "}");
        }
        return ((Scan.Visit<String, String>) scan).tag();
    }

    private static String text(Scan.Limit limit) {
        String others = limit.alternatives().stream().map(ScannerTest::text).collect(Collectors.joining("|"));
        return text(limit.bounds()) + (others.isEmpty() ? "" : "(" + others + ")");
    }

    private static String text(List<Bound> bounds) {
        return bounds.stream()
                .map(bound -> bound.numerator() + (bound.denominator() == 1 ? "" : "/" + bound.denominator()))
                .collect(Collectors.joining(","));
    }

    private static List<String> enumerated(Ordering<String, String> order, Map<String, Long> values) {
        Map<long[], String> all = new TreeMap<>(Arrays::compare);
        enumerate(order, List.of(), values, all);
        return List.copyOf(all.values());
    }

    /** A path holds the position in each sequence, and −1 for each loop. */
    private static void enumerate(
            Ordering<String, String> order, List<Integer> path, Map<String, Long> values, Map<long[], String> all) {
        if (order instanceof Ordering.Leaf<String, String> leaf) {
            int rank = leaf.time().inputs().size();
            leaf.time().pairs().bind(values).points().forEach(pair -> {
                var counters = Arrays.stream(pair).skip(rank).iterator();
                long[] time = path.stream()
                        .mapToLong(place -> place < 0 ? counters.nextLong() : place)
                        .toArray();
                all.put(time, leaf.tag() + Arrays.toString(Arrays.copyOf(pair, rank)));
            });
            return;
        }
        List<Ordering<String, String>> parts = order instanceof Ordering.Loop<String, String> loop
                ? List.of(loop.body())
                : ((Ordering.Sequence<String, String>) order).parts();
        for (int place = 0; place < parts.size(); place++) {
            List<Integer> longer = new ArrayList<>(path);
            longer.add(order instanceof Ordering.Loop ? -1 : place);
            enumerate(parts.get(place), longer, values, all);
        }
    }

    private static List<String> visited(Scanner.Code<String, String> code, Map<String, Long> sizes) {
        Runner runner = new Runner(code.floors(), new HashMap<>(sizes), new ArrayList<>());
        code.statements().forEach(runner::run);
        return runner.visits();
    }

    private record Runner(Map<String, Bound> floors, Map<String, Long> values, List<String> visits) {
        void run(Scan<String, String> scan) {
            if (scan instanceof Scan.For<String, String> loop) {
                long first = -limit(loop.lower(), -1);
                Scan.Stride stride = loop.stride();
                first += stride.aligned() ? 0 : Math.floorMod(value(stride.offset()) - first, stride.step());
                for (long at = first, last = limit(loop.upper(), 1); at <= last; at += stride.step()) {
                    with(Scanner.counter(loop.depth()), at, () -> loop.body().forEach(this::run));
                }
            } else if (scan instanceof Scan.Let<String, String> let) {
                with(
                        Scanner.counter(let.depth()),
                        floor(let.value(), 1),
                        () -> let.body().forEach(this::run));
            } else if (scan instanceof Scan.If<String, String> choice) {
                (holds(choice.conditions()) ? choice.then() : choice.otherwise()).forEach(this::run);
            } else if (scan instanceof Scan.Visit<String, String> visit) {
                visits.add(visit.tag()
                        + visit.point().stream().map(bound -> floor(bound, 1)).toList());
            } else if (scan instanceof Scan.Search<String, String> search) {
                run(search.tag(), search.loops());
            }
        }

        private void run(String tag, LoopTree tree) {
            if (tree instanceof LoopTree.Loop loop) {
                for (long at = -least(loop.lower(), -1); at <= least(loop.upper(), 1); at += loop.step()) {
                    with(loop.variable(), at, () -> run(tag, loop.body()));
                }
            } else if (tree instanceof LoopTree.Guard guard && holds(guard.conditions())) {
                run(tag, guard.body());
            } else if (tree instanceof LoopTree.Sequence sequence) {
                sequence.parts().forEach(part -> run(tag, part));
            } else if (tree instanceof LoopTree.Visit visit) {
                visits.add(tag + visit.point().stream().map(this::value).toList());
            }
        }

        private void with(String name, long value, Runnable body) {
            values.put(name, value);
            body.run();
            values.remove(name);
        }

        private boolean holds(List<Constraint> conditions) {
            return conditions.stream()
                    .allMatch(test -> test.equality() ? value(test.expression()) == 0 : value(test.expression()) >= 0);
        }

        /** An upper limit, or with a sign of −1 the negative of a lower one. */
        private long limit(Scan.Limit limit, int sign) {
            LongStream loosest = limit.alternatives().stream().mapToLong(group -> least(group, sign));
            return Math.min(least(limit.bounds(), sign), loosest.max().orElse(Long.MAX_VALUE));
        }

        private long least(List<Bound> bounds, int sign) {
            return bounds.stream().mapToLong(bound -> floor(bound, sign)).min().orElse(Long.MAX_VALUE);
        }

        private long floor(Bound bound, int sign) {
            return Math.floorDiv(sign * value(bound.numerator()), bound.denominator());
        }

        private long value(Affine form) {
            Map<String, Long> known = new HashMap<>(values);
            for (String name : form.variables()) {
                Bound floor = floors.get(name);
                if (floor != null) {
                    known.put(name, floor(floor, 1));
                }
            }
            return form.evaluate(known);
        }
    }
}
