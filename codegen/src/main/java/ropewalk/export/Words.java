package ropewalk.export;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words as a POSIX shell writes them. Nothing is ever expanded. */
public final class Words {
    private static final Pattern PLAIN = Pattern.compile("[\\w./:,+@%-][\\w./:,+@%=-]*");
    private static final Pattern PIECE = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^\\s'\"]+)");
    private static final Pattern WORD = Pattern.compile("(?:" + PIECE + ")++");

    private Words() {}

    /** The text as one word, which a shell takes literally wherever an argument may stand. */
    public static String quote(String text) {
        return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    public static String join(Collection<String> words) {
        return words.stream().map(Words::quote).collect(Collectors.joining(" "));
    }

    /** Splits at white space, except within single or double quotes. Throws {@link IllegalArgumentException}. */
    public static List<String> split(String text) {
        if (!WORD.matcher(text).replaceAll("").isBlank()) {
            throw new IllegalArgumentException("a quote is not closed in: " + text);
        }
        return WORD.matcher(text)
                .results()
                .map(word -> PIECE.matcher(word.group()).replaceAll("$1$2$3"))
                .toList();
    }
}
