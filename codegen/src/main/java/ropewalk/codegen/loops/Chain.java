package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ropewalk.ir.Expr;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/**
 * A loop whose body is scalar work around one inner loop, where each pass of the inner loop waits for the one before.
 * Up to the end of that loop an iteration changes only variables of its own, so several may run side by side.
 */
record Chain(InnerLoop outer, List<Statement> prefix, Statement inner, List<Statement> suffix) {
    /** A larger inner loop has enough to do in one pass. */
    private static final int LARGEST_PASS = 80;

    static Optional<Chain> of(Statement.For loop) {
        List<Statement> body = loop.body();
        int at = 0;
        while (at < body.size() && InnerLoop.isScalarWork(body.subList(at, at + 1))) {
            at++;
        }
        if (at == body.size() || !(body.get(at) instanceof Statement.While || body.get(at) instanceof Statement.For)) {
            return Optional.empty();
        }
        InnerLoop outer = new InnerLoop(loop);
        Statement inner = body.get(at);
        List<Statement> suffix = body.subList(at + 1, body.size());
        List<Statement> own = body.subList(0, at + 1);
        List<Statement> pass = new ArrayList<>();
        Trees.blocks(inner).forEach(pass::addAll);
        Trees.expressions(inner).forEach(held -> pass.add(new Statement.Let(new Variable("test", held.type()), held)));
        boolean legal = InnerLoop.isCounted(loop)
                && outer.isSteady(loop.low())
                && outer.isSteady(loop.high())
                && InnerLoop.isScalarWork(pass)
                && InnerLoop.isScalarWork(suffix)
                && Trees.subexpressions(pass).count() <= LARGEST_PASS
                && Trees.bound(own).containsAll(Trees.assigned(own))
                && Trees.statements(own).noneMatch(Statement.Store.class::isInstance)
                && Trees.free(own).stream()
                        .noneMatch(read ->
                                outer.isStored(read) || Trees.assigned(suffix).contains(read))
                && (!(inner instanceof Statement.While test)
                        || test.head().stream().allMatch(Statement.Let.class::isInstance));
        return legal ? Optional.of(new Chain(outer, body.subList(0, at), inner, suffix)) : Optional.empty();
    }

    /** The same parts for another index, with variables of their own. */
    Chain at(Expr index) {
        List<Statement> body = Rewrite.copy(Trees.substitute(outer.body(), Map.of(outer.index(), index)));
        int at = prefix.size();
        return new Chain(outer, body.subList(0, at), body.get(at), body.subList(at + 1, body.size()));
    }
}
