package ropewalk.looplanguage;

import java.util.List;
import org.antlr.v4.runtime.Token;
import ropewalk.parsing.Parsing;
import ropewalk.source.Lexeme;
import ropewalk.source.Lexeme.Kind;

/** Cuts text in the loop language into the pieces that an editor colours. */
public final class LoopTokens {
    private static final List<String> TYPES = List.of("symbol", "array", "scalar", "index");

    private LoopTokens() {}

    /** The pieces of any text, in order. Blanks and characters that the language does not use belong to none. */
    public static List<Lexeme> of(String text) {
        return new LoopLexer(Parsing.characters(text))
                .getAllTokens().stream()
                        .filter(token -> token.getType() != LoopLexer.STRAY)
                        .map(token -> new Lexeme(kindOf(token), token.getStartIndex(), token.getStopIndex() + 1))
                        .toList();
    }

    private static Kind kindOf(Token token) {
        String text = token.getText();
        return switch (token.getType()) {
            case LoopLexer.NAME -> Expressions.isFunction(text) ? Kind.BUILT_IN : Kind.NAME;
            case LoopLexer.WHOLE, LoopLexer.REAL -> Kind.NUMBER;
            case LoopLexer.COMMENT, LoopLexer.UNCLOSED_COMMENT -> Kind.COMMENT;
            default -> {
                Kind word = TYPES.contains(text) ? Kind.TYPE : Kind.KEYWORD;
                yield Character.isLetter(text.charAt(0)) ? word : Kind.OPERATOR;
            }
        };
    }
}
