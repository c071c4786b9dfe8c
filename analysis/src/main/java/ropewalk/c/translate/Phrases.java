package ropewalk.c.translate;

import java.util.HashSet;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import ropewalk.c.syntax.CLexer;
import ropewalk.c.syntax.CParser.BracketedContext;
import ropewalk.c.syntax.CParser.ExpressionContext;
import ropewalk.c.syntax.CParser.NameContext;
import ropewalk.c.syntax.CParser.ParenthesisedContext;
import ropewalk.c.syntax.CParser.PrefixContext;
import ropewalk.c.syntax.CParser.TermContext;
import ropewalk.parsing.ParseTrees;

/** Looks through brackets in the parse tree. */
final class Phrases {
    private Phrases() {}

    /** A term without the brackets around it. */
    static TermContext bare(TermContext term) {
        return term instanceof ParenthesisedContext brackets
                        && brackets.expression().getChildCount() == 1
                ? bare(brackets.expression().term(0))
                : term;
    }

    /** A term with the brackets around it. */
    static ParserRuleContext withBrackets(ParserRuleContext term) {
        return term.getParent() instanceof ExpressionContext list
                        && list.getChildCount() == 1
                        && list.getParent() instanceof ParenthesisedContext brackets
                ? withBrackets(brackets)
                : term;
    }

    /** The names that stand directly after a unary {@code &}, or among the operands of assembly code. */
    static Set<String> addressed(ParserRuleContext phrase) {
        Set<String> names = new HashSet<>();
        ParseTrees.all(phrase, ParserRuleContext.class).forEach(part -> {
            if (part instanceof PrefixContext prefix
                    && prefix.op.getText().equals("&")
                    && bare(prefix.term()) instanceof NameContext name) {
                names.add(name.getText());
            } else if (part instanceof BracketedContext operands) {
                operands.getTokens(CLexer.NAME).forEach(name -> names.add(name.getText()));
            }
        });
        return names;
    }
}
