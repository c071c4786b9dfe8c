package ropewalk.transform;

import java.util.List;
import java.util.Map;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Integers;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;

/** Puts expressions in the place of variables, and does the integer arithmetic that this makes possible. */
final class Substitutes {
    private Substitutes() {}

    /** Targets and counters are replaced too, if their substitutes are variables. */
    static List<Step> in(List<Step> steps, Map<Variable, Expr> values) {
        return steps.stream()
                .map(step -> {
                    Step rebuilt = Steps.rebuild(step, held -> in(held, values), block -> in(block, values));
                    if (rebuilt instanceof Step.Count loop && values.get(loop.counter()) instanceof Variable counter) {
                        return loop.withCounter(counter);
                    }
                    return rebuilt instanceof Step.Declare declare
                                    && values.get(declare.variable()) instanceof Variable local
                            ? new Step.Declare(local, step.span())
                            : rebuilt;
                })
                .toList();
    }

    static Expr in(Expr expression, Map<Variable, Expr> values) {
        return Trees.reads(expression, values.keySet())
                ? Rewrite.bottomUp(Trees.substitute(expression, values), Substitutes::folded)
                : expression;
    }

    private static Expr folded(Expr part) {
        if (!(part instanceof Expr.Apply apply)
                || !(apply.operation() instanceof Primitive primitive)
                || !Exprs.isIntegral(apply.type())) {
            return part;
        }
        Expr left = apply.operand(0);
        Expr right = apply.operand(apply.operands().size() - 1);

        return switch (primitive) {
            case ADD -> Exprs.add(left, right);
            case SUBTRACT -> Exprs.subtract(left, right);
            case MULTIPLY -> Exprs.multiply(left, right);
            case NEGATE -> Exprs.negate(left);
            case CAST -> Exprs.cast(left, apply.type());
            case DIVIDE, REMAINDER -> Integers.fold(apply);
            default -> part;
        };
    }
}
