package ropewalk.sets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A random union with the parameter n, all of whose variables stay in a small window, so that it can be enumerated. */
record RandomSet(List<String> dimensions, List<Conjunction> conjunctions) {
    static final int REACH = 4;

    static final Comparator<List<Long>> LEXICOGRAPHIC = (a, b) -> {
        for (int i = 0; i < a.size(); i++) {
            if (!a.get(i).equals(b.get(i))) {
                return Long.compare(a.get(i), b.get(i));
            }
        }
        return 0;
    };

    record Conjunction(List<String> existentials, List<Constraint> constraints) {}

    /** Runs a check once for each seed, and names the seed that fails. -Dropewalk.sets.rounds multiplies their number. */
    static void forSeeds(int count, Consumer<Random> check) {
        for (int seed = 0; seed < count * Integer.getInteger("ropewalk.sets.rounds", 1); seed++) {
            try {
                check.accept(seeded(seed));
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ": " + failure, failure);
            }
        }
    }

    /** Spreads the seed, as generators with neighbouring seeds start alike. */
    static Random seeded(int seed) {
        return new Random(seed * 0x9E3779B97F4A7C15L);
    }

    static RandomSet of(Random random) {
        return of(random, List.of("i", "j", "k").subList(0, 1 + random.nextInt(3)));
    }

    static RandomSet of(Random random, List<String> dimensions) {
        List<Conjunction> conjunctions = new ArrayList<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            conjunctions.add(conjunction(random, dimensions, random.nextInt(dimensions.size() > 2 ? 2 : 3)));
        }
        return new RandomSet(dimensions, conjunctions);
    }

    static RandomSet onePiece(Random random, int existentials) {
        List<String> dimensions = List.of("i", "j", "k").subList(0, 1 + random.nextInt(existentials > 1 ? 2 : 3));
        return new RandomSet(dimensions, List.of(conjunction(random, dimensions, existentials)));
    }

    private static Conjunction conjunction(Random random, List<String> dimensions, int hidden) {
        List<String> existentials = List.of("e", "f", "g").subList(0, hidden);
        List<String> names = Lists.concat(dimensions, existentials);
        List<Constraint> constraints = new ArrayList<>();
        for (String name : names) {
            constraints.add(Constraint.atLeast(Affine.variable(name), Affine.of(random.nextInt(4) - REACH)));
            constraints.add(Constraint.atMost(Affine.variable(name), Affine.of(REACH - random.nextInt(4))));
        }
        int steepness = 1 + random.nextInt(3);
        for (int left = hidden + random.nextInt(3); left > 0; left--) {
            Affine form =
                    Affine.of(random.nextInt(9) - 2).plus(Affine.variable("n").times(random.nextInt(3) - 1));
            for (String name : names) {
                if (random.nextInt(4) > 0) {
                    form = form.plus(Affine.variable(name).times(random.nextInt(2 * steepness + 1) - steepness));
                }
            }
            int shape = random.nextInt(6);
            constraints.add(new Constraint(form, shape == 0));
            if (shape == 1) {
                constraints.add(Constraint.atMost(form, Affine.of(1 + random.nextInt(3))));
            }
        }
        return new Conjunction(existentials, constraints);
    }

    static TreeSet<List<Long>> sorted(Iterable<List<Long>> points) {
        TreeSet<List<Long>> sorted = new TreeSet<>(LEXICOGRAPHIC);
        points.forEach(sorted::add);
        return sorted;
    }

    /** The points that the library finds, in its order. */
    static List<List<Long>> pointsOf(IntegerSet set, long n) {
        return set.bind(Map.of("n", n))
                .points()
                .map(point -> Arrays.stream(point).boxed().toList())
                .toList();
    }

    /** Tries every point whose coordinates are from 0 to side − 1. */
    static long countInCube(Polyhedron polyhedron, int side) {
        long count = 0;
        long[] point = Rows.unit(polyhedron.width, 0);
        for (int index = (int) Math.pow(side, polyhedron.width - 1) - 1; index >= 0; index--) {
            for (int column = 1, rest = index; column < polyhedron.width; column++, rest /= side) {
                point[column] = rest % side;
            }
            count += polyhedron.contains(point) ? 1 : 0;
        }
        return count;
    }

    static boolean holds(Constraint constraint, Map<String, Long> values) {
        long value = constraint.expression().evaluate(values);
        return constraint.equality() ? value == 0 : value >= 0;
    }

    IntegerSet set() {
        IntegerSet union = IntegerSet.empty(dimensions);
        for (Conjunction conjunction : conjunctions) {
            union = union.union(IntegerSet.of(dimensions, conjunction.existentials, conjunction.constraints));
        }
        return union;
    }

    /** The points, by trying every value of every variable. */
    TreeSet<List<Long>> enumerate(long n) {
        TreeSet<List<Long>> points = sorted(List.of());
        for (Conjunction conjunction : conjunctions) {
            Map<String, Long> values = new HashMap<>(Map.of("n", n));
            enumerate(Lists.concat(dimensions, conjunction.existentials), conjunction.constraints, values, points);
        }
        return points;
    }

    private void enumerate(
            List<String> open, List<Constraint> constraints, Map<String, Long> values, TreeSet<List<Long>> points) {
        if (open.isEmpty()) {
            if (constraints.stream().allMatch(constraint -> holds(constraint, values))) {
                points.add(dimensions.stream().map(values::get).toList());
            }
            return;
        }
        for (long value = -REACH; value <= REACH; value++) {
            values.put(open.get(0), value);
            enumerate(open.subList(1, open.size()), constraints, values, points);
        }
    }

    /** The formula in isl's notation, written without the library's printer. */
    String formula() {
        return conjunctions.stream()
                .map(conjunction -> {
                    String all = conjunction.constraints.stream()
                            .map(Constraint::toString)
                            .collect(Collectors.joining(" and "));
                    return conjunction.existentials.isEmpty()
                            ? "(" + all + ")"
                            : "(exists " + String.join(", ", conjunction.existentials) + " : " + all + ")";
                })
                .collect(Collectors.joining(" or "));
    }

    @Override
    public String toString() {
        return "[n] -> { " + dimensions + " : " + formula() + " }";
    }
}
