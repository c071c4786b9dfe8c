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
import ropewalk.parsing.Typed;
import ropewalk.procedure.Step;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The statements that open no construct. */
final class Actions {
    final Assignments assignments;

    private final Expressions expressions;
    private final Emitter emitter;
    private final Opaques opaques;

    Actions(Expressions expressions) {
        this.expressions = expressions;
        this.emitter = expressions.emitter;
        this.opaques = new Opaques(expressions);
        this.assignments = new Assignments(expressions);
    }

    void translate(Statement statement, boolean outermost) {
        Span span = statement.span();
        Phrase rest = statement.rest();
        switch (statement.keyword()) {
            case CONTINUE -> rest.requireEmpty();
            case GO_TO -> jump(rest, span);
            case RETURN -> {
                if (!rest.isEmpty()) {
                    opaques.add("an alternate return", statement.operands(), List.of(), span);
                }
                emitter.add(exit(span));
            }
            case STOP, ERROR_STOP -> emitter.add(new Step.Stop(span));
            default -> {
                if (!opaques.attempt(statement.operands(), span, () -> analyse(statement, outermost))) {
                    branches(statement);
                }
            }
        }
    }

    Step exit(Span span) {
        Entity result = expressions.scope.result;
        return new Step.Return(result == null ? null : expressions.variables.variable(result), span);
    }

    private void analyse(Statement statement, boolean outermost) {
        Keyword keyword = statement.keyword();
        Phrase rest = statement.rest();
        switch (keyword) {
            case ASSIGNMENT -> assignments.assign(statement);
            case ALLOCATE -> assignments.allocate(statement, outermost);
            case DEALLOCATE -> assignments.deallocate(statement, outermost);
            case CALL -> call(Terms.expression(rest), statement);
            case PRINT -> {
                if (!rest.text().equals("*") && !rest.startsWith("*,")) {
                    throw new Unanalysable("formatted output");
                }
                print(rest.from(1), statement.span());
            }
            case WRITE -> {
                if (!rest.group().text().matches("(unit=)?[*6],(fmt=)?\\*")) {
                    throw new Unanalysable("a WRITE statement with a format or to a file");
                }
                print(rest.afterGroup(), statement.span());
            }
            case WHERE, FORALL, NULLIFY, PAUSE -> throw new Unanalysable("a " + keyword.title() + " statement");
            default -> {
                if (keyword.isInputOutput()) {
                    throw new Unanalysable("the " + keyword.title() + " statement");
                }
                throw statement.error(misplaced(keyword));
            }
        }
    }

    private static String misplaced(Keyword keyword) {
        if (keyword == Keyword.UNKNOWN) {
            return "this is not a Fortran statement";
        }
        return keyword.isSpecification()
                ? "a declaration must come before the first executable statement"
                : keyword.title() + " is out of place here";
    }

    private void call(Term term, Statement statement) {
        Calls calls = new Calls(expressions);
        if (term instanceof Term.Name name) {
            emitter.add(calls.subroutine(name, List.of(), statement.span()));
        } else if (term instanceof Term.Applied applied) {
            emitter.add(calls.subroutine(applied.name(), applied.arguments(), statement.span()));
        } else if (term instanceof Term.Other other) {
            throw new Unanalysable("a call of " + other.cause());
        } else {
            throw statement.error("expected the name of a subroutine and its arguments after CALL");
        }
    }

    private void print(Phrase list, Span span) {
        List<Expr> items = new ArrayList<>();
        List<Term> terms = Terms.list(list.without(","));
        boolean counts = terms.stream().anyMatch(term -> ImpliedDo.of(term).isPresent());
        for (Term item : terms) {
            if (item instanceof Term.Text text) {
                items.add(new Expr.Constant(new Type.ArrayOf(Type.Scalar.CHARACTER), text.value()));
                continue;
            }
            Optional<ImpliedDo> loop = ImpliedDo.of(item);
            Value value = expressions.value(loop.isPresent() ? new Term.Constructor(List.of(item), item.span()) : item);
            if (value.rank() == 0) {
                // An implied DO further on may change a counter before the line is printed.
                items.add(counts ? emitter.store("item", value, span) : value.element());
            } else if (item instanceof Term.Name name) {
                items.add(expressions.variables.variable(expressions.scope.resolve(name)));
            } else {
                items.add(emitter.store("items", value, span));
            }
            loop.ifPresent(control -> advance(control, value.shape().get(0), span));
        }
        emitter.add(new Step.Print(List.copyOf(items), span));
    }

    /** In an output list, an implied DO leaves its counter as a DO loop does. */
    private void advance(ImpliedDo loop, Expr trips, Span span) {
        Expr counter = Typed.integer(assignments.target(loop.counter()).element(), "the counter", span);
        Expr gone = Exprs.multiply(Exprs.maximum(trips, Expr.Constant.of(0)), expressions.index(loop.step()));
        emitter.add(new Step.Assign(
                counter, Exprs.cast(Exprs.add(expressions.index(loop.first()), gone), counter.type()), span));
    }

    /** The labels to which an opaque statement may go on, as with END= or an alternate return. */
    private void branches(Statement statement) {
        boolean call = statement.keyword() == Keyword.CALL;
        Phrase list = call ? statement.rest().afterWord() : statement.rest();
        if ((call || statement.keyword().isInputOutput()) && list.startsWith("(")) {
            for (Phrase item : list.group().split(",")) {
                if (item.text().matches(call ? "\\*[0-9]+" : "(end|err|eor)=[0-9]+")) {
                    Span span = statement.span();
                    Expr taken = opaques.outcome("a jump on " + item.text(), List.of(), Type.Scalar.BOOLEAN, span);
                    emitter.add(new Step.If(taken, List.of(Jumps.to(item.from(call ? 1 : 4), span)), List.of(), span));
                }
            }
        }
    }

    private void jump(Phrase rest, Span span) {
        if (!rest.startsWith("(")) {
            emitter.add(Jumps.to(rest, span));
            return;
        }
        Expr selector = Typed.integer(selector(rest.afterGroup().without(","), span), "the selector", span);
        List<Phrase> labels = rest.group().split(",");
        for (int k = 0; k < labels.size(); k++) {
            Expr chosen = Typed.compare("==", selector, Expr.Constant.of(k + 1), span);
            emitter.add(new Step.If(chosen, List.of(Jumps.to(labels.get(k), span)), List.of(), span));
        }
    }

    void arithmeticIf(Statement statement) {
        Span span = statement.span();
        List<Phrase> labels = statement.rest().afterGroup().split(",");
        if (labels.size() != 3) {
            throw statement.error("expected THEN, a statement or three labels after the condition");
        }
        Expr value = selector(statement.rest().group(), span);
        Expr zero = Expr.Constant.of(0);
        Step rest = new Step.If(
                Typed.compare("==", value, zero, span),
                List.of(Jumps.to(labels.get(1), span)),
                List.of(Jumps.to(labels.get(2), span)),
                span);
        emitter.add(new Step.If(
                Typed.compare("<", value, zero, span), List.of(Jumps.to(labels.get(0), span)), List.of(rest), span));
    }

    /** A scalar that several tests will read. */
    private Expr selector(Phrase text, Span span) {
        return opaques.evaluate(
                text, Type.Scalar.INTEGER, span, () -> emitter.once(expressions.scalar(Terms.expression(text)), span));
    }
}
