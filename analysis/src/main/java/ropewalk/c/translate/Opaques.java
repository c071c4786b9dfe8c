package ropewalk.c.translate;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import ropewalk.c.syntax.CParser.AssignmentContext;
import ropewalk.c.syntax.CParser.BlockContext;
import ropewalk.c.syntax.CParser.CallContext;
import ropewalk.c.syntax.CParser.ExpressionContext;
import ropewalk.c.syntax.CParser.NameContext;
import ropewalk.c.syntax.CParser.PostfixContext;
import ropewalk.c.syntax.CParser.PrefixContext;
import ropewalk.c.syntax.CParser.SubscriptContext;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Variable;
import ropewalk.parsing.ParseTrees;
import ropewalk.procedure.Step;
import ropewalk.source.Span;

/** Makes the steps that stand for what is not numerical. */
final class Opaques {
    private final Context context;

    Opaques(Context context) {
        this.context = context;
    }

    /** Adds the steps of some work, or else one opaque step for its phrase, which may assign the targets. */
    void attempt(ParserRuleContext phrase, Span span, Set<Variable> targets, Runnable work) {
        try {
            context.addAll(context.collect(work));
        } catch (NotNumerical e) {
            add(e, phrase, span, targets);
        }
    }

    /** The value of a phrase in a type, which an opaque step works out if need be. */
    Value value(ParserRuleContext phrase, Arithmetic type, Supplier<Value> work) {
        try {
            Context.Prepared<Value> prepared = context.prepare(() -> Conversions.convert(work.get(), type));
            context.addAll(prepared.steps());
            return prepared.result();
        } catch (NotNumerical e) {
            Span span = Word.outerSpan(phrase);
            Variable result = context.temporary("outcome", type, span);
            add(e, phrase, span, Set.of(result));
            return new Value(result, type);
        }
    }

    void add(NotNumerical reason, ParserRuleContext phrase, Span span, Set<Variable> targets) {
        Set<Variable> mentions = new LinkedHashSet<>(targets);
        Set<Variable> assigned = new HashSet<>(targets);
        Set<String> calls = new LinkedHashSet<>();
        boolean declares = !ParseTrees.all(phrase, BlockContext.class).isEmpty();
        boolean stores = !(phrase instanceof ExpressionContext)
                || !ParseTrees.all(phrase, AssignmentContext.class).isEmpty();
        for (NameContext name : ParseTrees.all(phrase, NameContext.class)) {
            Symbol symbol = context.symbols.find(name.getText());
            if (context.defined.contains(name.getText()) && (symbol == null || symbol.type instanceof CType.Function)) {
                calls.add(name.getText());
            } else if (symbol == null && !declares && !isCalled(name)) {
                undeclared(name);
            } else if (symbol != null && symbol.variable != null && symbol.constant == null) {
                mentions.add(symbol.variable);
                if (isAssigned(name)) {
                    assigned.add(symbol.variable);
                }
                // A restrict pointer stays alone until it is copied.
                symbol.escapes |= leaksAddress(name, symbol) && (stores || !symbol.type.isPointer());
            }
        }
        Step.Opaque step = new Step.Opaque(reason.phrase(), mentions, List.copyOf(calls), span);
        context.invariance.assigns(step, assigned);
        context.add(step);
    }

    /** It is an error, unless a header that was not read may declare it. */
    NotNumerical undeclared(NameContext name) {
        if (context.text.unread().isEmpty()) {
            context.problems.error(Word.span(name), name.getText() + " is not declared");
        }
        return new NotNumerical("a use of " + name.getText() + ", which no header that was read declares");
    }

    private static boolean isCalled(NameContext name) {
        return name.getParent() instanceof CallContext;
    }

    private static boolean isAssigned(NameContext name) {
        ParserRuleContext operand = Phrases.withBrackets(name);
        ParserRuleContext user = operand.getParent();
        return user instanceof PostfixContext
                || (user instanceof PrefixContext prefix
                        && Set.of("++", "--", "&").contains(prefix.op.getText()))
                || (user instanceof AssignmentContext assignment
                        && assignment.term(0).equals(operand));
    }

    private static boolean leaksAddress(NameContext name, Symbol symbol) {
        ParserRuleContext use = Phrases.withBrackets(name);
        int subscripts = 0;
        while (use.getParent() instanceof SubscriptContext subscript
                && subscript.term().equals(use)) {
            use = Phrases.withBrackets(subscript);
            subscripts++;
        }
        if (use.getParent() instanceof PrefixContext prefix
                && Set.of("&", "sizeof").contains(prefix.op.getText())) {
            return prefix.op.getText().equals("&");
        }
        return subscripts < symbol.type.layers().size() && !isAssigned(name);
    }
}
