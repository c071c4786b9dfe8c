package ropewalk.c.syntax;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** Cuts text into tokens, blanks and comments, after joining the lines that end in a backslash. */
public final class Lexing {
    /** A token of {@link CLexer}. Its text has no continuations; its offsets are those of the text as written. */
    public record Piece(int type, String text, int start, int end) {
        public boolean isBlank() {
            return type == CLexer.BLANK || type == CLexer.COMMENT;
        }

        /** Whether it is a name or a keyword, which are alike to the preprocessor. */
        public boolean isWord() {
            return Character.isJavaIdentifierStart(text.charAt(0))
                    && type != CLexer.STRING
                    && type != CLexer.CHARACTER
                    && type != CLexer.STRAY;
        }
    }

    private Lexing() {}

    public static List<Piece> pieces(String text) {
        StringBuilder joined = new StringBuilder(text.length());
        int[] offsets = new int[text.length()];
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next == '\\' && (text.startsWith("\n", at + 1) || text.startsWith("\r\n", at + 1))) {
                at = text.indexOf('\n', at) + 1;
            } else {
                offsets[joined.length()] = at++;
                // The lexer counts code points, and spans count chars.
                joined.append(Character.isSurrogate(next) ? '\uFFFD' : next);
            }
        }
        List<Piece> pieces = new ArrayList<>();
        CLexer lexer = new CLexer(CharStreams.fromString(joined.toString()));
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            int first = token.getStartIndex();
            int last = Math.min(token.getStopIndex(), joined.length() - 1);
            pieces.add(
                    new Piece(token.getType(), joined.substring(first, last + 1), offsets[first], offsets[last] + 1));
        }
        return pieces;
    }
}
