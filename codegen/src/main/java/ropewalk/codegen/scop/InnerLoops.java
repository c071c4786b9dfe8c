package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import ropewalk.ir.Expr;
import ropewalk.ir.Operation;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/**
 * Readies the innermost loops for a compiler's vectoriser.
 *
 * @param narrow tells the arrays whose elements are narrower than their type
 * @param marks of which those lose the claim to be vector loops that turn out not to be
 * @param rolled the indices of short loops that could not be written out
 */
record InnerLoops(Predicate<Variable> narrow, Symbols symbols, Map<Variable, LoopMark> marks, Set<Variable> rolled) {
    List<Statement> optimise(List<Statement> statements) {
        List<Statement> sunk = Rewrite.statements(
                statements, statement -> List.of(statement instanceof Statement.For loop ? sunk(loop) : statement));
        List<Statement> reused = block(sunk, new Facts(symbols, Trees.assigned(sunk), List.of()));
        Trees.statements(reused).forEach(statement -> {
            if (statement instanceof Statement.For loop && !canVectorise(loop)) {
                marks.computeIfPresent(
                        loop.index(),
                        (index, mark) ->
                                new LoopMark(mark.source(), mark.depth(), mark.parallel(), false, mark.accumulators()));
            }
        });
        return reused;
    }

    /** In a partial block, the independent loop moves inside the short ones whose bounds do not depend on it. */
    private Statement sunk(Statement.For loop) {
        LoopMark mark = marks.get(loop.index());
        if (mark != null
                && !mark.parallel()
                && loop.body().size() == 1
                && loop.body().get(0) instanceof Statement.For inner
                && rolled.contains(inner.index())
                && !Trees.reads(inner.low(), Set.of(loop.index()))
                && !Trees.reads(inner.high(), Set.of(loop.index()))) {
            return with(inner, List.of(sunk(with(loop, inner.body()))));
        }
        return loop;
    }

    static Statement.For with(Statement.For loop, List<Statement> body) {
        return new Statement.For(loop.index(), loop.low(), loop.high(), loop.step(), body);
    }

    private List<Statement> block(List<Statement> statements, Facts around) {
        List<Statement> out = new ArrayList<>();
        Facts facts = around;
        for (Statement statement : statements) {
            if (statement instanceof Statement.For loop) {
                LoopMark mark = marks.get(loop.index());

                out.addAll(
                        isStraight(loop.body()) && !rolled.contains(loop.index())
                                ? new CellReuse(narrow, facts, loop, mark != null && mark.parallel()).apply()
                                : List.of(with(loop, block(loop.body(), facts.within(loop)))));
            } else if (statement instanceof Statement.If choice) {
                out.add(new Statement.If(
                        choice.condition(),
                        block(choice.then(), facts.given(choice.condition())),
                        block(choice.otherwise(), facts)));
            } else {
                Facts known = facts;
                out.add(Rewrite.blocks(statement, inner -> block(inner, known)));
                facts = facts.after(statement);
            }
        }
        return out;
    }

    /** Whether statements hold no loop and call nothing of the user's. */
    private static boolean isStraight(List<Statement> body) {
        return Trees.statements(body)
                        .noneMatch(statement -> statement instanceof Statement.For
                                || statement instanceof Statement.While
                                || statement instanceof Statement.Call)
                && Trees.subexpressions(body)
                        .noneMatch(part ->
                                part instanceof Expr.Apply apply && apply.operation() instanceof Operation.Invoke);
    }

    private boolean canVectorise(Statement.For loop) {
        LoopMark mark = marks.get(loop.index());
        Set<Variable> carried = Trees.assigned(loop.body());
        carried.removeAll(Trees.bound(loop.body()));
        return mark != null
                && isStraight(loop.body())
                && mark.accumulators().stream()
                        .map(Accumulator::partial)
                        .toList()
                        .containsAll(carried);
    }
}
