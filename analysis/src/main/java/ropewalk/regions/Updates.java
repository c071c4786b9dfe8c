package ropewalk.regions;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.types.Type;

/**
 * Recognises the ways to combine a term into a cell: {@code s = s + a - b}, {@code s = max(s, a)},
 * {@code s = a < s ? a : s}, {@code if (a < s) s = a} and {@code s = s && a}.
 */
record Updates(Expr cell) {
    private static final Map<Operation, Primitive> OPERATORS = Map.ofEntries(
            Map.entry(Primitive.ADD, Primitive.ADD),
            Map.entry(Primitive.SUBTRACT, Primitive.ADD),
            Map.entry(Primitive.MULTIPLY, Primitive.MULTIPLY),
            Map.entry(Primitive.MINIMUM, Primitive.MINIMUM),
            Map.entry(Primitive.MAXIMUM, Primitive.MAXIMUM),
            Map.entry(MathFunction.FMIN, Primitive.MINIMUM),
            Map.entry(MathFunction.FMAX, Primitive.MAXIMUM),
            Map.entry(Primitive.AND, Primitive.AND),
            Map.entry(Primitive.OR, Primitive.OR),
            Map.entry(Primitive.BIT_AND, Primitive.BIT_AND),
            Map.entry(Primitive.BIT_OR, Primitive.BIT_OR),
            Map.entry(Primitive.BIT_XOR, Primitive.BIT_XOR));

    /** The one operator with which the steps update the cell, if they do nothing else with it. */
    Optional<Primitive> operator(List<Step> steps) {
        Set<Optional<Primitive>> found = new HashSet<>();
        collect(steps, found);
        return found.size() == 1 ? found.iterator().next() : Optional.empty();
    }

    private void collect(List<Step> steps, Set<Optional<Primitive>> found) {
        for (Step step : steps) {
            if (step instanceof Step.Assign assign && isCell(assign.target())) {
                found.add(combining(assign.value()));
            } else if (step instanceof Step.If choice && mentions(choice.condition())) {
                found.add(
                        choice.otherwise().isEmpty()
                                        && choice.then().size() == 1
                                        && choice.then().get(0) instanceof Step.Assign assign
                                        && isCell(assign.target())
                                ? selecting(choice.condition(), assign.value())
                                : Optional.empty());
            } else if (Steps.expressions(step).stream().anyMatch(this::mentions)
                    || (step instanceof Step.Count loop && isCell(loop.counter()))) {
                found.add(Optional.empty());
            } else {
                Steps.blocks(step).forEach(block -> collect(block, found));
            }
        }
    }

    private Optional<Primitive> combining(Expr value) {
        if (!(uncast(value) instanceof Expr.Apply apply)) {
            return Optional.empty();
        } else if (Exprs.is(apply, Primitive.CHOOSE)) {
            return choosing(apply.operand(0), apply.operand(1), apply.operand(2));
        }
        Primitive operator = OPERATORS.get(apply.operation());
        if (operator == null || mentions(apply.operand(0)) == mentions(apply.operand(1))) {
            return Optional.empty();
        }
        boolean first = mentions(apply.operand(0));
        Expr accumulated = apply.operand(first ? 0 : 1);
        // An integer extreme that is narrowed afterwards wraps round, and then the order matters.
        boolean wraps = Exprs.isIntegral(cell.type())
                && !apply.type().equals(cell.type())
                && (operator == Primitive.MINIMUM || operator == Primitive.MAXIMUM);
        return Optional.of(operator)
                .filter(same -> !wraps && (first || !Exprs.is(apply, Primitive.SUBTRACT)))
                .filter(same ->
                        isCell(uncast(accumulated)) || combining(accumulated).equals(Optional.of(same)));
    }

    private Optional<Primitive> choosing(Expr condition, Expr then, Expr otherwise) {
        if (cell.type() == Type.Scalar.BOOLEAN && (otherwise.equals(Exprs.FALSE) || then.equals(Exprs.TRUE))) {
            boolean all = otherwise.equals(Exprs.FALSE);
            return combining(
                    Expr.Apply.of(all ? Primitive.AND : Primitive.OR, cell.type(), condition, all ? then : otherwise));
        } else if (!isCell(then) && !isCell(otherwise)) {
            return Optional.empty();
        }
        Expr changed = isCell(then) ? otherwise : then;
        return mentions(condition)
                ? selecting(isCell(then) ? Exprs.not(condition) : condition, changed)
                : combining(changed);
    }

    /** For a cell that takes the term where the condition holds. */
    private Optional<Primitive> selecting(Expr condition, Expr term) {
        if (mentions(term) || !(condition instanceof Expr.Apply test)) {
            return Optional.empty();
        } else if (Exprs.is(test, Primitive.AND)
                || (Exprs.is(test, Primitive.CHOOSE) && test.operand(2).equals(Exprs.FALSE))) {
            return mentions(test.operand(0)) ? Optional.empty() : selecting(test.operand(1), term);
        }
        boolean negated = Exprs.is(test, Primitive.NOT);
        if (!((negated ? test.operand(0) : test) instanceof Expr.Apply order)
                || !(Exprs.is(order, Primitive.LESS) || Exprs.is(order, Primitive.LESS_EQUAL))) {
            return Optional.empty();
        }
        Expr lesser = order.operand(negated ? 1 : 0);
        Expr greater = order.operand(negated ? 0 : 1);
        if (Exprs.same(lesser, term) && isCell(greater)) {
            return Optional.of(Primitive.MINIMUM);
        }
        return Exprs.same(greater, term) && isCell(lesser) ? Optional.of(Primitive.MAXIMUM) : Optional.empty();
    }

    /** Looks through a change of width. */
    private static Expr uncast(Expr value) {
        if (value instanceof Expr.Apply cast && Exprs.is(cast, Primitive.CAST)) {
            Type from = cast.operand(0).type();
            if ((Exprs.isFloating(from) && Exprs.isFloating(cast.type()))
                    || (Exprs.isIntegral(from) && Exprs.isIntegral(cast.type()))) {
                return cast.operand(0);
            }
        }
        return value;
    }

    private boolean isCell(Expr expression) {
        return Exprs.same(expression, cell);
    }

    private boolean mentions(Expr expression) {
        return Trees.subexpressions(expression).anyMatch(this::isCell);
    }
}
