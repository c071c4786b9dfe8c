package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
 * A loop whose body is some lets, a total with a constant start, a loop that only adds to the total, and scalar work.
 * The totals of its iterations do not depend on each other, so they may advance together.
 */
record Sum(
        InnerLoop outer, List<Statement> prefix, Statement.Assign start, Statement.For inner, List<Statement> suffix) {
    /** A step with more operations than this is not unrolled, and so not vectorised. */
    private static final int LARGEST_STEP = 100;

    static Optional<Sum> of(Statement.For outer) {
        List<Statement> body = declaredLate(outer.body());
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
            return Optional.empty();
        }
        List<Statement> prefix = body.subList(0, at);
        List<Statement> suffix = body.subList(at + 3, body.size());
        InnerLoop around = new InnerLoop(outer);
        boolean legal = InnerLoop.isCounted(outer)
                && InnerLoop.isCounted(inner)
                && Stream.of(outer.low(), outer.high(), inner.low(), inner.high())
                        .allMatch(around::isSteady)
                && Stream.of(prefix, suffix).allMatch(InnerLoop::isScalarWork)
                && onlyAddsTo(start.target(), inner.body())
                && Stream.concat(Trees.free(prefix).stream(), Trees.free(inner.body()).stream())
                        .noneMatch(read ->
                                around.isStored(read) || Trees.assigned(suffix).contains(read));
        return legal ? Optional.of(new Sum(around, prefix, start, inner, suffix)) : Optional.empty();
    }

    /** The result of an if is declared ahead of the lets of its arm. */
    private static List<Statement> declaredLate(List<Statement> body) {
        List<Statement> moved = new ArrayList<>(body);
        for (int at = 0; at + 1 < moved.size(); at++) {
            if (moved.get(at) instanceof Statement.Declare && moved.get(at + 1) instanceof Statement.Let) {
                Collections.swap(moved, at, at + 1);
            }
        }
        return moved;
    }

    /** Whether a body ends by assigning the total, and otherwise changes only variables of its own. */
    private static boolean onlyAddsTo(Variable total, List<Statement> body) {
        if (body.isEmpty()) {
            return false;
        }
        List<Statement> before = body.subList(0, body.size() - 1);
        return body.get(body.size() - 1) instanceof Statement.Assign step
                && step.target().equals(total)
                && Trees.bound(before).containsAll(Trees.assigned(before))
                && Trees.statements(before).noneMatch(Statement.Store.class::isInstance)
                && InnerLoop.isScalarWorkInLoops(body);
    }

    Variable total() {
        return start.target();
    }

    /** Whether the term is itself made by a loop. */
    boolean isNested() {
        return !inner.body().subList(0, inner.body().size() - 1).stream().allMatch(Statement.Let.class::isInstance);
    }

    Expr newTotals() {
        return Expr.Apply.of(
                Primitive.FILL, new Type.ArrayOf(total().type()), outer.low(), outer.high(), start.value());
    }

    /** The body of a loop over the totals that takes some terms into each, from the one at {@code first} on. */
    List<Statement> steps(Variable totals, Expr first, int count) {
        List<Statement> steps = new ArrayList<>();
        Expr soFar = Exprs.element(totals, outer.index(), Span.NONE);
        for (int k = 0; k < count; k++) {
            if (k > 0) {
                Variable named = new Variable(total().name(), total().type());
                steps.add(new Statement.Let(named, soFar));
                soFar = named;
            }
            steps.addAll(Rewrite.copy(
                    Trees.substitute(inner.body(), Map.of(total(), soFar, inner.index(), Exprs.add(first, k)))));
            soFar = ((Statement.Assign) steps.remove(steps.size() - 1)).value();
        }
        steps.add(new Statement.Store(totals, outer.index(), soFar));
        return withLets(prefix, steps);
    }

    /** The statements, after those of the lets that they need. */
    static List<Statement> withLets(List<Statement> lets, List<Statement> statements) {
        List<Statement> all = new ArrayList<>(statements);
        for (int k = lets.size() - 1; k >= 0; k--) {
            if (lets.get(k) instanceof Statement.Let let && Trees.free(all).contains(let.target())) {
                all.add(0, let);
            }
        }
        return all;
    }

    /** The outer loop, given its finished totals. */
    Statement.For finish(Variable totals) {
        List<Statement> finish = new ArrayList<>(prefix);
        Expr value = Exprs.element(totals, outer.index(), Span.NONE);
        if (Trees.assigned(suffix).contains(total())) {
            finish.addAll(List.of(new Statement.Declare(total()), new Statement.Assign(total(), value)));
        } else {
            finish.add(new Statement.Let(total(), value));
        }
        finish.addAll(suffix);
        return outer.copy(outer.low(), outer.high(), finish);
    }

    /**
     * The rows along which a step reads as it goes over the totals, if it does so in vector instructions, with
     * {@code lets} and its own written out. Reading a row beside the totals also shows that they take no more room than
     * the program already uses.
     */
    List<Expr> rowsRead(List<Statement> lets) {
        if (isNested()) {
            return List.of();
        }
        Variable totals = new Variable("totals", new Type.ArrayOf(total().type()));
        Map<Variable, Expr> values = new HashMap<>();
        List<Statement> store = List.of();
        for (Statement statement : withLets(lets, steps(totals, inner.index(), 1))) {
            store = Trees.substitute(List.of(statement), values);
            if (Trees.subexpressions(store).count() > LARGEST_STEP) {
                return List.of();
            } else if (store.get(0) instanceof Statement.Let let) {
                values.put(let.target(), let.value());
            }
        }
        InnerLoop loop = new InnerLoop(new Statement.For(outer.index(), outer.low(), outer.high(), 1, store));
        Predicate<Expr> alongRow = loop::readsAlongRow;
        return Vectors.suit(loop, alongRow.or(loop::isInvariant))
                ? Trees.subexpressions(store)
                        .filter(alongRow)
                        .map(element -> ((Expr.Apply) element).operand(0))
                        .filter(row -> !row.equals(totals))
                        .toList()
                : List.of();
    }

    /** How many terms to take at once, up to a limit, so that the loop over the totals stays small. */
    int stepsAtOnce(int most) {
        long size = Trees.subexpressions(inner.body()).count();
        return isNested() ? 1 : Integer.highestOneBit((int) Math.max(1, Math.min(most, LARGEST_STEP * 3 / 2 / size)));
    }
}
