package ropewalk.sisal.assist;

import java.util.List;
import ropewalk.source.Edit;

/** Turns lines into comments and back. */
public final class Comments {
    private Comments() {}

    /** Uncomments the selected lines if all are comments. Otherwise comments them all, at their least indentation. */
    public static List<Edit> toggle(String text, int from, int to) {
        return toggle(text, from, to, "%");
    }

    /** The same where another sign starts a comment. */
    public static List<Edit> toggle(String text, int from, int to, String sign) {
        List<Integer> lines = Lines.selected(text, from, to);
        List<Integer> firsts =
                lines.stream().map(start -> Lines.skipBlanks(text, start)).toList();
        if (firsts.stream().allMatch(first -> text.startsWith(sign, first))) {
            return firsts.stream()
                    .map(first ->
                            new Edit(first, first + sign.length() + (text.startsWith(sign + " ", first) ? 1 : 0), ""))
                    .toList();
        }
        int column = lines.stream()
                .mapToInt(start -> Lines.skipBlanks(text, start) - start)
                .min()
                .orElseThrow();
        return lines.stream()
                .map(start -> new Edit(start + column, start + column, sign + " "))
                .toList();
    }
}
