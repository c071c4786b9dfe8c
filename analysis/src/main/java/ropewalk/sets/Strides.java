package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/** Turns a loop over k whose only use is to set x = d·k + f into a loop over x with step d. */
final class Strides {
    private Strides() {}

    /** Returns the loop as it is if it has another shape, or if the stepped form would only be longer. */
    static LoopTree fold(LoopTree.Loop outer) {
        if (!(outer.body() instanceof LoopTree.Loop inner)
                || inner.step() != 1
                || inner.lower().size() != 1
                || !inner.lower().equals(inner.upper())
                || inner.lower().get(0).denominator() != 1
                || mentions(inner.body(), outer.variable())) {
            return outer;
        }
        Affine value = inner.lower().get(0).numerator();
        long step = value.coefficient(outer.variable());
        List<Bound> rounded =
                outer.lower().stream().filter(bound -> bound.denominator() > 1).toList();
        // A first value that needs rounding keeps the outer loop, for one trip. That pays only for the innermost run.
        if (step < 1 || rounded.size() > (inner.body() instanceof LoopTree.Visit ? 1 : 0)) {
            return outer;
        }
        Affine counter = Affine.variable(outer.variable());
        Affine offset = value.minus(counter.times(step));
        List<Bound> lower = new ArrayList<>();
        for (Bound bound : outer.lower()) {
            lower.add(bound.denominator() > 1 ? new Bound(value, 1) : scale(bound, step, offset));
        }
        List<Bound> upper = new ArrayList<>();
        for (Bound bound : outer.upper()) {
            upper.add(scale(bound, step, offset));
        }
        LoopTree stepped = new LoopTree.Loop(inner.variable(), lower, upper, step, inner.body());
        if (rounded.isEmpty()) {
            return stepped;
        }
        Bound first = rounded.get(0);
        Bound same = new Bound(first.numerator().plus(first.denominator() - 1), first.denominator());
        return new LoopTree.Loop(outer.variable(), rounded, List.of(same), 1, stepped);
    }

    /** step·bound + offset. */
    private static Bound scale(Bound bound, long step, Affine offset) {
        long common = Checked.gcd(step, bound.denominator());
        long denominator = bound.denominator() / common;
        return new Bound(bound.numerator().times(step / common).plus(offset.times(denominator)), denominator);
    }

    /** A counter can occur in the bounds of the loops directly inside, and nowhere else. */
    private static boolean mentions(LoopTree tree, String counter) {
        return tree instanceof LoopTree.Loop loop
                && (mentions(loop.lower(), counter)
                        || mentions(loop.upper(), counter)
                        || mentions(loop.body(), counter));
    }

    private static boolean mentions(List<Bound> bounds, String counter) {
        return bounds.stream().anyMatch(bound -> bound.numerator().coefficient(counter) != 0);
    }
}
