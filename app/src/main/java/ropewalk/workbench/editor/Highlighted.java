package ropewalk.workbench.editor;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** A text with the style classes of all its characters. */
public record Highlighted(String text, StyleSpans<Collection<String>> styles) {
    /** The styles with one more class on some pieces. */
    public Highlighted overlaid(List<Syntax.Piece> pieces) {
        return new Highlighted(
                text,
                styles.overlay(
                        spans(pieces, text.length()),
                        (under, over) ->
                                Stream.concat(under.stream(), over.stream()).toList()));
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
