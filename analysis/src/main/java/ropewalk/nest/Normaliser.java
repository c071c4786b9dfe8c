package ropewalk.nest;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/** Names the expressions of the entry that a transfer may have to precede, or whose value a plan must speak of. */
final class Normaliser {
    private Normaliser() {}

    static Program normalise(Program program) {
        Routine entry = program.entry();
        List<Statement> body = block(entry.body());
        List<Expr> results = entry.results().stream()
                .map(result -> readsArrays(result) ? named("result", result, body) : result)
                .toList();
        return new Program(entry.with(body, results), program.routines(), program.onEveryRank());
    }

    private static List<Statement> block(List<Statement> statements) {
        List<Statement> out = new ArrayList<>();
        statements.forEach(statement -> out.add(normalised(statement, out)));
        return out;
    }

    private static Statement normalised(Statement statement, List<Statement> before) {
        if (statement instanceof Statement.If choice) {
            return new Statement.If(choice.condition(), block(choice.then()), block(choice.otherwise()));
        } else if (statement instanceof Statement.While loop) {
            List<Statement> head = block(loop.head());
            Expr condition = readsArrays(loop.condition()) ? named("again", loop.condition(), head) : loop.condition();
            return new Statement.While(head, condition, block(loop.body()), loop.span());
        } else if (statement instanceof Statement.Assign assign
                && Shape.rankOf(assign.target().type()) > 0) {
            return new Statement.Assign(assign.target(), named(assign.target().name(), assign.value(), before));
        } else if (statement instanceof Statement.Forall loop) {
            Expr low = Exprs.isHarmless(loop.low()) ? loop.low() : named("low", loop.low(), before);
            Expr high = Exprs.isHarmless(loop.high()) ? loop.high() : named("high", loop.high(), before);
            return StatementWalk.startingAt(loop, low, high, gather -> Exprs.same(gather.lowerBound(), loop.low()));
        }
        return statement;
    }

    private static boolean readsArrays(Expr expression) {
        return Trees.subexpressions(expression).anyMatch(part -> Shape.rankOf(part.type()) > 0);
    }

    private static Variable named(String name, Expr value, List<Statement> out) {
        if (value instanceof Variable variable) {
            return variable;
        }
        Variable variable = new Variable(name, value.type());
        out.add(new Statement.Let(variable, value));
        return variable;
    }
}
