package ropewalk.codegen.fortran;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.regions.Part;
import ropewalk.sets.Affine;
import ropewalk.sets.Bound;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;

/**
 * Finds one formula for the iteration that must run alone. The parts of a split loop are exact, so they have special
 * cases for a pivot at either end or out of range, which cutting at the formula makes needless.
 */
final class Pivot {
    private Pivot() {}

    /** The parts have one dimension. All iterations below the result are independent, as are all above it. */
    static Optional<Affine> of(List<Part> parts) {
        Affine counter = Affine.variable(parts.get(0).iterations().dimensions().get(0));
        return parts.stream()
                .filter(part -> !part.parallel())
                .flatMap(part -> points(LoopGenerator.scan(part.iterations())))
                .filter(pivot -> isWithinOnePart(Constraint.atMost(counter, pivot.plus(-1)), parts)
                        && isWithinOnePart(Constraint.atLeast(counter, pivot.plus(1)), parts))
                .findFirst();
    }

    private static Stream<Affine> points(LoopTree tree) {
        if (tree instanceof LoopTree.Sequence sequence) {
            return sequence.parts().stream().flatMap(Pivot::points);
        } else if (tree instanceof LoopTree.Guard guard) {
            return points(guard.body());
        } else if (tree instanceof LoopTree.Loop loop && loop.body() instanceof LoopTree.Visit) {
            return loop.lower().stream()
                    .filter(bound -> bound.denominator() == 1)
                    .map(Bound::numerator);
        }
        return tree instanceof LoopTree.Visit visit ? Stream.of(visit.point().get(0)) : Stream.empty();
    }

    /** Whether no values of the parameters put iterations of two parts on one side. */
    private static boolean isWithinOnePart(Constraint side, List<Part> parts) {
        List<IntegerSet> earlier = new ArrayList<>();
        for (Part part : parts) {
            IntegerSet occurs = part.iterations().intersect(List.of(side)).project(List.of());
            if (earlier.stream().anyMatch(other -> !other.intersect(occurs).isEmpty())) {
                return false;
            }
            earlier.add(occurs);
        }
        return true;
    }
}
