package ropewalk.sisal.syntax;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import ropewalk.source.CompileError;
import ropewalk.source.Source;

/** The generated parser, stopped at the {@link Nesting} limit before it can overflow the stack. */
class ShallowParser extends SisalParser {
    private final Source source;
    private int depth;

    ShallowParser(TokenStream tokens, Source source) {
        super(tokens);
        this.source = source;
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        super.enterRule(context, state, rule);
        if (nests(rule)) {
            descend();
        }
    }

    @Override
    public void exitRule() {
        if (nests(getContext().getRuleIndex())) {
            depth--;
        }
        super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        super.enterRecursionRule(context, state, rule, precedence);
        descend();
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        depth--;
        super.unrollRecursionContexts(parent);
    }

    private static boolean nests(int rule) {
        return rule == RULE_type || rule == RULE_function;
    }

    private void descend() {
        if (++depth > Nesting.LIMIT) {
            throw new CompileError(Lexing.span(source, getCurrentToken(), getCurrentToken()), Nesting.TOO_DEEP);
        }
    }
}
