package ropewalk.workbench.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** The lines that a file still shares with another version of it, by which a place in one is found in the other. */
public final class SameLines {
    private final Source from;
    private final Source to;
    private final Map<Integer, Integer> lines = new HashMap<>();

    /** They are the common start and end, and between those each line that occurs once in both, indentation aside. */
    public SameLines(Source from, Source to) {
        this.from = from;
        this.to = to;
        if (from.text().equals(to.text())) {
            return;
        }
        int first = 1;
        int lastFrom = from.lineCount();
        int lastTo = to.lineCount();
        for (; first <= Math.min(lastFrom, lastTo) && text(from, first).equals(text(to, first)); first++) {
            lines.put(first, first);
        }
        while (first <= Math.min(lastFrom, lastTo) && text(from, lastFrom).equals(text(to, lastTo))) {
            lines.put(lastFrom--, lastTo--);
        }
        Map<String, List<Integer>> others = byText(to, first, lastTo);
        byText(from, first, lastFrom).forEach((text, own) -> {
            List<Integer> found = others.getOrDefault(text, List.of());
            if (own.size() == 1 && found.size() == 1) {
                lines.put(own.get(0), found.get(0));
            }
        });
    }

    /** Empty if either end is on a line that has changed. A span of any other text stays as it is. */
    public Optional<Span> of(Span span) {
        if (from.text().equals(to.text())
                || !span.source().name().equals(from.name())
                || !span.source().text().equals(from.text())) {
            return Optional.of(span);
        }
        return offset(span.start())
                .flatMap(start -> offset(span.end()).filter(end -> end >= start).map(end -> new Span(to, start, end)));
    }

    private Optional<Integer> offset(int place) {
        int line = from.lineAt(place);
        return Optional.ofNullable(lines.get(line))
                .map(to::line)
                .map(other -> Math.min(
                        other.end(), Math.max(other.start(), place - firstWord(from.line(line)) + firstWord(other))));
    }

    private static int firstWord(Span line) {
        return line.end() - line.text().stripLeading().length();
    }

    private static Map<String, List<Integer>> byText(Source source, int first, int last) {
        return IntStream.rangeClosed(first, last).boxed().collect(Collectors.groupingBy(line -> text(source, line)));
    }

    private static String text(Source source, int line) {
        return source.line(line).text().strip();
    }
}
