package ropewalk.codegen.fortran;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** A file's lines, some of them replaced. All others keep every character, their line ends included. */
final class Listing {
    record Line(String text, Span origin) {}

    private record Replacement(int last, List<Line> lines) {}

    private final Source source;
    private final Map<Integer, Replacement> replacements = new HashMap<>();

    Listing(Source source) {
        this.source = source;
    }

    /** Puts lines in the place of those from {@code first} to {@code last}, counted from 1. */
    void replace(int first, int last, List<Line> lines) {
        replacements.put(first, new Replacement(last, lines));
    }

    void insertBefore(int number, List<Line> lines) {
        List<Line> all = new ArrayList<>(lines);
        all.add(new Line(source.line(number).text(), source.line(number)));
        replace(number, number, all);
    }

    GeneratedProgram program(String name) {
        String text = source.text();
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        StringBuilder out = new StringBuilder(text.substring(0, source.line(1).start()));
        SortedMap<Integer, Span> origins = new TreeMap<>();
        int number = 1;
        while (number <= source.lineCount()) {
            Span own = source.line(number);
            Replacement next =
                    replacements.getOrDefault(number, new Replacement(number, List.of(new Line(own.text(), own))));
            next.lines().forEach(line -> origins.put(origins.size() + 1, line.origin()));
            out.append(
                    String.join(newline, next.lines().stream().map(Line::text).toList()));
            number = next.last() + 1;
            out.append(
                    text,
                    source.line(next.last()).end(),
                    number <= source.lineCount() ? source.line(number).start() : text.length());
        }
        return new GeneratedProgram(name, out.toString(), origins);
    }
}
