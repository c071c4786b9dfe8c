package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.c.syntax.CParser.DoContext;
import ropewalk.c.syntax.CParser.ExpressionContext;
import ropewalk.c.syntax.CParser.ForContext;
import ropewalk.c.syntax.CParser.StatementContext;
import ropewalk.c.syntax.CParser.WhileContext;
import ropewalk.c.syntax.Word;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Step;
import ropewalk.source.Span;

/** Translates loops. A for loop is counted if it can be, and the others test a condition. */
final class Loops {
    private final Context context;
    private final Statements statements;
    private final Jumps jumps;
    private final Jumps.Target end;
    private final Jumps.Target next;

    /** Serves one loop. */
    Loops(Context context, Statements statements, Jumps jumps) {
        this.context = context;
        this.statements = statements;
        this.jumps = jumps;
        end = jumps.target("break");
        next = jumps.target("continue");
    }

    void whileLoop(WhileContext loop) {
        Span span = Word.outerSpan(loop);
        repeat(test(loop.expression()), body(loop.statement()), span);
    }

    void doLoop(DoContext loop) {
        Span span = Word.outerSpan(loop);
        List<Step> body = new ArrayList<>(body(loop.statement()));
        Context.Prepared<Expr> test = test(loop.expression());
        body.addAll(test.steps());
        if (test.result().equals(Exprs.FALSE)) {
            context.addAll(body);
        } else {
            body.add(leaveUnless(test.result(), Word.outerSpan(loop.expression())));
            context.add(new Step.While(Exprs.TRUE, List.copyOf(body), span));
        }
        context.addAll(end.label(span));
    }

    void forLoop(ForContext loop) {
        Span span = Word.outerSpan(loop);
        List<Step> start = context.collect(() -> {
            if (loop.declaration() != null) {
                statements.declare(loop.declaration());
            } else if (loop.first != null) {
                statements.perform(loop.first, Word.outerSpan(loop.first));
            }
        });
        List<Step> advance = loop.next == null
                ? List.of()
                : context.collect(() -> statements.perform(loop.next, Word.outerSpan(loop.next)));
        Counting counting = loop.test == null || jumps.enter(loop.statement())
                ? null
                : Counting.of(context, loop.test, advance).orElse(null);
        boolean added = counting != null && context.counters.add(counting.counter());
        List<Step> body = body(loop.statement());
        if (counting != null && added) {
            context.counters.remove(counting.counter());
        }
        Optional<List<Step>> counted =
                counting == null ? Optional.empty() : counting.steps(start, body, Word.outerSpan(loop.test), span);
        if (counted.isPresent()) {
            context.addAll(counted.get());
            context.addAll(end.label(span));
        } else {
            context.addAll(start);
            repeat(
                    test(loop.test),
                    Stream.concat(body.stream(), advance.stream()).toList(),
                    Statements.rest(span, start));
        }
    }

    private List<Step> body(StatementContext statement) {
        List<Step> steps = jumps.within(end, next, () -> statements.nested(statement));
        return Stream.concat(steps.stream(), next.label(Word.outerSpan(statement)).stream())
                .toList();
    }

    private Context.Prepared<Expr> test(@Nullable ExpressionContext test) {
        return context.prepare(() ->
                test == null ? Exprs.TRUE : context.operators.withWrappingSizes(() -> statements.condition(test)));
    }

    private void repeat(Context.Prepared<Expr> test, List<Step> body, Span span) {
        if (test.steps().isEmpty()) {
            context.add(new Step.While(test.result(), body, span));
        } else {
            List<Step> all = new ArrayList<>(test.steps());
            all.add(leaveUnless(test.result(), test.steps().get(0).span()));
            all.addAll(body);
            context.add(new Step.While(Exprs.TRUE, List.copyOf(all), span));
        }
        context.addAll(end.label(span));
    }

    private Step leaveUnless(Expr condition, Span span) {
        return new Step.If(Exprs.not(condition), List.of(new Step.Goto(end.use(), span)), List.of(), span);
    }
}
