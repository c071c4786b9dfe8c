package ropewalk.sisal;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import ropewalk.sisal.syntax.Lexing;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.sisal.translate.BuiltIn;
import ropewalk.source.Lexeme;
import ropewalk.source.Lexeme.Kind;

/** Cuts text into the pieces that an editor colours. */
public final class SisalTokens {

    private SisalTokens() {}

    /** The pieces of any text, in order. Blanks and characters that SISAL does not use belong to none. */
    public static List<Lexeme> of(String text) {
        List<? extends Token> tokens = Lexing.lexer(text).getAllTokens();
        List<Lexeme> lexemes = new ArrayList<>(tokens.size());
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            int next = i + 1 < tokens.size() ? tokens.get(i + 1).getType() : Token.EOF;
            if (token.getType() != SisalLexer.STRAY) {
                lexemes.add(new Lexeme(kindOf(token, next), token.getStartIndex(), token.getStopIndex() + 1));
            }
        }
        return lexemes;
    }

    private static Kind kindOf(Token token, int next) {
        return switch (token.getType()) {
            case SisalLexer.NAME ->
                next == SisalLexer.OPEN && BuiltIn.named(token.getText()).isPresent() ? Kind.BUILT_IN : Kind.NAME;
            case SisalLexer.WHOLE, SisalLexer.SINGLE, SisalLexer.DOUBLE -> Kind.NUMBER;
            case SisalLexer.CHAR, SisalLexer.STRING, SisalLexer.UNCLOSED_CHAR, SisalLexer.UNCLOSED_STRING ->
                Kind.STRING;
            case SisalLexer.COMMENT -> Kind.COMMENT;
            case SisalLexer.ARRAY, SisalLexer.STREAM -> next == SisalLexer.OF ? Kind.KEYWORD : Kind.TYPE;
            case SisalLexer.BOOLEAN,
                    SisalLexer.CHARACTER,
                    SisalLexer.DOUBLE_REAL,
                    SisalLexer.INTEGER,
                    SisalLexer.NULL,
                    SisalLexer.REAL,
                    SisalLexer.RECORD,
                    SisalLexer.UNION -> Kind.TYPE;
            default -> Lexing.isReservedWord(token) ? Kind.KEYWORD : Kind.OPERATOR;
        };
    }
}
