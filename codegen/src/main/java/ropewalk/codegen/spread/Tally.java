package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.scop.Instruction;
import ropewalk.types.Type;

/** Counts the instances that a rank runs, at no cost to innermost loops. */
final class Tally {
    private final Variable instances = new Variable("instances", Type.Scalar.LONG);

    Variable instances() {
        return instances;
    }

    List<Statement> start() {
        return List.of(new Statement.Declare(instances), new Statement.Assign(instances, Calls.wide(Calls.ZERO)));
    }

    List<Step> counted(Instruction instruction) {
        List<Step> steps = new ArrayList<>(instruction.body());
        steps.add(0, new Step.Assign(instances, Exprs.add(instances, 1), instruction.span()));
        return steps;
    }

    /** Moves the counting of each loop's own instances in front of it. */
    List<Statement> hoisted(List<Statement> statements) {
        return Rewrite.statements(statements, statement -> {
            if (!(statement instanceof Statement.For loop)) {
                return List.of(statement);
            }
            List<Statement> rest =
                    loop.body().stream().filter(inner -> !countsOne(inner)).toList();
            int each = loop.body().size() - rest.size();
            Expr span = Exprs.add(Exprs.subtract(Calls.wide(loop.high()), Calls.wide(loop.low())), loop.step());
            Expr trips = loop.step() == 1
                    ? span
                    : Expr.Apply.of(Primitive.DIVIDE, Type.Scalar.LONG, span, Calls.wide(Calls.number(loop.step())));
            Expr all = Exprs.multiply(Calls.wide(Calls.number(each)), Exprs.maximum(Calls.wide(Calls.ZERO), trips));
            return each == 0
                    ? List.of(loop)
                    : List.of(
                            new Statement.Assign(instances, Exprs.add(instances, all)),
                            new Statement.For(loop.index(), loop.low(), loop.high(), loop.step(), rest));
        });
    }

    private boolean countsOne(Statement statement) {
        return statement instanceof Statement.Assign assign
                && assign.target().equals(instances)
                && Exprs.same(assign.value(), Exprs.add(instances, 1));
    }
}
