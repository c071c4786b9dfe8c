package ropewalk.sisal.syntax;

import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Makes lexers whose offsets are those of a Java string. */
public final class Lexing {
    private static final Pattern SURROGATE_PAIR = Pattern.compile("[\\x{10000}-\\x{10FFFF}]");

    private Lexing() {}

    public static SisalLexer lexer(String text) {
        // ANTLR counts code points, so one that takes two chars is given to it as two.
        return new SisalLexer(
                CharStreams.fromString(SURROGATE_PAIR.matcher(text).replaceAll("\uFFFD\uFFFD")));
    }

    public static boolean isReservedWord(Token token) {
        String spelling = SisalLexer.VOCABULARY.getLiteralName(token.getType());
        return spelling != null && Character.isLetter(spelling.charAt(1));
    }

    public static Span span(Source source, Token first, Token last) {
        return new Span(source, first.getStartIndex(), last.getStopIndex() + 1);
    }
}
