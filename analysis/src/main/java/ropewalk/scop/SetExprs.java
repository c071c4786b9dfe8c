package ropewalk.scop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Declaration;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;
import ropewalk.types.Type;

/** Writes affine forms and sets of parameters as expressions, given the value behind each name. */
public final class SetExprs {
    private SetExprs() {}

    public static Expr of(Affine form, Map<String, Expr> values) {
        Expr sum = Expr.Constant.of(0);
        for (String name : form.variables()) {
            long coefficient = form.coefficient(name);
            Expr term = Exprs.multiply(Objects.requireNonNull(values.get(name), name), number(Math.abs(coefficient)));
            sum = coefficient > 0 ? Exprs.add(sum, term) : Exprs.subtract(sum, term);
        }
        return Exprs.add(sum, number(form.constant()));
    }

    /** Whether a set with no dimensions has its point. */
    public static Expr holds(IntegerSet set, Map<String, Expr> values) {
        return reaches(LoopGenerator.cover(set), values);
    }

    /** A range that holds every value of one dimension of a bounded set, and at least one value. */
    public static Declaration.Dimension hull(IntegerSet set, int dimension, Map<String, Expr> values) {
        Map<String, Interval> intervals = new HashMap<>();
        values.forEach((name, value) -> intervals.put(name, new Interval(value, value)));
        IntegerSet line = set.project(List.of(set.dimensions().get(dimension))).coalesce();
        Interval hull = visited(LoopGenerator.cover(line), intervals)
                .reduce((one, other) ->
                        new Interval(Exprs.minimum(one.low(), other.low()), Exprs.maximum(one.high(), other.high())))
                .orElse(new Interval(number(0), number(0)));
        return new Declaration.Dimension(
                hull.low(), Exprs.maximum(Exprs.add(Exprs.subtract(hull.high(), hull.low()), 1), number(1)));
    }

    private record Interval(Expr low, Expr high) {}

    private static Stream<Interval> visited(LoopTree tree, Map<String, Interval> intervals) {
        if (tree instanceof LoopTree.Sequence sequence) {
            return sequence.parts().stream().flatMap(part -> visited(part, intervals));
        } else if (tree instanceof LoopTree.Guard guard) {
            return visited(guard.body(), intervals);
        } else if (tree instanceof LoopTree.Loop loop) {
            Map<String, Interval> more = new HashMap<>(intervals);
            more.put(
                    loop.variable(),
                    new Interval(
                            loop.lower().stream()
                                    .map(bound -> Counts.floor(
                                            extreme(bound.numerator(), false, intervals), bound.denominator()))
                                    .reduce(Exprs::maximum)
                                    .orElseThrow(),
                            loop.upper().stream()
                                    .map(bound -> Counts.floor(
                                            extreme(bound.numerator(), true, intervals), bound.denominator()))
                                    .reduce(Exprs::minimum)
                                    .orElseThrow()));
            return visited(loop.body(), more);
        }
        Affine point = ((LoopTree.Visit) tree).point().get(0);
        return Stream.of(new Interval(extreme(point, false, intervals), extreme(point, true, intervals)));
    }

    private static Expr extreme(Affine form, boolean greatest, Map<String, Interval> intervals) {
        Map<String, Expr> values = new HashMap<>();
        intervals.forEach((name, interval) ->
                values.put(name, (form.coefficient(name) > 0) == greatest ? interval.high() : interval.low()));
        return of(form, values);
    }

    private static Expr reaches(LoopTree tree, Map<String, Expr> values) {
        if (tree instanceof LoopTree.Sequence sequence) {
            return sequence.parts().stream().map(part -> reaches(part, values)).reduce(Exprs.FALSE, Exprs::or);
        } else if (tree instanceof LoopTree.Guard guard) {
            return guard.conditions().stream()
                    .map(condition -> holds(condition, values))
                    .reduce(reaches(guard.body(), values), Exprs::and);
        } else if (tree instanceof LoopTree.Loop loop) {
            // Only a quotient can be counted here, and it has one value at most.
            Expr quotient = loop.lower().stream()
                    .map(bound -> floor(bound.numerator().plus(bound.denominator() - 1), bound.denominator(), values))
                    .reduce(Exprs::maximum)
                    .orElseThrow();
            Map<String, Expr> more = new HashMap<>(values);
            more.put(loop.variable(), quotient);
            return loop.upper().stream()
                    .map(bound -> Exprs.lessEqual(quotient, floor(bound.numerator(), bound.denominator(), values)))
                    .reduce(reaches(loop.body(), more), Exprs::and);
        }
        return Exprs.TRUE;
    }

    private static Expr holds(Constraint condition, Map<String, Expr> values) {
        Affine form = condition.expression();
        Affine subtracted = Affine.of(Math.max(0, -form.constant()));
        for (String name : form.variables()) {
            subtracted = subtracted.plus(Affine.variable(name).times(Math.max(0, -form.coefficient(name))));
        }
        Expr below = of(subtracted, values);
        Expr above = of(form.plus(subtracted), values);
        return condition.equality() ? Exprs.equal(below, above) : Exprs.lessEqual(below, above);
    }

    private static Expr floor(Affine numerator, long denominator, Map<String, Expr> values) {
        return Counts.floor(of(numerator, values), denominator);
    }

    private static Expr number(long value) {
        return Exprs.constant(value == (int) value ? Type.Scalar.INTEGER : Type.Scalar.LONG, value);
    }
}
