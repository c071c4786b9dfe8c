package ropewalk.closure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.schedule.Schedule;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Closure;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Range;
import ropewalk.sets.Relation;

/**
 * Slices that a function names. Each point is sent to the first point that leads to it; the dependences that still join
 * two names become a smaller graph, which is treated likewise until none is left. Having the same name is an equivalence
 * that holds R, even where R⁺ is over-approximated.
 *
 * @param first from each point to the first of its slice
 */
record NamedSlices(Relation first, boolean exact) implements Slicing {
    private static final int ROUNDS = 4;
    private static final int MOST_PIECES = 24;
    private static final long TYPICAL_SIZE = 100;
    private static final double LOPSIDED_SHARE = 0.8;

    static Optional<NamedSlices> of(InstanceGraph graph) {
        try {
            return contract(graph);
        } catch (BudgetExceeded tooHard) {
            return Optional.empty();
        }
    }

    private static Optional<NamedSlices> contract(InstanceGraph graph) {
        Relation identity = Relation.identity(graph.space().dimensions());
        Relation first = identity.intersectDomain(graph.allPoints());
        Relation links = graph.allSteps();
        boolean exact = true;
        for (int round = 0; !links.isEmpty(); round++) {
            if (round == ROUNDS || first.pairs().pieceCount() > MOST_PIECES) {
                return Optional.empty();
            }
            Closure closure = Closure.of(links);
            exact &= closure.exact();
            IntegerSet sources = first.range().subtract(links.range()).coalesce();
            Relation earliest = identity.intersectDomain(sources)
                    .union(closure.relation().intersectDomain(sources).inverse())
                    .lexicographicMinimum();
            first = Relations.tidy(first.andThen(earliest));
            Relation joined = Relations.image(links, earliest);
            links = Relations.forwards(joined.union(joined.inverse())).coalesce();
        }
        return first.pairs().pieceCount() > MOST_PIECES ? Optional.empty() : Optional.of(new NamedSlices(first, exact));
    }

    @Override
    public IntegerSet representatives(InstanceGraph graph) {
        return IntegerSet.empty(graph.space().dimensions()).union(first.range()).coalesce();
    }

    /** Weighs, at a typical size, the slice that passes through the middle of the busiest instruction. */
    @Override
    public boolean isLopsided(InstanceGraph graph) {
        IntegerSet middle = graph.points().values().stream()
                .map(NamedSlices::typical)
                .max(Comparator.comparing(IntegerSet::count))
                .orElseThrow();
        for (String dimension : graph.space().dimensions()) {
            Affine coordinate = Affine.variable(dimension);
            Optional<Range> range = middle.range(coordinate);
            if (range.isEmpty()) {
                return false;
            }
            Affine halfway =
                    Affine.of(Math.floorDiv(range.get().min() + range.get().max(), 2));
            IntegerSet upper = middle.intersect(List.of(Constraint.atLeast(coordinate, halfway)));
            Affine nearest = Affine.of(upper.range(coordinate).orElseThrow().min());
            middle = upper.intersect(List.of(Constraint.equal(coordinate, nearest)));
        }
        Relation names = Relation.of(typical(first.pairs()), first.inputs().size());
        IntegerSet slice = names.intersectRange(names.apply(middle)).domain();
        return slice.count().doubleValue()
                > LOPSIDED_SHARE * typical(graph.allPoints()).count().doubleValue();
    }

    private static IntegerSet typical(IntegerSet points) {
        return Relations.at(points, TYPICAL_SIZE);
    }

    @Override
    public Schedule schedule(InstanceGraph graph, List<Level> levels, Nesting nesting) {
        IntegerSet representatives = representatives(graph);
        List<Affine> numbering = numbering(representatives, graph.space().depth());
        List<String> counters = IntStream.range(0, numbering.size())
                .mapToObj(index -> "#slice" + index)
                .toList();
        Relation number = first.andThen(Relations.function(representatives.dimensions(), numbering));
        Schedule tree = nesting.sequential(graph.enter(counters, Placement.of(graph, number)), levels);
        for (int index = numbering.size() - 1; index >= 0; index--) {
            tree = new Schedule.Loop(
                    index == 0 ? "slice" : "slice" + (index + 1),
                    Schedule.Role.SLICE,
                    index == 0 ? Schedule.Manner.PARALLEL : Schedule.Manner.INDEPENDENT,
                    tree);
        }
        return tree;
    }

    /** Values that tell the representatives apart: one if that is enough, or else the widest first, as only the first is dealt to threads. */
    private static List<Affine> numbering(IntegerSet representatives, int depth) {
        List<String> dimensions = representatives.dimensions();
        List<String> counters =
                IntStream.range(0, depth).mapToObj(CommonSpace::counter).toList();
        List<Affine> varying = Stream.concat(counters.stream(), dimensions.stream())
                .distinct()
                .filter(name -> Relations.hasSeveral(representatives.project(List.of(name))))
                .map(Affine::variable)
                .sorted(Comparator.comparingLong(coordinate -> typical(representatives)
                        .range(coordinate)
                        .map(range -> range.min() - range.max())
                        .orElse(0L)))
                .toList();
        List<Affine> candidates = new ArrayList<>(varying);
        for (int later = 1; later < varying.size(); later++) {
            for (Affine earlier : varying.subList(0, later)) {
                candidates.add(varying.get(later).minus(earlier));
                candidates.add(varying.get(later).plus(earlier));
            }
        }
        return candidates.stream()
                .map(List::of)
                .filter(one -> Relations.isInjective(
                        Relations.function(dimensions, one).intersectDomain(representatives)))
                .findFirst()
                .orElse(varying);
    }
}
