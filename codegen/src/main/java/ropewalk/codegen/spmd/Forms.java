package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Reach;
import ropewalk.mapping.Template;
import ropewalk.sets.Affine;
import ropewalk.sets.Bound;
import ropewalk.sets.Constraint;
import ropewalk.sets.Lists;
import ropewalk.types.Type;

/**
 * Turns affine forms, and what is made of them, into expressions.
 *
 * @param type INTEGER or LONG, the type of the arithmetic
 * @param names the value of each name
 */
public record Forms(Type type, Function<String, Expr> names) {
    public Forms with(Map<String, ? extends Expr> more) {
        Map<String, Expr> added = Map.copyOf(more);
        return new Forms(type, name -> added.containsKey(name) ? added.get(name) : names.apply(name));
    }

    public Forms with(String name, Variable variable) {
        return with(Map.of(name, variable));
    }

    /** Positive terms come first, so that {@code n - i} is not written {@code -i + n}. */
    public Expr of(Affine form) {
        Expr sum = terms(form);
        boolean constantLeads = sum.equals(Exprs.constant(type, 0)) && form.constant() > 0;
        sum = constantLeads ? Exprs.constant(type, form.constant()) : sum;
        for (String name : form.variables()) {
            sum = form.coefficient(name) < 0 ? Exprs.subtract(sum, term(name, -form.coefficient(name))) : sum;
        }
        return constantLeads ? sum : Exprs.add(sum, form.constant());
    }

    /** The sum of the terms with positive coefficients. */
    private Expr terms(Affine form) {
        Expr sum = Exprs.constant(type, 0);
        for (String name : form.variables()) {
            sum = form.coefficient(name) > 0 ? Exprs.add(sum, term(name, form.coefficient(name))) : sum;
        }
        return sum;
    }

    private Expr term(String name, long coefficient) {
        return Exprs.multiply(Exprs.constant(type, coefficient), Exprs.cast(names.apply(name), type));
    }

    /** A comparison with no negative term on either side. */
    Expr of(Constraint constraint) {
        Affine form = constraint.expression();
        Expr greater = Exprs.add(terms(form), Math.max(0, form.constant()));
        Expr smaller = Exprs.add(terms(form.negate()), Math.max(0, -form.constant()));
        return constraint.equality() ? Exprs.equal(smaller, greater) : Exprs.lessEqual(smaller, greater);
    }

    public Expr all(List<Constraint> constraints) {
        return constraints.stream().map(this::of).reduce(Exprs.TRUE, Exprs::and);
    }

    public Expr lower(List<Bound> bounds) {
        return extreme(
                bounds,
                bound -> divided(bound.numerator().plus(bound.denominator() - 1), bound.denominator()),
                Exprs::maximum);
    }

    public Expr upper(List<Bound> bounds) {
        return extreme(bounds, bound -> divided(bound.numerator(), bound.denominator()), Exprs::minimum);
    }

    private static Expr extreme(List<Bound> bounds, Function<Bound, Expr> rounded, BinaryOperator<Expr> tighter) {
        return bounds.stream().map(rounded).reduce(tighter).orElseThrow();
    }

    public Expr divided(Affine numerator, long divisor) {
        return divisor == 1
                ? of(numerator)
                : Expr.Apply.of(Primitive.FLOOR_DIVIDE, type, of(numerator), Exprs.constant(type, divisor));
    }

    /** The run-time template, of which the virtual processors {@code covered} are in use. */
    Expr template(Template template, List<Reach> covered, Machine machine) {
        Expr made = Support.call(mapping(template, machine), "over", Support.TEMPLATE, ends(template.range()));
        return covered.equals(template.range())
                ? made
                : Support.call(made, "covering", Support.TEMPLATE, ends(covered));
    }

    private static Expr mapping(Template template, Machine machine) {
        Expr mapping;
        if (template.mapping() instanceof Mapping.BlockCyclic cyclic) {
            mapping = Support.call(Support.RANK, "cyclic", Support.MAPPING, Expr.Constant.of(cyclic.size()));
        } else {
            int growth = ((Mapping.Block) template.mapping()).growth();
            mapping = Support.call(Support.RANK, "blocks", Support.MAPPING);
            mapping = refined(mapping, "balanced", growth == 0 ? List.of() : List.of(growth));
            mapping = refined(mapping, "weighted", machine.weights());
        }
        return refined(
                mapping,
                "grid",
                template.grid() == null ? List.of() : template.grid().extents());
    }

    private static Expr refined(Expr mapping, String method, List<Integer> values) {
        List<Expr.Constant> arguments =
                values.stream().map(value -> Expr.Constant.of(value.intValue())).toList();
        return values.isEmpty() ? mapping : Support.call(mapping, method, Support.MAPPING, arguments);
    }

    /** The ends of a range of virtual processors. One that mixes or scales indices may not fit an integer. */
    private List<Expr> ends(List<Reach> range) {
        List<Expr> ends = new ArrayList<>();
        for (Reach reach : range) {
            for (Affine end : List.of(reach.extent().low(), reach.extent().high())) {
                boolean simple = end.variables().stream()
                                        .mapToLong(name -> Math.abs(end.coefficient(name)))
                                        .sum()
                                <= 1
                        && end.constant() == (int) end.constant();
                ends.add((simple ? this : new Forms(Type.Scalar.LONG, names)).divided(end, reach.divisor()));
            }
        }
        return ends;
    }

    /** The arguments that describe a layout to the support library, given its template. */
    List<Expr> layout(Layout layout, Expr template) {
        boolean noOffset = layout.offset().stream().allMatch(Affine.of(0)::equals);
        return Lists.concat(
                List.of(template, Support.matrix(layout.matrix())),
                noOffset ? List.of() : layout.offset().stream().map(this::of).toList());
    }

    /** A call that gives an array a layout. */
    Expr placed(String method, Variable array, Layout layout, Machine machine) {
        return Support.call(Support.RANK, method, array.type(), Lists.concat(List.of(array), layout(layout, machine)));
    }

    List<Expr> layout(Layout layout, Machine machine) {
        return layout(layout, template(layout.template(), layout.template().range(), machine));
    }
}
