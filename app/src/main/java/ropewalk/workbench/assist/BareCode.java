package ropewalk.workbench.assist;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.workbench.editor.Syntax;

/**
 * An imperative file with blanks in place of its comments and strings, so that errors elsewhere do not matter.
 *
 * @param text as long as the source, with the same lines
 */
record BareCode(Source source, String text, List<Syntax.Piece> pieces) {
    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";

    static BareCode of(Source source) {
        List<Syntax.Piece> pieces = Syntax.ofFile(source.name()).pieces(source.text());
        char[] text = source.text().toCharArray();
        pieces.stream().filter(BareCode::isProse).forEach(piece -> {
            for (int at = piece.start(); at < piece.end(); at++) {
                text[at] = text[at] == '\n' ? '\n' : ' ';
            }
        });
        return new BareCode(source, new String(text), pieces);
    }

    static boolean isProse(Syntax.Piece piece) {
        return piece.style().equals("comment") || piece.style().equals("string");
    }

    /** The bracket after the caret, or else the one before, and then its partner. Empty if there is no such pair. */
    List<Span> bracketsAt(int caret) {
        return IntStream.of(caret, caret - 1)
                .filter(at -> at >= 0 && at < text.length())
                .mapToObj(this::pairOf)
                .filter(pair -> !pair.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private List<Span> pairOf(int offset) {
        char own = text.charAt(offset);
        int kind = Math.max(OPENERS.indexOf(own), CLOSERS.indexOf(own));
        int way = OPENERS.indexOf(own) >= 0 ? 1 : -1;
        int depth = 0;
        for (int at = offset; kind >= 0 && at >= 0 && at < text.length(); at += way) {
            depth += text.charAt(at) == OPENERS.charAt(kind) ? 1 : text.charAt(at) == CLOSERS.charAt(kind) ? -1 : 0;
            if (depth == 0) {
                return List.of(new Span(source, offset, offset + 1), new Span(source, at, at + 1));
            }
        }
        return List.of();
    }
}
