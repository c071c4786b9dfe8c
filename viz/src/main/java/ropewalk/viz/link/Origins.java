package ropewalk.viz.link;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import ropewalk.source.Span;

/** Finds the things, such as nodes or generated lines, that were made from a piece of source. */
public final class Origins {
    private Origins() {}

    /** Those made from exactly the piece, or else from parts of it, or else from the least that holds it. */
    public static <T> List<T> nearest(Span piece, Collection<T> things, Function<T, Span> origin) {
        List<T> exact = things.stream()
                .filter(thing -> origin.apply(thing).equals(piece))
                .toList();
        return exact.isEmpty() ? within(piece, things, origin) : exact;
    }

    /** Those made from the piece or from parts of it, or else from the least that holds it. */
    public static <T> List<T> within(Span piece, Collection<T> things, Function<T, Span> origin) {
        List<T> parts = things.stream()
                .filter(thing -> piece.contains(origin.apply(thing)))
                .toList();
        return !parts.isEmpty()
                ? parts
                : things.stream()
                        .map(origin)
                        .filter(whole -> whole.contains(piece))
                        .min(Comparator.comparingInt(whole -> whole.end() - whole.start()))
                        .map(least -> things.stream()
                                .filter(thing -> origin.apply(thing).equals(least))
                                .toList())
                        .orElse(List.of());
    }
}
