package ropewalk.fortran;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Terms;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Puts an opaque step in the place of what cannot be analysed, with every variable and procedure that its text names. */
final class Opaques {
    private final Expressions expressions;
    private final Emitter emitter;

    Opaques(Expressions expressions) {
        this.expressions = expressions;
        this.emitter = expressions.emitter;
    }

    /** Keeps the steps of some work, and tells so, unless it meets something unanalysable. */
    boolean attempt(List<Phrase> text, Span span, Runnable work) {
        try {
            emitter.addAll(emitter.collect(work));
            return true;
        } catch (Unanalysable cause) {
            add(cause.phrase(), text, List.of(), span);
            return false;
        }
    }

    /** A value that control depends on. If it is unanalysable, an opaque step leaves it in a new variable. */
    Expr evaluate(Phrase text, Type otherwise, Span span, Supplier<Expr> work) {
        List<Expr> result = new ArrayList<>();
        try {
            emitter.addAll(emitter.collect(() -> result.add(work.get())));
            return result.get(0);
        } catch (Unanalysable cause) {
            return outcome(cause.phrase(), List.of(text), otherwise, span);
        }
    }

    Expr condition(Phrase text, Span span) {
        return evaluate(text, Type.Scalar.BOOLEAN, span, () -> expressions.condition(Terms.expression(text)));
    }

    /** An opaque step, and a new variable that it sets. */
    Variable outcome(String cause, List<Phrase> text, Type type, Span span) {
        Variable outcome = emitter.temporary("outcome", type, List.of(), span);
        add(cause, text, List.of(outcome), span);
        return outcome;
    }

    void add(String cause, List<Phrase> text, List<Variable> also, Span span) {
        Set<Variable> mentions = new LinkedHashSet<>(also);
        Set<String> calls = new LinkedHashSet<>();
        Set<Entity> seen = new HashSet<>();
        Deque<Phrase> pending = new ArrayDeque<>(text);
        while (!pending.isEmpty()) {
            for (Terms.Mention mention : Terms.mentions(pending.pop())) {
                Optional<Entity> entity = expressions.entity(mention.name());
                Optional<Scope> callee = new Calls(expressions).callee(mention.name());
                boolean applied = mention.next() == '(';
                if (callee.isPresent()
                        && entity.map(known -> !known.isVariable() || (applied && !known.isArray()))
                                .orElse(true)) {
                    calls.add(callee.get().name);
                } else {
                    expressions.boundTo(mention.name()).ifPresent(mentions::add);
                    entity.or(() -> implicit(mention)).filter(seen::add).ifPresent(known -> {
                        pending.addAll(known.implied);
                        mention(known, mentions);
                    });
                }
            }
        }
        emitter.add(new Step.Opaque(cause, Collections.unmodifiableSet(mentions), List.copyOf(calls), span));
    }

    /** A new name may be a variable that is first met here, as in READ *, N. */
    private Optional<Entity> implicit(Terms.Mention mention) {
        Scope scope = expressions.scope;
        return mention.next() != '('
                        && scope.implicit.containsKey(mention.name().name().charAt(0))
                ? Optional.of(scope.resolve(mention.name()))
                : Optional.empty();
    }

    private void mention(Entity entity, Set<Variable> mentions) {
        if (entity.isVariable()) {
            mentions.add(expressions.variables.variable(entity));
            if (!entity.dummy) {
                mentions.addAll(expressions.variables.layoutOfUsed(entity).descriptor());
            }
        }
    }
}
