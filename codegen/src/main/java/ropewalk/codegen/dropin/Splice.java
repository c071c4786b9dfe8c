package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.printer.Lines;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** A file with some stretches replaced by lines, which take on its line ends and its indentation. The rest stays as it is. */
public final class Splice {
    private static final Pattern OPENING_COMMENTS =
            Pattern.compile("\uFEFF?(?:[ \\t]*+(?:/\\*[\\s\\S]*?\\*/|//[^\\\\\\r\\n]*+)?+[ \\t]*+\\r?\\n)*+");

    private record Edit(Span span, String indent, List<String> lines, SortedMap<Integer, Span> origins) {}

    private final Source source;
    private final String lineEnd;
    private final List<Edit> edits = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final SortedMap<Integer, Span> origins = new TreeMap<>();
    private int line = 1;

    public Splice(Source source) {
        this.source = source;
        int end = source.text().indexOf('\n');
        this.lineEnd = end > 0 && source.text().charAt(end - 1) == '\r' ? "\r\n" : "\n";
    }

    /** The lines are indented as the line of {@code model} is. Replaced stretches must not overlap. */
    public void replace(Span span, Span model, Lines lines) {
        edits.add(new Edit(span, indentOf(model), lines.text().lines().toList(), lines.origins()));
    }

    static String indentOf(Span span) {
        String first = span.source().line(span.line()).text();
        return first.substring(0, first.length() - first.stripLeading().length());
    }

    /** Puts lines after the comments that the file opens with, and so before any macro of its own. */
    public void prepend(List<String> lines) {
        Matcher opening = OPENING_COMMENTS.matcher(source.text());
        insert(opening.lookingAt() ? opening.end() : 0, lines);
        // It goes before anything else that is put at the same place.
        Collections.rotate(edits, 1);
    }

    /** Puts lines, and a line end, at an offset. */
    public void insert(int offset, List<String> lines) {
        List<String> ended = new ArrayList<>(lines);
        ended.add("");
        edits.add(new Edit(new Span(source, offset, offset), "", ended, Collections.emptySortedMap()));
    }

    /** Puts lines after all of the file. */
    public void append(Lines lines) {
        int end = source.text().length();
        List<String> ended = new ArrayList<>(lines.text().lines().toList());
        ended.add("");
        edits.add(new Edit(new Span(source, end, end), "", ended, lines.origins()));
    }

    public GeneratedProgram result() {
        edits.sort(Comparator.comparingInt((Edit edit) -> edit.span().start())
                .thenComparingInt(edit -> edit.span().end()));
        int copied = 0;
        for (Edit edit : edits) {
            copy(copied, edit.span().start());
            write(edit);
            copied = edit.span().end();
        }
        copy(copied, source.text().length());
        return new GeneratedProgram(source.name(), text.toString(), Collections.unmodifiableSortedMap(origins));
    }

    private void copy(int from, int to) {
        for (int at = from; at < to; at++) {
            char c = source.text().charAt(at);
            text.append(c);
            if (c == '\n') {
                line++;
            } else if (!Character.isWhitespace(c) && !origins.containsKey(line)) {
                origins.put(line, source.line(source.lineAt(at)));
            }
        }
    }

    private void write(Edit edit) {
        int start = text.lastIndexOf("\n") + 1;
        String before = text.substring(start).replace("\uFEFF", "");
        if (before.isBlank()) {
            text.setLength(text.length() - before.length());
        } else {
            newLine();
        }
        for (int k = 0; k < edit.lines().size(); k++) {
            if (k > 0) {
                newLine();
            }
            String own = edit.lines().get(k);
            // Space at the start of a continued line would become part of a token.
            boolean continued = k > 0 && edit.lines().get(k - 1).endsWith("\\");
            text.append(own.isEmpty() || continued ? "" : edit.indent()).append(own);
            Span origin = edit.origins().get(k + 1);
            if (origin != null) {
                origins.put(line, origin);
            }
        }
    }

    private void newLine() {
        text.append(lineEnd);
        line++;
    }
}
