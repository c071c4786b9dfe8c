package ropewalk.codegen.procedure;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;

/** Lowers a counted loop whose body is lowered already. */
final class CountedLoops {
    private CountedLoops() {}

    /** The loop ends early, with its counter as it is, once {@code running} is false. */
    static List<Statement> lower(Step.Count loop, List<Statement> body, Expr running) {
        Variable counter = loop.counter();
        long stride = Exprs.valueOf(loop.step()).orElse(0);
        if (loop.local()
                && running.equals(Exprs.TRUE)
                && stride > 0
                && stride <= Integer.MAX_VALUE
                && loop.last().type().equals(counter.type())) {
            return List.of(new Statement.For(counter, loop.first(), loop.last(), (int) stride, body));
        }
        List<Statement> out = new ArrayList<>();
        Expr last = once(loop.last(), counter.name() + "_last", out);
        Expr step = once(loop.step(), counter.name() + "_step", out);
        if (loop.local()) {
            out.add(new Statement.Declare(counter));
        }
        out.add(new Statement.Assign(counter, Exprs.cast(loop.first(), counter.type())));
        Expr within = switch (loop.direction()) {
            case UP -> Exprs.lessEqual(counter, last);
            case DOWN -> Exprs.lessEqual(last, counter);
            case BY_STEP ->
                Exprs.choose(
                        Exprs.less(Expr.Constant.of(0), step),
                        Exprs.lessEqual(counter, last),
                        Exprs.lessEqual(last, counter));
        };
        Statement advance = new Statement.Assign(counter, Exprs.cast(Exprs.add(counter, step), counter.type()));
        List<Statement> round = new ArrayList<>(body);
        round.add(running.equals(Exprs.TRUE) ? advance : new Statement.If(running, List.of(advance), List.of()));
        out.add(new Statement.While(List.of(), Exprs.and(running, within), round, loop.span()));
        return out;
    }

    private static Expr once(Expr value, String name, List<Statement> out) {
        if (value instanceof Expr.Constant) {
            return value;
        }
        Variable kept = new Variable(name, value.type());
        out.add(new Statement.Let(kept, value));
        return kept;
    }
}
