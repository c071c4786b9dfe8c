package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.types.Type;

/**
 * Reads integer expressions as affine forms, by giving a name to each part that is not affine, and writes forms as LONG
 * expressions. A source's index arithmetic does not overflow, so it has the same value in the wider type.
 */
public final class Symbols {
    private static final Type LONG = Type.Scalar.LONG;
    private static final Set<Operation> WIDENED = Set.of(
            Primitive.MULTIPLY,
            Primitive.DIVIDE,
            Primitive.REMAINDER,
            Primitive.FLOOR_DIVIDE,
            Primitive.MINIMUM,
            Primitive.MAXIMUM);

    private final Map<Expr, String> names = new HashMap<>();
    private final List<Expr> parts = new ArrayList<>();
    private final Forms forms = new Forms(LONG, this::part);

    Expr part(String name) {
        return parts.get(Integer.parseInt(name));
    }

    public Expr expression(Affine form) {
        return forms.of(form);
    }

    public Affine form(Expr integer) {
        return form(integer, Map.of());
    }

    /** With forms in place of some variables. */
    Affine form(Expr integer, Map<Variable, Affine> values) {
        if (Exprs.valueOf(integer).isPresent()
                && Math.abs((double) Exprs.valueOf(integer).getAsLong()) < 0x1p32) {
            return Affine.of(Exprs.valueOf(integer).getAsLong());
        } else if (integer instanceof Variable variable && values.containsKey(variable)) {
            return values.get(variable);
        }
        if (!(integer instanceof Expr.Apply apply)) {
            return named(integer);
        }
        Operation operation = apply.operation();
        if (operation == Primitive.CAST && apply.operand(0).type() == Type.Scalar.INTEGER) {
            return form(apply.operand(0), values);
        } else if (operation == Primitive.NEGATE) {
            return form(apply.operand(0), values).negate();
        } else if (operation != Primitive.ADD && operation != Primitive.SUBTRACT && !WIDENED.contains(operation)) {
            return named(Rewrite.operands(apply, operand -> substituted(operand, values)));
        }
        Affine left = form(apply.operand(0), values);
        Affine right = form(apply.operand(1), values);
        if (!WIDENED.contains(operation)) {
            return operation == Primitive.ADD ? left.plus(right) : left.minus(right);
        } else if (operation == Primitive.MULTIPLY && (left.isConstant() || right.isConstant())) {
            return left.isConstant() ? right.times(left.constant()) : left.times(right.constant());
        }
        return named(Expr.Apply.of(operation, LONG, expression(left), expression(right)));
    }

    /** An expression of any type with forms in place of some variables, and with its subscripts simplified. */
    Expr substituted(Expr expression, Map<Variable, Affine> values) {
        if (expression instanceof Variable variable && values.containsKey(variable)) {
            return Exprs.cast(expression(values.get(variable)), variable.type());
        } else if (expression.type() == LONG
                && Exprs.is(expression, Primitive.CAST)
                && values.containsKey(((Expr.Apply) expression).operand(0))) {
            return expression(form(expression, values));
        }
        boolean cell = Exprs.is(expression, Primitive.CELL);
        return Rewrite.operands(
                expression,
                operand -> cell && Exprs.isIntegral(operand.type())
                        ? expression(form(operand, values))
                        : substituted(operand, values));
    }

    private Affine named(Expr part) {
        return Affine.variable(names.computeIfAbsent(Exprs.withoutSpans(part), key -> {
            parts.add(part);
            return Integer.toString(parts.size() - 1);
        }));
    }

    /** Rounded down. Multiples of the divisor leave the quotient where nothing else would remain in it. */
    Affine quotient(Affine numerator, long divisor) {
        if (numerator.variables().stream().allMatch(name -> numerator.coefficient(name) % divisor == 0)) {
            Affine exact = Affine.of(Math.floorDiv(numerator.constant(), divisor));
            for (String name : numerator.variables()) {
                exact = exact.plus(Affine.variable(name).times(numerator.coefficient(name) / divisor));
            }
            return exact;
        }
        return named(Expr.Apply.of(Primitive.FLOOR_DIVIDE, LONG, expression(numerator), Exprs.constant(LONG, divisor)));
    }

    /** The negative of a bound, with the sign taken inside its minima and maxima. */
    public Expr negated(Expr bound) {
        if (bound instanceof Expr.Apply apply
                && (Exprs.is(apply, Primitive.MINIMUM) || Exprs.is(apply, Primitive.MAXIMUM))) {
            Expr first = negated(apply.operand(0));
            Expr second = negated(apply.operand(1));
            return Exprs.is(apply, Primitive.MINIMUM) ? Exprs.maximum(first, second) : Exprs.minimum(first, second);
        }
        return expression(form(bound).negate());
    }

    /** A comparison with no negative term on either side. */
    Expr test(Constraint constraint) {
        Affine form = constraint.expression();
        if (form.isConstant()) {
            return Expr.Constant.of(constraint.equality() ? form.constant() == 0 : form.constant() >= 0);
        }
        Affine greater = Affine.of(Math.max(0, form.constant()));
        for (String name : form.variables()) {
            greater = greater.plus(Affine.variable(name).times(Math.max(0, form.coefficient(name))));
        }
        Affine smaller = greater.minus(form);
        if (constraint.equality()) {
            return smaller.isConstant()
                    ? Exprs.equal(expression(greater), expression(smaller))
                    : Exprs.equal(expression(smaller), expression(greater));
        }
        return smaller.constant() > 0
                ? Exprs.less(expression(smaller.plus(-1)), expression(greater))
                : Exprs.lessEqual(expression(smaller), expression(greater));
    }

    /** What is known of a named quotient, minimum or maximum. */
    List<Constraint> definition(String name) {
        Affine value = Affine.variable(name);
        if (!(part(name) instanceof Expr.Apply apply)) {
            return List.of();
        } else if (Exprs.is(apply, Primitive.FLOOR_DIVIDE)) {
            long divisor = Exprs.valueOf(apply.operand(1)).orElseThrow();
            Affine rest = form(apply.operand(0)).minus(value.times(divisor));
            return List.of(new Constraint(rest, false), Constraint.atMost(rest, Affine.of(divisor - 1)));
        }
        int sign = Exprs.is(apply, Primitive.MINIMUM) ? 1 : Exprs.is(apply, Primitive.MAXIMUM) ? -1 : 0;
        return apply.operands().stream()
                .filter(operand -> sign != 0)
                .map(operand -> new Constraint(form(operand).minus(value).times(sign), false))
                .toList();
    }
}
