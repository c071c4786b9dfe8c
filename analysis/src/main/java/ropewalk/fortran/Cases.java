package ropewalk.fortran;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Statement;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.Terms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.parsing.Parsing;
import ropewalk.procedure.Step;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** One SELECT CASE construct as a chain of choices, with the default last. */
final class Cases {
    private final Blocks blocks;
    private final Statement opening;
    private final Expressions expressions;
    private final List<Step> fallback = new ArrayList<>();

    Cases(Blocks blocks, Statement opening) {
        this.blocks = blocks;
        this.opening = opening;
        this.expressions = blocks.expressions;
    }

    void translate() {
        Phrase text = opening.rest().group();
        List<Expr> selector = new ArrayList<>();
        blocks.opaques.attempt(
                List.of(text),
                opening.span(),
                () -> selector.add(
                        expressions.emitter.once(expressions.scalar(Terms.expression(text)), opening.span())));
        blocks.next(opening, "END SELECT");
        arms(selector.stream().findFirst(), opening);
    }

    /** The arms from the latest statement on. The first has the span of the whole construct. */
    private void arms(Optional<Expr> selector, Statement start) {
        Statement arm = blocks.latest();
        if (arm.keyword() != Keyword.CASE) {
            blocks.expect(opening, Keyword.END_SELECT);
            expressions.emitter.addAll(fallback);
        } else if (arm.rest().startsWith("default")) {
            fallback.addAll(blocks.until(opening, Keyword.END_SELECT));
            blocks.deeper(arm, () -> arms(selector, start));
        } else {
            Phrase values = arm.rest().group();
            Expr chosen = blocks.opaques.evaluate(
                    values,
                    Type.Scalar.BOOLEAN,
                    arm.span(),
                    () -> matches(
                            selector.orElseThrow(() -> new Unanalysable("a case of what cannot be analysed")), values));
            List<Step> then = blocks.until(opening, Keyword.END_SELECT);
            List<Step> otherwise =
                    expressions.emitter.collect(() -> blocks.deeper(arm, () -> arms(selector, blocks.latest())));
            expressions.emitter.add(new Step.If(chosen, then, otherwise, start.through(blocks.latest())));
        }
    }

    private Expr matches(Expr selector, Phrase values) {
        List<Term> terms = Terms.list(values);
        if (terms.size() > Blocks.DEEPEST) {
            throw Parsing.tooDeep(values.span());
        }
        Expr any = Exprs.FALSE;
        for (Term term : terms) {
            Span span = term.span();
            if (term instanceof Term.Range range) {
                Expr above = range.first() == null ? Exprs.TRUE : test(">=", selector, range.first(), span);
                Expr below = range.last() == null ? Exprs.TRUE : test("<=", selector, range.last(), span);
                any = Exprs.or(any, Exprs.and(above, below));
            } else {
                any = Exprs.or(
                        any, test(selector.type() == Type.Scalar.BOOLEAN ? ".eqv." : "==", selector, term, span));
            }
        }
        return any;
    }

    private Expr test(String operator, Expr selector, Term value, Span span) {
        return Operators.binary(operator, selector, expressions.constant(value), span);
    }
}
