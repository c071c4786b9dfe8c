package ropewalk.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.affine.Extents;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Loop;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;

/**
 * How a schedule runs an instance from the middle of an instruction's domain.
 *
 * @param loops around it
 * @param step to the next instance in the innermost loop that is not written out and has one
 * @param independent whether that loop's iterations are
 * @param width how many iterations the parallel loop has there, or 1
 */
record Typical(List<Loop> loops, List<Long> step, boolean independent, double width) {
    private static final int REACH = 3;

    /** Counts the barriers of the parallel loops that it meets on the way. */
    static final class Finder {
        private record Leaf(Schedule.Run run, List<Loop> loops, boolean walked) {}

        private final Extents extents;
        private final Map<Instruction, List<Leaf>> leaves = new HashMap<>();
        private final IdentityHashMap<Loop, Parallelism> parallel = new IdentityHashMap<>();

        private record Parallelism(double runs, double width) {}

        Finder(Schedule tree, Extents extents) {
            this.extents = extents;
            collect(tree, List.of(), false);
        }

        /** Where that is too hard to tell, it assumes the worst. */
        Typical of(Instruction instruction) {
            Typical worst = new Typical(List.of(), Collections.nCopies(instruction.depth(), 0L), false, 1);
            try {
                return find(instruction).orElse(worst);
            } catch (BudgetExceeded tooHard) {
                return worst;
            }
        }

        private Optional<Typical> find(Instruction instruction) {
            List<Leaf> all = leaves.getOrDefault(instruction, List.of());
            for (boolean central : List.of(true, false)) {
                for (Leaf leaf : all) {
                    IntegerSet pairs = leaf.run.time().pairs().bind(extents.values());
                    Optional<Map<String, Long>> found =
                            (central ? pairs.intersect(middle(instruction, pairs)) : pairs).sample();
                    if (found.isPresent()) {
                        return Optional.of(at(leaf, pairs, found.get()));
                    }
                }
            }
            return Optional.empty();
        }

        double barriers() {
            return parallel.values().stream()
                    .mapToDouble(Parallelism::runs)
                    .sorted()
                    .sum();
        }

        /** A little off the centre, which may lie on a diagonal that is run in some special way. */
        private List<Constraint> middle(Instruction instruction, IntegerSet pairs) {
            List<Constraint> box = new ArrayList<>();
            for (int depth = 0; depth < instruction.depth(); depth++) {
                long centre = Math.round(extents.centre(instruction).get(depth) * (1 - 0.07 * depth));
                Affine counter = Affine.variable(pairs.dimensions().get(depth));
                box.add(Constraint.atLeast(counter, Affine.of(centre - 1)));
                box.add(Constraint.atMost(counter, Affine.of(centre + 1)));
            }
            return box;
        }

        private Typical at(Leaf leaf, IntegerSet pairs, Map<String, Long> point) {
            int depth = leaf.run.instruction().depth();
            List<String> counters =
                    pairs.dimensions().subList(depth, pairs.dimensions().size());
            double width = leaf.walked ? Double.POSITIVE_INFINITY : 1;
            for (int k = 0; k < leaf.loops.size(); k++) {
                if (leaf.loops.get(k).manner() == Manner.PARALLEL) {
                    List<String> outer = counters.subList(0, k + 1);
                    width = parallel.computeIfAbsent(leaf.loops.get(k), loop -> measure(pairs, outer, point)).width;
                }
            }
            for (int k = leaf.loops.size() - 1; k >= 0; k--) {
                Manner manner = leaf.loops.get(k).manner();
                Optional<Map<String, Long>> next =
                        manner == Manner.UNROLLED ? Optional.empty() : neighbour(leaf, pairs, counters, k, point);
                if (next.isPresent()) {
                    List<Long> step = pairs.dimensions().subList(0, depth).stream()
                            .map(name -> value(next.get(), name) - value(point, name))
                            .toList();
                    return new Typical(leaf.loops, step, manner != Manner.SEQUENTIAL, width);
                }
            }
            return new Typical(leaf.loops, Collections.nCopies(depth, 0L), false, width);
        }

        /** An instance a few iterations of one loop away, in the same iteration of the outer and the unrolled loops. */
        private static Optional<Map<String, Long>> neighbour(
                Leaf leaf, IntegerSet pairs, List<String> counters, int level, Map<String, Long> point) {
            List<Constraint> same = new ArrayList<>();
            for (int k = 0; k < counters.size(); k++) {
                if (k < level || leaf.loops.get(k).manner() == Manner.UNROLLED) {
                    same.add(at(counters.get(k), point, 0));
                }
            }
            IntegerSet line = pairs.intersect(same);
            for (int distance = 1; distance <= REACH; distance++) {
                for (int offset : List.of(distance, -distance)) {
                    Optional<Map<String, Long>> found = line.intersect(List.of(at(counters.get(level), point, offset)))
                            .sample();
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
            return Optional.empty();
        }

        private static Parallelism measure(IntegerSet pairs, List<String> counters, Map<String, Long> point) {
            double runs = 1;
            IntegerSet left = pairs;
            for (String counter : counters.subList(0, counters.size() - 1)) {
                runs *= length(left, counter);
                left = left.intersect(List.of(at(counter, point, 0)));
            }
            return new Parallelism(runs, length(left, counters.get(counters.size() - 1)));
        }

        private static double length(IntegerSet set, String counter) {
            return set.range(Affine.variable(counter))
                    .map(range -> range.max() - range.min() + 1.0)
                    .orElse(1.0);
        }

        private static Constraint at(String counter, Map<String, Long> point, long offset) {
            return Constraint.equal(Affine.variable(counter), Affine.of(value(point, counter) + offset));
        }

        private static long value(Map<String, Long> point, String name) {
            return Objects.requireNonNull(point.get(name));
        }

        private void collect(Schedule tree, List<Loop> around, boolean walked) {
            if (tree instanceof Schedule.Run run) {
                leaves.computeIfAbsent(run.instruction(), key -> new ArrayList<>())
                        .add(new Leaf(run, around, walked));
            } else if (tree instanceof Schedule.Sequence sequence) {
                sequence.parts().forEach(part -> collect(part, around, walked));
            } else if (tree instanceof Loop loop) {
                collect(
                        loop.body(),
                        Stream.concat(around.stream(), Stream.of(loop)).toList(),
                        walked);
            } else if (tree instanceof Schedule.Walk walk) {
                collect(walk.body(), around, true);
            }
        }
    }
}
