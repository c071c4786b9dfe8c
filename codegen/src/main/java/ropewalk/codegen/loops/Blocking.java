package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Tiles a grid of sums whose rows all read the same rows of an operand, as those of a matrix product do. The totals of
 * a panel of rows advance together, through one tile of the operand at a time, and several rows take several terms
 * from each load. Every total still takes its terms in order.
 */
final class Blocking {
    private static final int PANEL_ROWS = 128;

    /**
     * The innermost loop takes {@code steps} terms for each of {@code rows} rows, and a tile has {@code depth} terms
     * of {@code width} totals.
     */
    private record Sizes(int rows, int steps, int width, int depth) {
        /** HotSpot vectorises a loop with one store, and takes long to start one. */
        static Sizes of(Operands operands) {
            return operands == Operands.LINED_UP ? new Sizes(1, 8, 2048, 24) : new Sizes(4, 4, 512, 96);
        }
    }

    private final Statement.For loop;
    private final List<Statement> before;
    private final List<Statement> after;
    private final Sum sum;
    private final Sizes sizes;
    private final int steps;
    private final Variable panel;

    private Blocking(Statement.For loop, int at, Sum sum, Sizes sizes) {
        this.loop = loop;
        this.before = loop.body().subList(0, at);
        this.after = loop.body().subList(at + 1, loop.body().size());
        this.sum = sum;
        this.sizes = sizes;
        this.steps = sum.stepsAtOnce(sizes.steps());
        this.panel = new Variable("panel", new Type.ArrayOf(sum.newTotals().type()));
    }

    static Optional<List<Statement>> apply(Statement.For loop, Operands operands) {
        return IntStream.range(0, loop.body().size())
                .boxed()
                .flatMap(at -> loop.body().get(at) instanceof Statement.For columns
                        ? Sum.of(columns).map(sum -> new Blocking(loop, at, sum, Sizes.of(operands))).stream()
                        : Stream.empty())
                .filter(blocking -> blocking.isLegal() && blocking.pays())
                .findFirst()
                .map(Blocking::blocked);
    }

    /** The terms of a row must not wait for anything else that the loop does. */
    private boolean isLegal() {
        InnerLoop around = new InnerLoop(loop);
        List<Statement> term = term(newRow(), loop.index(), sum.inner().index(), 1);
        Set<Variable> changing = new HashSet<>(Trees.bound(loop.body()));
        changing.addAll(Trees.assigned(loop.body()));
        changing.removeAll(List.of(sum.outer().index(), sum.inner().index()));
        return InnerLoop.isCounted(loop)
                && Stream.of(loop, sum.outer().loop(), sum.inner())
                        .allMatch(level -> around.isSteady(level.low()) && around.isSteady(level.high()))
                && InnerLoop.isScalarWork(term)
                && Trees.free(term).stream().noneMatch(read -> changing.contains(read) || around.isStored(read));
    }

    /** Storing a result for each total shows that a panel takes no more room than the program already uses. */
    private boolean pays() {
        return sum.suffix().stream().anyMatch(Statement.Store.class::isInstance)
                && sum.rowsRead(before).stream()
                        .anyMatch(row -> Trees.reads(row, Set.of(sum.inner().index()))
                                && !Trees.reads(row, Set.of(loop.index())));
    }

    private List<Statement> blocked() {
        List<Statement> panels = List.of(
                new Statement.Comment(
                        "Advance the totals of many rows together, a tile at a time. Each takes its values in the same"
                                + " order.",
                        Span.NONE),
                Strips.tiles(loop.index().name(), loop.low(), loop.high(), PANEL_ROWS, this::panel));
        return List.of(new Statement.If(sum.outer().isLong(), Rewrite.copy(panels), List.of(loop)));
    }

    private List<Statement> panel(Variable first, Variable last) {
        Statement.For terms = sum.inner();
        String i = loop.index().name();
        String k = terms.index().name();
        Variable rowsRest = new Variable(i + "Rest", Type.Scalar.LONG);
        Variable termsRest = new Variable(k + "Rest", Type.Scalar.LONG);
        Variable fresh = newRow();
        InnerLoop rows = new InnerLoop(loop);
        return List.of(
                new Statement.Let(panel, Expr.Apply.of(Primitive.ALLOCATE, panel.type(), first, last)),
                rows.copy(
                        first,
                        last,
                        List.of(
                                new Statement.Let(fresh, sum.newTotals()),
                                new Statement.Store(panel, loop.index(), fresh))),
                new Statement.Let(rowsRest, Strips.rest(first, last, sizes.rows())),
                new Statement.Let(termsRest, Strips.rest(terms.low(), terms.high(), steps)),
                tiles(first, rowsRest, termsRest),
                Strips.over(
                        i,
                        first,
                        last,
                        1,
                        row -> List.of(Strips.over(
                                k,
                                Exprs.choose(Exprs.less(row, rowsRest), termsRest, Strips.wide(terms.low())),
                                terms.high(),
                                1,
                                term -> across(
                                        row,
                                        1,
                                        term,
                                        1,
                                        sum.outer().low(),
                                        sum.outer().high())))),
                rows.copy(first, last, finish()));
    }

    private Statement tiles(Variable first, Variable rowsRest, Variable termsRest) {
        InnerLoop columns = sum.outer();
        String k = sum.inner().index().name();
        return Strips.tiles(
                columns.index().name(),
                columns.low(),
                columns.high(),
                sizes.width(),
                (left, right) -> List.of(Strips.tiles(
                        k,
                        sum.inner().low(),
                        Exprs.add(termsRest, -1),
                        sizes.depth(),
                        (low, high) -> List.of(Strips.over(
                                loop.index().name(),
                                first,
                                Exprs.add(rowsRest, -1),
                                sizes.rows(),
                                row -> List.of(Strips.over(
                                        k,
                                        low,
                                        high,
                                        steps,
                                        term -> across(row, sizes.rows(), term, steps, left, right))))))));
    }

    /** A loop over some totals of some rows. Its stores come last, so that a compiler sees that loads can be shared. */
    private List<Statement> across(Variable row, int rows, Variable term, int terms, Expr left, Expr right) {
        List<Statement> statements = new ArrayList<>();
        List<Statement> body = new ArrayList<>();
        List<Statement> stores = new ArrayList<>();
        for (int offset = 0; offset < rows; offset++) {
            Variable totals = newRow();
            statements.add(new Statement.Let(totals, Exprs.element(panel, Exprs.add(row, offset), Span.NONE)));
            body.addAll(Rewrite.copy(term(totals, Exprs.add(row, offset), term, terms)));
            Statement.Store store = (Statement.Store) body.remove(body.size() - 1);
            Variable value = new Variable(sum.total().name(), sum.total().type());
            body.add(new Statement.Let(value, store.value()));
            stores.add(new Statement.Store(totals, store.index(), value));
        }
        body.addAll(stores);
        statements.add(sum.outer().copy(left, right, body));
        return statements;
    }

    private List<Statement> term(Variable totals, Expr row, Expr first, int count) {
        return Trees.substitute(Sum.withLets(before, sum.steps(totals, first, count)), Map.of(loop.index(), row));
    }

    private List<Statement> finish() {
        Variable totals = newRow();
        List<Statement> body = new ArrayList<>(before);
        body.add(new Statement.Let(totals, Exprs.element(panel, loop.index(), Span.NONE)));
        body.add(sum.finish(totals));
        body.addAll(after);
        return body;
    }

    private Variable newRow() {
        return new Variable(sum.total().name() + "s", sum.newTotals().type());
    }
}
