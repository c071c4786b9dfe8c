package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
 * Swaps a loop with the reduction inside it, keeping one running total for each of its iterations. Every total still
 * takes its values in the same order, but neighbouring totals advance together, along rows and in vector instructions.
 * A program that has several faults in such a nest may meet another of them first.
 */
final class Interchange {
    /** Fewer totals do not pay for starting the loop over them so often. */
    private static final int FEWEST_TOTALS = 16;
    /** A step with more operations than this is not unrolled, and so not vectorised. */
    private static final int LARGEST_STEP = 100;

    private Interchange() {}

    /** Looks for a body of lets, a total with a constant start, a loop that only adds to it, and scalar work. */
    static List<Statement> apply(Statement.For outer) {
        List<Statement> body = outer.body();
        int at = 0;
        while (at < body.size()
                && (body.get(at) instanceof Statement.Let || body.get(at) instanceof Statement.Comment)) {
            at++;
        }
        if (at + 3 > body.size()
                || !(body.get(at) instanceof Statement.Declare declare)
                || !(body.get(at + 1) instanceof Statement.Assign start)
                || !(body.get(at + 2) instanceof Statement.For inner)
                || !start.target().equals(declare.target())
                || !(start.value() instanceof Expr.Constant)) {
            return List.of(outer);
        }
        List<Statement> prefix = body.subList(0, at);
        List<Statement> suffix = body.subList(at + 3, body.size());
        InnerLoop around = new InnerLoop(outer);
        boolean legal = InnerLoop.isCounted(outer)
                && Stream.of(outer.low(), outer.high(), inner.low(), inner.high())
                        .allMatch(around::isSteady)
                && Stream.of(prefix, inner.body(), suffix).allMatch(InnerLoop::isScalarWork)
                && onlyAddsTo(start.target(), inner.body())
                && Stream.concat(Trees.free(prefix).stream(), Trees.free(inner.body()).stream())
                        .noneMatch(read ->
                                around.isStored(read) || Trees.assigned(suffix).contains(read));
        return legal ? swap(around, prefix, start, inner, suffix).orElse(List.of(outer)) : List.of(outer);
    }

    private static boolean onlyAddsTo(Variable total, List<Statement> body) {
        return !body.isEmpty()
                && body.get(body.size() - 1) instanceof Statement.Assign step
                && step.target().equals(total)
                && body.subList(0, body.size() - 1).stream().allMatch(Statement.Let.class::isInstance);
    }

    private static Optional<List<Statement>> swap(
            InnerLoop outer,
            List<Statement> prefix,
            Statement.Assign start,
            Statement.For inner,
            List<Statement> suffix) {
        Variable total = start.target();
        Variable totals = new Variable(total.name() + "s", new Type.ArrayOf(total.type()));
        Expr soFar = Exprs.element(totals, outer.index(), Span.NONE);
        List<Statement> step = new ArrayList<>(Trees.substitute(inner.body(), Map.of(total, soFar)));
        Statement.Assign last = (Statement.Assign) step.remove(step.size() - 1);
        step.add(new Statement.Store(totals, outer.index(), last.value()));
        for (int k = prefix.size() - 1; k >= 0; k--) {
            if (prefix.get(k) instanceof Statement.Let let && Trees.free(step).contains(let.target())) {
                step.add(0, let);
            }
        }
        Statement.For across = outer.copy(outer.low(), outer.high(), step);
        if (!pays(across, inner)) {
            return Optional.empty();
        }
        List<Statement> finish = new ArrayList<>(prefix);
        finish.add(new Statement.Declare(total));
        finish.add(new Statement.Assign(total, soFar));
        finish.addAll(suffix);
        List<Statement> swapped = Rewrite.copy(List.of(
                new Statement.Comment(
                        "Advance the totals for all " + outer.index().name()
                                + " together. Each takes its values in the same order.",
                        Span.NONE),
                new Statement.Let(
                        totals, Expr.Apply.of(Primitive.FILL, totals.type(), outer.low(), outer.high(), start.value())),
                new Statement.For(inner.index(), inner.low(), inner.high(), inner.step(), List.of(across)),
                new Statement.For(outer.index(), outer.low(), outer.high(), 1, finish)));
        Expr span = Exprs.subtract(outer.high(), outer.low());
        Expr many = Exprs.and(
                Exprs.less(outer.low(), outer.high()), Exprs.lessEqual(Expr.Constant.of(FEWEST_TOTALS - 1), span));
        return Optional.of(List.of(new Statement.If(many, swapped, List.of(outer.loop()))));
    }

    /** The swapped loop must vectorise. Then it wins if the original walked down columns, or waited on each rounding. */
    private static boolean pays(Statement.For across, Statement.For inner) {
        Map<Variable, Expr> values = new HashMap<>();
        List<Statement> store = List.of();
        for (Statement statement : across.body()) {
            store = Trees.substitute(List.of(statement), values);
            if (Trees.subexpressions(store).count() > LARGEST_STEP) {
                return false;
            } else if (store.get(0) instanceof Statement.Let let) {
                values.put(let.target(), let.value());
            }
        }
        InnerLoop loop = new InnerLoop(new Statement.For(across.index(), across.low(), across.high(), 1, store));
        Predicate<Expr> alongRow = part -> part instanceof Expr.Apply element
                && Exprs.is(element, Primitive.ELEMENT)
                && loop.isInvariant(element.operand(0))
                && loop.offset(element.operand(1)).isPresent();
        // Reading a row beside the totals shows that they take no more room than the program already uses.
        return Trees.subexpressions(store).filter(alongRow).count() > 1
                && Vectors.suit(loop, alongRow.or(loop::isInvariant))
                && (Exprs.isFloating(((Statement.Store) store.get(0)).value().type())
                        || Trees.subexpressions(store)
                                .filter(alongRow)
                                .anyMatch(element ->
                                        Trees.reads(((Expr.Apply) element).operand(0), Set.of(inner.index()))));
    }
}
