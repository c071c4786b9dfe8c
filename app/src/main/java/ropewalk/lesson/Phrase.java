package ropewalk.lesson;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Styled text within a paragraph. */
public record Phrase(List<Run> runs) {
    public static final Phrase EMPTY = new Phrase(List.of());

    public enum Style {
        STRONG,
        EMPHASIS,
        CODE,
        /** The text is one that {@link ropewalk.linear.Matrix#parse} reads. */
        MATRIX,
        /** The analysis supplied the text. */
        COMPUTED
    }

    public record Run(String text, Set<Style> styles) {}

    public static Phrase of(String text) {
        return new Phrase(List.of(new Run(text, Set.of())));
    }

    public String plain() {
        return runs.stream().map(Run::text).collect(Collectors.joining());
    }
}
