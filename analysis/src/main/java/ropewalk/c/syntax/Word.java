package ropewalk.c.syntax;

import java.util.Set;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import ropewalk.source.Span;

/** A preprocessed token that knows where it came from. */
public final class Word extends CommonToken {
    /**
     * Where a token was written.
     *
     * @param own the token's text if it was written in place or in an argument, or else the macro's call
     * @param outer the outermost macro call that gave it, or else the token's text
     * @param argument which argument of that call it was written in, from 1, or else 0
     * @param opens the object-like macro whose replacement it begins
     * @param closes the one whose replacement it ends
     * @param tested the names in the conditional directives around it
     */
    public record Origin(
            Span own,
            Span outer,
            int argument,
            @Nullable String opens,
            @Nullable String closes,
            Set<String> tested) {}

    private final transient Origin origin;

    public Word(int type, String text, Origin origin) {
        super(type, text);
        this.origin = origin;
    }

    public Origin origin() {
        return origin;
    }

    public boolean is(String spelling) {
        return text.equals(spelling);
    }

    public static Origin originOf(Token token) {
        return ((Word) token).origin;
    }

    /** The text of a phrase, which lies inside a macro's call only if one argument holds all of it. */
    public static Span span(ParserRuleContext phrase) {
        Origin first = originOf(phrase.getStart());
        Origin last = originOf(phrase.getStop());
        return first.argument > 0 && first.argument == last.argument && first.outer.equals(last.outer)
                ? join(first.own, last.own)
                : outerSpan(phrase);
    }

    /** The text of a phrase, with the whole of each macro call that it touches. */
    public static Span outerSpan(ParserRuleContext phrase) {
        return join(originOf(phrase.getStart()).outer, originOf(phrase.getStop()).outer);
    }

    /** From one span to another, or only the first if they lie in different files. */
    public static Span join(Span first, Span last) {
        return first.source().equals(last.source())
                ? new Span(first.source(), Math.min(first.start(), last.start()), Math.max(first.end(), last.end()))
                : first;
    }
}
