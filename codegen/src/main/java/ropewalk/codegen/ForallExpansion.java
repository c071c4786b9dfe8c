package ropewalk.codegen;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.lower.Accumulator;
import ropewalk.types.Type;

/** Replaces each forall by a counted loop that takes its iterations in order. */
final class ForallExpansion {
    private final Statement.Forall loop;
    private final List<Statement> before = new ArrayList<>();
    private final List<Statement> body = new ArrayList<>();
    private final List<Statement> after = new ArrayList<>();

    private ForallExpansion(Statement.Forall loop) {
        this.loop = loop;
    }

    static List<Statement> expand(List<Statement> statements) {
        return Rewrite.statements(
                statements,
                statement -> statement instanceof Statement.Forall loop
                        ? new ForallExpansion(loop).expand()
                        : List.of(statement));
    }

    private List<Statement> expand() {
        Expr low = once(loop.low(), "Low");
        Expr high = once(loop.high(), "High");
        body.addAll(loop.body());
        for (LoopResult result : loop.results()) {
            if (result instanceof LoopResult.Gather gather && gather.mask() == null) {
                buildInPlace(gather, low, high);
            } else {
                Accumulator accumulator = Accumulator.of(result);
                before.addAll(accumulator.before());
                body.add(accumulator.step(result.value(), result.mask()));
                after.addAll(accumulator.after());
            }
        }
        before.add(new Statement.For(loop.index(), low, high, 1, List.copyOf(body)));
        before.addAll(after);
        return before;
    }

    private Expr once(Expr bound, String suffix) {
        if (Exprs.isHarmless(bound)) {
            return bound;
        }
        Variable named = new Variable(loop.index().name() + suffix, bound.type());
        before.add(new Statement.Let(named, bound));
        return named;
    }

    /** With no mask the size is known, so each value goes straight to its place. */
    private void buildInPlace(LoopResult.Gather gather, Expr low, Expr high) {
        Type type = gather.target().type();
        Variable array = gather.target();
        if (!Exprs.same(gather.lowerBound(), loop.low())) {
            array = new Variable(array.name(), type);
            after.add(new Statement.Let(
                    gather.target(),
                    new Expr.Apply(Primitive.SET_LOWER, List.of(array, gather.lowerBound()), type, loop.span())));
        }
        before.add(new Statement.Let(array, new Expr.Apply(Primitive.ALLOCATE, List.of(low, high), type, loop.span())));
        body.add(new Statement.Store(array, loop.index(), gather.value()));
    }
}
