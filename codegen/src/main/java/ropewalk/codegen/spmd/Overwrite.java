package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;

/**
 * A row of a two-dimensional nest, rewritten to take the place of the same row of an operand. Of that row it reads only
 * the element that it is about to store and a few that are read beforehand, and other rows of the operand are fixed.
 *
 * @param possible whether the elements that are read beforehand are within the row
 * @param rest it ends in the loop along the row, whose body ends in its only store
 */
record Overwrite(Variable operand, Expr possible, Variable row, List<Statement.Let> beforehand, List<Statement> rest) {
    /** Finds the old row in the result, at the outer index, and overwrites it. */
    List<Statement> statements(Expr result, Expr index) {
        List<Statement> all = new ArrayList<>(List.of(new Statement.Let(row, Exprs.element(result, index, Span.NONE))));
        all.addAll(beforehand);
        all.addAll(rest);
        return Rewrite.copy(all);
    }

    /**
     * This step and the next, with one load and one store of each element. What the next reads beforehand is worked out
     * first, by itself.
     *
     * @param nextOperands the next step's variable for each that changes from step to step
     */
    Overwrite twice(Map<Variable, Variable> nextOperands) {
        List<Statement> own = new ArrayList<>(beforehand);
        own.addAll(rest);
        List<Statement> next = Rewrite.copy(Rewrite.rename(own, nextOperands));
        List<Statement> both = new ArrayList<>(rest.subList(0, rest.size() - 1));
        for (Statement statement : next.subList(0, beforehand.size())) {
            Statement.Let let = (Statement.Let) statement;
            both.addAll(element(((Expr.Apply) let.value()).operand(1), let.target()));
        }
        both.addAll(next.subList(beforehand.size(), next.size() - 1));
        Statement.For second = (Statement.For) next.get(next.size() - 1);
        Variable between = new Variable("between", Exprs.elementType(row.type()));
        Expr old = Exprs.element(row, second.index(), Span.NONE);
        List<Statement> body = element(second.index(), between);
        body.addAll(Rewrite.allExpressions(
                second.body(), held -> Rewrite.bottomUp(held, part -> Exprs.same(part, old) ? between : part)));
        both.add(new Statement.For(second.index(), second.low(), second.high(), 1, body));
        Expr nextPossible = Trees.substitute(possible, Map.copyOf(nextOperands));
        return new Overwrite(operand, Exprs.and(possible, nextPossible), row, beforehand, both);
    }

    /** Gives a variable the new element of a column, and does not store it. */
    private List<Statement> element(Expr column, Variable value) {
        Statement.For loop = (Statement.For) rest.get(rest.size() - 1);
        List<Statement> body =
                new ArrayList<>(Rewrite.copy(Trees.substitute(loop.body(), Map.of(loop.index(), column))));
        Statement.Store store = (Statement.Store) body.remove(body.size() - 1);
        body.add(new Statement.Let(value, store.value()));
        return body;
    }
}
