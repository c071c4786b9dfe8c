package ropewalk.scop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Declaration;
import ropewalk.sets.Affine;
import ropewalk.sets.Bound;
import ropewalk.sets.Constraint;
import ropewalk.sets.Extent;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;
import ropewalk.sets.Scan;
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
        Extent extent = Extent.of(set, dimension).orElseThrow();
        Expr low = limit(extent.lower(), true, values);
        Expr length = Exprs.add(Exprs.subtract(limit(extent.upper(), false, values), low), 1);
        return new Declaration.Dimension(low, Exprs.maximum(length, number(1)));
    }

    private static Expr limit(Scan.Limit limit, boolean lower, Map<String, Expr> values) {
        return limit.alternatives().isEmpty()
                ? tightest(limit.bounds(), lower, values)
                : limit.alternatives().stream()
                        .map(bounds -> tightest(bounds, lower, values))
                        .reduce(lower ? Exprs::minimum : Exprs::maximum)
                        .orElseThrow();
    }

    private static Expr tightest(List<Bound> bounds, boolean lower, Map<String, Expr> values) {
        return bounds.stream()
                .map(bound -> Counts.floor(
                        of(bound.numerator().plus(lower ? bound.denominator() - 1 : 0), values), bound.denominator()))
                .reduce(lower ? Exprs::maximum : Exprs::minimum)
                .orElseThrow();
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
            Expr quotient = tightest(loop.lower(), true, values);
            Map<String, Expr> more = new HashMap<>(values);
            more.put(loop.variable(), quotient);
            return Exprs.and(
                    Exprs.lessEqual(quotient, tightest(loop.upper(), false, values)), reaches(loop.body(), more));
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

    private static Expr number(long value) {
        return Exprs.constant(value == (int) value ? Type.Scalar.INTEGER : Type.Scalar.LONG, value);
    }
}
