package ropewalk.cost;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Share;
import ropewalk.nest.Extent;
import ropewalk.nest.Loop;
import ropewalk.nest.Nest;
import ropewalk.nest.Sizes;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;

/**
 * The work of a nest at known sizes. It is taken to be spread as the iterations of the busiest loop are.
 *
 * @param iterators those of the busiest loop and the loops around it, which always include the spine
 * @param bounds their bounds, with the sizes put in; a loop with unknown bounds gets a typical range
 * @param operations in all loops together
 */
public record Workload(List<String> iterators, List<Constraint> bounds, long iterations, double operations) {
    public static Workload of(Nest nest, Sizes sizes) {
        List<Workload> loops = IntStream.range(nest.depth() - 1, nest.loops().size())
                .mapToObj(loop -> ofLoop(nest, loop, sizes))
                .toList();
        Workload busiest = loops.stream()
                .max(Comparator.comparingDouble(Workload::operations))
                .orElseThrow();
        double all = loops.stream().mapToDouble(Workload::operations).sum();
        return new Workload(busiest.iterators, busiest.bounds, busiest.iterations, all);
    }

    private static Workload ofLoop(Nest nest, int index, Sizes sizes) {
        Loop innermost = nest.loops().get(index);
        List<Loop> chain = Stream.concat(innermost.around().stream().map(nest.loops()::get), Stream.of(innermost))
                .toList();
        List<String> iterators = chain.stream().map(Loop::iterator).toList();
        List<Constraint> bounds = new ArrayList<>();
        for (Loop loop : chain) {
            Extent extent = loop.extent();
            Extent known = extent == null
                    ? new Extent(Affine.of(1), Affine.of(sizes.typical()))
                    : new Extent(at(extent.low(), iterators, sizes), at(extent.high(), iterators, sizes));
            bounds.addAll(known.holds(Affine.variable(loop.iterator())));
        }
        long iterations = Flow.count(IntegerSet.of(iterators, List.of(), bounds));
        return new Workload(iterators, bounds, iterations, (double) iterations * innermost.operations());
    }

    private static Affine at(Affine form, List<String> iterators, Sizes sizes) {
        return bound(
                form,
                sizes.valuesOf(form.variables().stream()
                        .filter(name -> !iterators.contains(name))
                        .toList()));
    }

    /** The form with the values put in for those of its variables that have one. */
    static Affine bound(Affine form, Map<String, Long> values) {
        return form.substitute(values.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> Affine.of(entry.getValue()))));
    }

    public IntegerSet domain() {
        return IntegerSet.of(iterators, List.of(), bounds);
    }

    /** The iterations of the outermost {@code levels} loops in which the rank with this share has work. */
    long count(int levels, List<Coordinate> runner, Share share) {
        List<String> hidden = new ArrayList<>(iterators.subList(levels, iterators.size()));
        hidden.addAll(share.rounds("round"));
        List<Constraint> mine = new ArrayList<>(bounds);
        mine.addAll(share.holds(runner, "round"));
        return Flow.count(IntegerSet.of(iterators.subList(0, levels), hidden, mine));
    }

    long count(List<Coordinate> runner, Share share) {
        return count(iterators.size(), runner, share);
    }

    /** The part of the work that falls to the rank with this share. */
    public double fraction(List<Coordinate> runner, Share share) {
        return iterations == 0 ? 0 : (double) count(runner, share) / iterations;
    }
}
