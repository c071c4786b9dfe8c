package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
        return Rewrite.statements(statements, statement -> {
            Statement moved = Rewrite.expressions(statement, this::apply);
            if (moved instanceof Statement.Assign assign) {
                return List.of(StepLowering.assignment(apply(assign.target()), assign.value()));
            }
            return List.of(asAssignment(moved));
        });
    }

    /** A write whose cell has become a variable is an assignment. */
    static Statement asAssignment(Statement statement) {
        return statement instanceof Statement.Perform perform
                        && perform.effect() instanceof Expr.Apply write
                        && Exprs.is(write, Primitive.WRITE)
                        && write.operand(0) instanceof Variable scalar
                ? new Statement.Assign(scalar, write.operand(1))
                : statement;
    }
}
