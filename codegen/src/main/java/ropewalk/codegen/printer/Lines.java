package ropewalk.codegen.printer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import ropewalk.source.Span;

/**
 * Indented lines, each of which knows where it came from. Code may hold marks that say where it can be broken and how
 * deeply nested each such place is; a long line is broken at the shallowest that will do.
 */
public final class Lines {
    /** A space at which a line may be broken. Literals escape control characters, so the marks occur nowhere else. */
    public static final String GAP = "\u0001";
    /** A place with no space at which a line may be broken. */
    static final String JOINT = "\u0002";

    private static final char OPEN = '\u0003';
    private static final char CLOSE = '\u0004';
    private static final int WIDTH = 110;
    private static final String INDENT = "    ";

    private record Break(int offset, int depth) {}

    private final List<String> lines = new ArrayList<>();
    private final List<Span> origins = new ArrayList<>();
    private int depth;

    public Lines(int depth) {
        this.depth = depth;
    }

    /** Marks text as one level deeper, to be broken only after what is around it. */
    public static String nested(String code) {
        return OPEN + code + CLOSE;
    }

    public void open(String code, Span origin) {
        code(code.isEmpty() ? "{" : code + " {", origin);
        depth++;
    }

    /** Closes a block with a line that starts with its brace. */
    public void close(String rest, Span origin) {
        depth--;
        code("}" + rest, origin);
    }

    public void reopen(String code, Span origin) {
        depth--;
        open("} " + code, origin);
    }

    /** A line that is never broken, such as a directive. */
    public void whole(String code, Span origin) {
        add(INDENT.repeat(depth) + code.replace(GAP, " ").replaceAll("[\\x02-\\x04]", ""), origin);
    }

    public void blank() {
        add("", Span.NONE);
    }

    public void code(String code, Span origin) {
        StringBuilder text = new StringBuilder();
        List<Break> breaks = new ArrayList<>();
        int nesting = 0;
        for (int at = 0; at < code.length(); at++) {
            char c = code.charAt(at);
            if (c == OPEN || c == CLOSE) {
                nesting += c == OPEN ? 1 : -1;
            } else if (c == GAP.charAt(0) || c == JOINT.charAt(0)) {
                breaks.add(new Break(text.length(), nesting));
                text.append(c == GAP.charAt(0) ? " " : "");
            } else {
                text.append(c);
            }
        }
        wrap(text.toString(), breaks, origin);
    }

    private void wrap(String text, List<Break> breaks, Span origin) {
        // The depths of the breaks that are still open, each of which indents what follows it further.
        Deque<Integer> open = new ArrayDeque<>();
        int start = 0;
        while (start < text.length()) {
            String indent = INDENT.repeat(depth + (open.isEmpty() ? 0 : 1 + open.size()));
            int room = Math.max(WIDTH - indent.length(), WIDTH / 3);
            Break end = breakPoint(breaks, start, room, new Break(text.length(), 0));
            add(indent + text.substring(start, end.offset()).strip(), origin);
            open.removeIf(earlier -> earlier >= end.depth());
            open.push(end.depth());
            start = end.offset();
        }
    }

    /** The last of the shallowest breaks that keep a line within its room, or else the nearest. */
    private static Break breakPoint(List<Break> breaks, int start, int room, Break end) {
        if (end.offset() - start <= room) {
            return end;
        }
        // A line that is shorter than the next one's indentation would gain nothing.
        List<Break> ahead = breaks.stream()
                .filter(place -> place.offset() > start + 2 * INDENT.length())
                .toList();
        return ahead.stream()
                .filter(place -> place.offset() <= start + room)
                .min(Comparator.comparingInt(Break::depth).thenComparingInt(place -> -place.offset()))
                .or(() -> ahead.stream().findFirst())
                .orElse(end);
    }

    /** Line comments, which no text can end early. Java reads a backslash and a u as an escape even here. */
    public void comment(String text, Span origin) {
        String prefix = INDENT.repeat(depth) + "//";
        for (String paragraph : text.split("\\R", -1)) {
            StringBuilder line = new StringBuilder(prefix);
            for (String word : paragraph
                    .replaceAll("\\p{Cntrl}", " ")
                    .replaceAll("(\\\\+)(?=u)", "$1$1")
                    .split(" ", -1)) {
                if (line.length() > prefix.length() && line.length() + word.length() >= WIDTH) {
                    add(line.toString().stripTrailing(), origin);
                    line = new StringBuilder(prefix);
                }
                line.append(' ').append(word);
            }
            add(line.toString().stripTrailing(), origin);
        }
    }

    public void addAll(Lines more) {
        lines.addAll(more.lines);
        origins.addAll(more.origins);
    }

    private void add(String line, Span origin) {
        lines.add(line);
        origins.add(origin);
    }

    public String text() {
        return String.join("\n", lines) + "\n";
    }

    public SortedMap<Integer, Span> origins() {
        SortedMap<Integer, Span> known = new TreeMap<>();
        for (int at = 0; at < origins.size(); at++) {
            if (!origins.get(at).equals(Span.NONE)) {
                known.put(at + 1, origins.get(at));
            }
        }
        return Collections.unmodifiableSortedMap(known);
    }
}
