package ropewalk.workbench.editor;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** A text with the style classes of all its characters. */
public record Highlighted(String text, StyleSpans<Collection<String>> styles) {
    /** The styles of a part of the text, with one more class on the pieces of each layer. */
    public StyleSpans<Collection<String>> overlaid(int from, int to, List<List<Syntax.Piece>> layers) {
        StyleSpans<Collection<String>> part = styles.subView(from, to);
        for (List<Syntax.Piece> layer : layers) {
            List<Syntax.Piece> inside = layer.stream()
                    .filter(piece -> piece.end() > from && piece.start() < to)
                    .map(piece -> new Syntax.Piece(piece.start() - from, piece.end() - from, piece.style()))
                    .toList();
            if (!inside.isEmpty()) {
                part = part.overlay(
                        spans(inside, to - from),
                        (under, over) ->
                                Stream.concat(under.stream(), over.stream()).toList());
            }
        }
        return part;
    }

    /** Where pieces overlap, the one that starts first wins. */
    static StyleSpans<Collection<String>> spans(List<Syntax.Piece> pieces, int length) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        int done = 0;
        for (Syntax.Piece piece : pieces.stream()
                .sorted(Comparator.comparingInt(Syntax.Piece::start))
                .toList()) {
            int start = Math.max(done, piece.start());
            int end = Math.min(length, piece.end());
            if (start < end) {
                spans.add(List.of(), start - done);
                spans.add(List.of(piece.style()), end - start);
                done = end;
            }
        }
        return spans.add(List.of(), length - done).create();
    }
}
