package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Keeps the running totals of an innermost loop from standing in the way of vector instructions. */
final class Totals {
    private Totals() {}

    /** Each loop that results goes through {@code pass}. */
    static List<Statement> apply(InnerLoop loop, Operands operands, Function<InnerLoop, List<Statement>> pass) {
        return operands == Operands.LINED_UP
                ? apart(loop)
                        .map(parts -> parts.stream()
                                .flatMap(part -> pass.apply(new InnerLoop(part)).stream())
                                .toList())
                        .orElseGet(() -> pass.apply(loop))
                : byOrdinals(loop, pass);
    }

    /** HotSpot takes a loop that stores or one that reduces, so the second reads what the first has stored. */
    private static Optional<List<Statement.For>> apart(InnerLoop loop) {
        List<Statement> lets = only(Statement.Let.class, loop);
        List<Statement> totals = only(Statement.Assign.class, loop);
        List<Statement> stores = only(Statement.Store.class, loop);
        List<Statement> storing = Stream.concat(lets.stream(), stores.stream()).toList();
        if (totals.isEmpty()
                || stores.size() != 1
                || storing.size() + totals.size() != loop.body().size()
                || !Collections.disjoint(Trees.free(storing), Trees.assigned(totals))
                || !Collections.disjoint(Trees.bound(loop.body()), Trees.assigned(totals))) {
            return Optional.empty();
        }
        Statement.Store store = (Statement.Store) stores.get(0);
        List<Statement> first = Sum.withLets(lets, stores);
        InnerLoop alone = new InnerLoop(new Statement.For(loop.index(), loop.low(), loop.high(), 1, first));
        Predicate<Expr> isOperand = part -> alone.isInvariant(part) || alone.readsAlongRow(part);
        if (!store.index().equals(loop.index())
                || Trees.subexpressions(loop.body()).filter(loop::isStored).count() > 1
                || !Vectors.suit(alone, isOperand)) {
            return Optional.empty();
        }
        Expr stored = Exprs.element(store.array(), store.index(), Span.NONE);
        List<Statement> known = lets.stream()
                .map(Statement.Let.class::cast)
                .<Statement>map(
                        let -> let.target().equals(store.value()) ? new Statement.Let(let.target(), stored) : let)
                .toList();
        List<Statement> second = Sum.withLets(known, totals);
        // A let that neither loop needs might have faulted.
        return lets.stream().allMatch(let -> first.contains(let) || second.contains(let))
                ? Optional.of(
                        List.of(loop.copy(loop.low(), loop.high(), first), loop.copy(loop.low(), loop.high(), second)))
                : Optional.empty();
    }

    private static List<Statement> only(Class<? extends Statement> kind, InnerLoop loop) {
        return loop.body().stream().filter(kind::isInstance).toList();
    }

    /** The greatest of some reals is found among their ordinals, and the least among those of their negations. */
    private static List<Statement> byOrdinals(InnerLoop loop, Function<InnerLoop, List<Statement>> pass) {
        List<Statement> before = new ArrayList<>();
        List<Statement> body = new ArrayList<>();
        List<Statement> after = new ArrayList<>();
        for (Statement statement : loop.body()) {
            if (statement instanceof Statement.Assign step && isExtreme(step, loop)) {
                Variable total = step.target();
                Expr.Apply pair = (Expr.Apply) step.value();
                UnaryOperator<Expr> signed = real ->
                        Exprs.is(pair, Primitive.MAXIMUM) ? real : Expr.Apply.of(Primitive.NEGATE, real.type(), real);
                Type width = total.type() == Type.Scalar.DOUBLE ? Type.Scalar.LONG : Type.Scalar.INTEGER;
                Variable top = new Variable(total.name() + "Ordinal", width);
                Expr term = Expr.Apply.of(Primitive.ORDINAL, width, signed.apply(pair.operand(1)));
                before.add(new Statement.Declare(top));
                before.add(new Statement.Assign(top, Expr.Apply.of(Primitive.ORDINAL, width, signed.apply(total))));
                body.add(new Statement.Assign(top, Expr.Apply.of(Primitive.MAXIMUM, width, top, term)));
                after.add(new Statement.Assign(
                        total, signed.apply(Expr.Apply.of(Primitive.FROM_ORDINAL, total.type(), top))));
            } else {
                body.add(statement);
            }
        }
        before.addAll(pass.apply(new InnerLoop(new Statement.For(loop.index(), loop.low(), loop.high(), 1, body))));
        before.addAll(after);
        return before;
    }

    /** Whether a step takes a term into a greatest or least real, which the loop does not otherwise touch. */
    private static boolean isExtreme(Statement.Assign step, InnerLoop loop) {
        Variable total = step.target();
        List<Statement> others = new ArrayList<>(loop.body());
        others.remove(step);
        return Exprs.isFloating(total.type())
                && step.value() instanceof Expr.Apply pair
                && (Exprs.is(pair, Primitive.MAXIMUM) || Exprs.is(pair, Primitive.MINIMUM))
                && pair.operand(0).equals(total)
                && !Trees.reads(pair.operand(1), Set.of(total))
                && !Trees.mentioned(others).contains(total)
                && !Trees.bound(others).contains(total);
    }
}
