package ropewalk.c;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import ropewalk.c.syntax.CLexer;
import ropewalk.c.syntax.Lexing;
import ropewalk.c.translate.Translator;
import ropewalk.source.Lexeme;
import ropewalk.source.Lexeme.Kind;

/** Cuts C into the pieces that an editor colours. */
public final class CTokens {
    private static final Pattern USUAL_TYPES = Pattern.compile("\\w+_t|bool|FILE");

    private CTokens() {}

    /** The pieces of any text, in order. A directive's {@code #} and name are keywords, as is all of a pragma. */
    public static List<Lexeme> of(String text) {
        List<Lexeme> lexemes = new ArrayList<>();
        List<String> line = new ArrayList<>();
        for (Lexing.Piece piece : Lexing.pieces(text)) {
            if (piece.type() == CLexer.LINE_END) {
                line.clear();
            } else if (piece.type() == CLexer.COMMENT || piece.type() == CLexer.UNCLOSED_COMMENT) {
                lexemes.add(new Lexeme(Kind.COMMENT, piece.start(), piece.end()));
            } else if (!piece.isBlank() && piece.type() != CLexer.STRAY) {
                line.add(piece.text());
                lexemes.add(new Lexeme(kindOf(piece, line), piece.start(), piece.end()));
            }
        }
        return lexemes;
    }

    private static Kind kindOf(Lexing.Piece piece, List<String> line) {
        if (line.get(0).equals("#")) {
            if (line.size() <= 2 || line.get(1).equals("pragma")) {
                return Kind.KEYWORD;
            } else if (line.get(1).equals("include")) {
                return Kind.STRING;
            }
        }
        return switch (piece.type()) {
            case CLexer.NAME ->
                Translator.isLibraryFunction(piece.text())
                        ? Kind.BUILT_IN
                        : USUAL_TYPES.matcher(piece.text()).matches() ? Kind.TYPE : Kind.NAME;
            case CLexer.NUMBER -> Kind.NUMBER;
            case CLexer.STRING, CLexer.CHARACTER -> Kind.STRING;
            case CLexer.BASIC_TYPE -> Kind.TYPE;
            default -> piece.isWord() ? Kind.KEYWORD : Kind.OPERATOR;
        };
    }
}
