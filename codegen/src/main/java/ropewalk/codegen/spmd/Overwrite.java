package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Shape;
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

    static Optional<Overwrite> of(Nest nest, Variable operand) {
        List<Output> outputs = nest.spine().outputs();
        Statement.Forall inner = nest.spine().innermost();
        if (nest.depth() != 2
                || Shape.rankOf(operand.type()) != 2
                || outputs.size() != 1
                || !outputs.get(0).target().type().equals(operand.type())
                || !Trees.statements(inner.body()).allMatch(Overwrite::isSimple)) {
            return Optional.empty();
        }
        return new Rewriting(nest, operand).overwrite();
    }

    /** A body with loops gains more from the passes that an update in place would rule out. */
    private static boolean isSimple(Statement statement) {
        return !(statement instanceof Statement.Call)
                && (statement instanceof Statement.If || Trees.blocks(statement).isEmpty());
    }

    private static final class Rewriting {
        private final Nest nest;
        private final Variable operand;
        private final Variable outer;
        private final Statement.Forall inner;
        private final Set<Variable> local;
        private final Variable row;
        private final Map<Expr, Variable> readBeforehand = new LinkedHashMap<>();
        private final Map<Variable, Expr> rowNames = new HashMap<>();

        Rewriting(Nest nest, Variable operand) {
            this.nest = nest;
            this.operand = operand;
            this.outer = nest.spine().root().index();
            this.inner = nest.spine().innermost();
            this.local = Trees.bound(nest.spine().root().body());
            this.row = new Variable("row", Exprs.elementType(operand.type()));
        }

        Optional<Overwrite> overwrite() {
            Output output = nest.spine().outputs().get(0);
            List<Statement> element = new ArrayList<>(inner.body());
            element.add(new Statement.Store(row, inner.index(), output.term().value()));
            List<Statement> body = new ArrayList<>(nest.spine().statementsAt(0));
            body.add(new Statement.For(inner.index(), inner.low(), inner.high(), 1, element));
            List<Statement> unnamed = Rewrite.statements(body, this::withoutOwnRow);
            List<Statement> rewritten = Rewrite.allExpressions(
                    Trees.substitute(unnamed, rowNames), held -> Rewrite.bottomUp(held, this::inRow));
            long mentions =
                    Trees.subexpressions(rewritten).filter(operand::equals).count();
            if (mentions
                            != Trees.subexpressions(rewritten)
                                    .filter(this::isFixedRow)
                                    .count()
                    || !isSteady(inner.low())
                    || !isSteady(inner.high())) {
                return Optional.empty();
            }
            List<Statement.Let> beforehand = new ArrayList<>();
            readBeforehand.forEach(
                    (column, value) -> beforehand.add(new Statement.Let(value, Exprs.element(row, column, Span.NONE))));
            Expr possible = readBeforehand.keySet().stream()
                    .map(column ->
                            Exprs.and(Exprs.lessEqual(inner.low(), column), Exprs.lessEqual(column, inner.high())))
                    .reduce(Exprs.TRUE, Exprs::and);
            return Optional.of(new Overwrite(operand, possible, row, beforehand, rewritten));
        }

        /** The row is known to exist, so a let that only names it can go. */
        private List<Statement> withoutOwnRow(Statement statement) {
            if (statement instanceof Statement.Let let && isOwnRow(let.value())) {
                rowNames.put(let.target(), let.value());
                return List.of();
            }
            return List.of(statement);
        }

        private Expr inRow(Expr part) {
            if (!(part instanceof Expr.Apply read)
                    || !Exprs.is(read, Primitive.ELEMENT)
                    || !isOwnRow(read.operand(0))) {
                return part;
            }
            Expr column = read.operand(1);
            if (column.equals(inner.index())) {
                return read.with(List.of(row, column));
            }
            return isSteady(column)
                    ? readBeforehand.computeIfAbsent(
                            Exprs.withoutSpans(column), any -> new Variable("before", read.type()))
                    : part;
        }

        private boolean isOwnRow(Expr part) {
            return rowIndex(part).filter(outer::equals).isPresent();
        }

        private boolean isFixedRow(Expr part) {
            return rowIndex(part)
                    .filter(index -> !Trees.reads(index, local) && !Trees.reads(index, Set.of(outer)))
                    .isPresent();
        }

        private Optional<Expr> rowIndex(Expr part) {
            return part instanceof Expr.Apply read
                            && Exprs.is(read, Primitive.ELEMENT)
                            && read.operand(0).equals(operand)
                    ? Optional.of(read.operand(1))
                    : Optional.empty();
        }

        private boolean isSteady(Expr expression) {
            return Exprs.isHarmless(expression) && !Trees.reads(expression, local);
        }
    }
}
