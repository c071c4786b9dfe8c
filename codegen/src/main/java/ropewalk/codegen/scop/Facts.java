package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;

/**
 * What the loops and tests around a place say of its counters.
 *
 * @param assigned the variables that change, and of which nothing is known
 */
record Facts(Symbols symbols, Set<Variable> assigned, List<Constraint> known) {
    /** Whether an expression keeps its value for as long as its variables are in scope. */
    boolean isSteady(Expr expression) {
        return Trees.subexpressions(expression)
                .noneMatch(part -> Exprs.is(part, Primitive.CELL)
                        || (part instanceof Variable variable && assigned.contains(variable))
                        || (part instanceof Expr.Apply apply && apply.operation() instanceof Operation.Invoke));
    }

    Facts within(Statement.For loop) {
        return ordered(loop.low(), loop.index(), 0).ordered(loop.index(), loop.high(), 0);
    }

    Facts after(Statement statement) {
        return statement instanceof Statement.Let let
                ? ordered(let.target(), let.value(), 0).ordered(let.value(), let.target(), 0)
                : this;
    }

    Facts given(Expr condition) {
        if (!(condition instanceof Expr.Apply test && test.operation() instanceof Primitive primitive)) {
            return this;
        }
        return switch (primitive) {
            case AND -> given(test.operand(0)).given(test.operand(1));
            case LESS -> ordered(test.operand(0), test.operand(1), 1);
            case LESS_EQUAL -> ordered(test.operand(0), test.operand(1), 0);
            case EQUAL -> ordered(test.operand(0), test.operand(1), 0).ordered(test.operand(1), test.operand(0), 0);
            default -> this;
        };
    }

    private Facts ordered(Expr below, Expr above, int gap) {
        if (!Exprs.isIntegral(below.type()) || !isSteady(below) || !isSteady(above)) {
            return this;
        }
        List<Constraint> more = new ArrayList<>(known);
        more.add(Constraint.atMost(symbols.form(below).plus(gap), symbols.form(above)));
        return new Facts(symbols, assigned, more);
    }

    /** Whether two lists of subscripts never name the same element here. */
    boolean differ(List<Affine> first, List<Affine> second) {
        List<Constraint> meeting = new ArrayList<>();
        for (int k = 0; k < first.size(); k++) {
            Constraint equal = Constraint.equal(first.get(k), second.get(k));
            if (equal.expression().isConstant() && equal.expression().constant() != 0) {
                return true;
            }
            meeting.add(equal);
        }
        return exclude(meeting);
    }

    /** A test of whether a loop has an iteration, without the comparisons that are known to hold. */
    Expr runs(Statement.For loop) {
        Facts facts = this;
        Expr test = Exprs.TRUE;
        for (Expr low : terms(loop.low(), Primitive.MAXIMUM)) {
            for (Expr high : terms(loop.high(), Primitive.MINIMUM)) {
                Affine room = symbols.form(high).minus(symbols.form(low));
                if (!facts.exclude(List.of(new Constraint(room.negate().plus(-1), false)))) {
                    test = Exprs.and(test, symbols.test(new Constraint(room, false)));
                    facts = facts.ordered(low, high, 0);
                }
            }
        }
        return test;
    }

    private static List<Expr> terms(Expr bound, Primitive extreme) {
        return bound instanceof Expr.Apply apply && Exprs.is(apply, extreme)
                ? apply.operands().stream()
                        .flatMap(operand -> terms(operand, extreme).stream())
                        .toList()
                : List.of(bound);
    }

    private boolean exclude(List<Constraint> constraints) {
        List<Constraint> all = new ArrayList<>(constraints);
        all.addAll(known);
        Set<String> defined = new HashSet<>();
        for (int at = 0; at < all.size(); at++) {
            for (String name : all.get(at).expression().variables()) {
                all.addAll(defined.add(name) ? symbols.definition(name) : List.of());
            }
        }
        try {
            return IntegerSet.of(List.of(), List.of(), all).isEmpty();
        } catch (BudgetExceeded tooHard) {
            return false;
        }
    }
}
