package ropewalk.aligned;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** What was left as it is, and why, in the order of the sources. */
final class Notes {
    private record Note(Span span, String sentence) {}

    private final List<Source> sources;
    private final List<Note> notes = new ArrayList<>();

    Notes(List<Source> sources) {
        this.sources = sources;
    }

    void onFile(Source source, String predicate) {
        notes.add(new Note(new Span(source, 0, 0), source.name() + " " + predicate + "."));
    }

    void left(String subject, Span span, String reason) {
        String file = sources.size() > 1 ? " of " + span.source().name() : "";
        notes.add(new Note(span, subject + " on line " + span.line() + file + " is left as it is: " + reason + "."));
    }

    List<String> sentences() {
        return notes.stream()
                .sorted(Comparator.<Note>comparingInt(
                                note -> sources.indexOf(note.span().source()))
                        .thenComparingInt(note -> note.span().start()))
                .map(Note::sentence)
                .distinct()
                .toList();
    }
}
