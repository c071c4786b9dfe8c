package ropewalk.sisal.assist;

import java.util.ArrayList;
import java.util.List;

/** The lines of a text whose line ends are plain line feeds. */
public final class Lines {
    private Lines() {}

    public static int start(String text, int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    public static int end(String text, int offset) {
        int end = text.indexOf('\n', offset);
        return end < 0 ? text.length() : end;
    }

    /** The first offset from here on that holds no space or tab. */
    public static int skipBlanks(String text, int offset) {
        int end = offset;
        while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return end;
    }

    /** The starts of the lines that a selection touches. Blank ones are left out, unless that is all there is. */
    public static List<Integer> selected(String text, int from, int to) {
        List<Integer> starts = new ArrayList<>(List.of(start(text, from)));
        for (int next = end(text, from) + 1; next < to; next = end(text, next) + 1) {
            starts.add(next);
        }
        List<Integer> filled = starts.stream()
                .filter(start -> skipBlanks(text, start) < end(text, start))
                .toList();
        return filled.isEmpty() ? starts : filled;
    }
}
