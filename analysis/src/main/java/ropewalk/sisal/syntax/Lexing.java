package ropewalk.sisal.syntax;

import java.util.List;
import org.antlr.v4.runtime.Token;
import ropewalk.parsing.Parsing;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Makes lexers whose offsets are those of a Java string. */
public final class Lexing {

    private Lexing() {}

    public static SisalLexer lexer(String text) {
        return new SisalLexer(Parsing.characters(text));
    }

    /** All the tokens of a text, comments included. */
    public static List<Token> tokens(String text) {
        return List.copyOf(lexer(text).getAllTokens());
    }

    /** The tokens that the parser sees. */
    public static List<Token> code(String text) {
        return tokens(text).stream()
                .filter(token -> token.getType() != SisalLexer.COMMENT)
                .toList();
    }

    public static boolean isReservedWord(Token token) {
        return isReservedWord(token.getType());
    }

    public static boolean isReservedWord(int type) {
        String spelling = spelling(type);
        return !spelling.isEmpty() && Character.isLetter(spelling.charAt(0));
    }

    /** Empty for a type of token that has many spellings. */
    public static String spelling(int type) {
        String quoted = SisalLexer.VOCABULARY.getLiteralName(type);
        return quoted == null ? "" : quoted.substring(1, quoted.length() - 1);
    }

    public static Span span(Source source, Token first, Token last) {
        return new Span(source, first.getStartIndex(), last.getStopIndex() + 1);
    }
}
