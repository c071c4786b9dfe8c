package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import ropewalk.codegen.procedure.StepLowering;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;

/** The locals that stand in for some of a region's variables, at one place in its code. */
record Places(Map<Variable, StandIn> standIns) {
    static final Places NONE = new Places(Map.of());

    /** It has the subscripts that are kept, by their positions. With none, it is a scalar. */
    record StandIn(Variable local, List<Integer> kept) {}

    Places with(Variable original, StandIn standIn) {
        Map<Variable, StandIn> more = new HashMap<>(standIns);
        more.put(original, standIn);
        return new Places(more);
    }

    Expr apply(Expr expression) {
        if (expression instanceof Expr.Apply cell
                && Exprs.is(cell, Primitive.CELL)
                && standIns.containsKey(cell.operand(0))) {
            StandIn standIn = standIns.get(cell.operand(0));
            List<Expr> operands = new ArrayList<>(List.of(standIn.local()));
            standIn.kept().forEach(position -> operands.add(apply(cell.operand(1 + position))));
            return standIn.kept().isEmpty() ? standIn.local() : cell.with(operands);
        }
        return standIns.containsKey(expression)
                ? standIns.get(expression).local()
                : Rewrite.operands(expression, this::apply);
    }

    List<Statement> apply(List<Statement> statements) {
        return moved(statements, this::apply);
    }

    /** Puts variables in place of some cells and variables, which are given without their spans. */
    static List<Statement> replacing(List<Statement> statements, Map<Expr, Expr> places) {
        return places.isEmpty()
                ? statements
                : moved(
                        statements,
                        held -> Rewrite.bottomUp(held, part -> places.getOrDefault(Exprs.withoutSpans(part), part)));
    }

    /** Applies a rule to targets as well as values. A write whose cell becomes a variable is an assignment. */
    static List<Statement> moved(List<Statement> statements, UnaryOperator<Expr> rule) {
        return Rewrite.statements(statements, statement -> {
            Statement moved = Rewrite.expressions(statement, rule);
            if (moved instanceof Statement.Assign assign) {
                moved = StepLowering.assignment(rule.apply(assign.target()), assign.value());
            } else if (moved instanceof Statement.Perform perform
                    && perform.effect() instanceof Expr.Apply write
                    && Exprs.is(write, Primitive.WRITE)) {
                moved = StepLowering.assignment(write.operand(0), write.operand(1));
            }
            return List.of(moved);
        });
    }
}
