package ropewalk.source;

import java.util.List;

/** Puts a text in place of the characters from {@code start} up to but not including {@code end}. */
public record Edit(int start, int end, String text) {
    /** Makes edits that are in order, do not overlap, and all refer to the text as it is given. */
    public static String apply(String text, List<Edit> edits) {
        StringBuilder edited = new StringBuilder();
        int done = 0;
        for (Edit edit : edits) {
            edited.append(text, done, edit.start).append(edit.text);
            done = edit.end;
        }
        return edited.append(text, done, text.length()).toString();
    }

    /** Where an offset is after such edits. One inside a replaced piece goes to the end of what replaces it. */
    public static int move(int offset, List<Edit> edits) {
        int moved = offset;
        for (Edit edit : edits) {
            if (edit.start < offset || edit.end <= offset) {
                moved += edit.start + edit.text.length() - Math.min(edit.end, offset);
            }
        }
        return moved;
    }

    /** The one edit that turns a text into another and leaves their common start and end alone. */
    public static Edit between(String before, String after) {
        int shorter = Math.min(before.length(), after.length());
        int start = 0;
        while (start < shorter && before.charAt(start) == after.charAt(start)) {
            start++;
        }
        int tail = 0;
        while (tail < shorter - start
                && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
            tail++;
        }
        return new Edit(start, before.length() - tail, after.substring(start, after.length() - tail));
    }

    /** Removes the lines that a span has to itself, or else just the span. */
    public static Edit removal(Span span) {
        String text = span.source().text();
        int start = text.lastIndexOf('\n', span.start() - 1) + 1;
        int end = text.indexOf('\n', span.end() - 1) < 0 ? text.length() : text.indexOf('\n', span.end() - 1) + 1;
        boolean alone = text.substring(start, span.start()).isBlank()
                && text.substring(span.end(), Math.max(end, span.end())).isBlank();
        return alone ? new Edit(start, end, "") : new Edit(span.start(), span.end(), "");
    }
}
