package ropewalk.regions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ropewalk.dependence.Dependence;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * Cuts a loop into parts that run one after another and carry no dependence. Either a few iterations, the pivots, are
 * at one end of every dependence and run alone, or all dependences lead from a first part to a second.
 */
final class Splitting {
    private static final int MOST_PIVOTS = 3;

    private final Relation later;
    private final IntegerSet all;

    private Splitting(List<Instruction> inside, ScopLoop loop) {
        later = Iterations.later(inside.get(0), loop);
        all = Iterations.of(inside, loop.depth() + 1);
    }

    static Optional<List<Part>> of(Scop scop, ScopLoop loop, List<Dependence> carried) {
        Splitting splitting = new Splitting(scop.instructionsIn(loop), loop);
        List<Relation> steps = carried.stream()
                .map(dependence -> Iterations.ofPairs(dependence.pairs(), loop))
                .toList();
        return splitting
                .atPivots(steps)
                .or(() -> splitting.inTwo(steps))
                .filter(parts -> parts.stream().anyMatch(part -> splitting.hasSeveral(part.iterations())));
    }

    private Optional<List<Part>> atPivots(List<Relation> steps) {
        IntegerSet pivots = IntegerSet.empty(all.dimensions());
        for (Relation step : steps) {
            IntegerSet end = hasSeveral(step.domain()) ? step.range() : step.domain();
            if (hasSeveral(end)) {
                return Optional.empty();
            }
            pivots = pivots.union(end);
        }
        List<Part> parts = new ArrayList<>();
        IntegerSet rest = all;
        for (int count = 0; count < MOST_PIVOTS; count++) {
            IntegerSet beyond = later.apply(pivots);
            IntegerSet first = pivots.subtract(beyond).coalesce();
            parts.add(new Part(rest.subtract(beyond).subtract(first).coalesce(), true));
            parts.add(new Part(first, false));
            rest = rest.intersect(beyond).coalesce();
            pivots = pivots.intersect(beyond).coalesce();
            if (pivots.isEmpty()) {
                parts.add(new Part(rest, true));
                return Optional.of(parts.stream()
                        .filter(part -> !part.iterations().isEmpty())
                        .toList());
            }
        }
        return Optional.empty();
    }

    private Optional<List<Part>> inTwo(List<Relation> steps) {
        IntegerSet second = IntegerSet.empty(all.dimensions());
        for (Relation step : steps) {
            second = second.union(step.range()).union(later.apply(step.range()));
            if (!step.intersectDomain(second).isEmpty()) {
                return Optional.empty();
            }
        }
        for (Relation step : steps) {
            if (!step.intersectDomain(second).isEmpty()) {
                return Optional.empty();
            }
        }
        return Optional.of(List.of(
                new Part(all.subtract(second).coalesce(), true),
                new Part(all.intersect(second).coalesce(), true)));
    }

    private boolean hasSeveral(IntegerSet iterations) {
        return !later.intersectDomain(iterations).intersectRange(iterations).isEmpty();
    }
}
