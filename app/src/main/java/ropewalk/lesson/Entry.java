package ropewalk.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import ropewalk.sets.BudgetExceeded;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** One {@code key: value} of a view or a question, and the line that is blamed if it is wrong. */
record Entry(String key, String value, Span line) {
    static Entry parse(String text, Span line) {
        int colon = text.indexOf(':');
        if (colon < 0 || text.substring(colon + 1).isBlank()) {
            throw new CompileError(line, "expected 'key: value', and found '" + text.strip() + "'");
        }
        return new Entry(
                text.substring(0, colon).strip(), text.substring(colon + 1).strip(), line);
    }

    /** The entries of a fenced block whose text starts at a line. An indented line continues the one before. */
    static List<Entry> ofBlock(String text, Source source, int firstLine) {
        List<Entry> entries = new ArrayList<>();
        List<String> lines = text.lines().toList();
        for (int k = 0; k < lines.size(); k++) {
            String line = lines.get(k);
            if (line.isBlank()) {
                continue;
            }
            if (Character.isWhitespace(line.charAt(0)) && !entries.isEmpty()) {
                Entry begun = entries.remove(entries.size() - 1);
                entries.add(new Entry(begun.key, begun.value + " " + line.strip(), begun.line));
            } else {
                entries.add(parse(line, source.line(Math.min(firstLine + k, source.lineCount()))));
            }
        }
        return entries;
    }

    /** The entries of a text such as {@code ranks: 16 and C: [1 0]}. */
    static List<Entry> ofPhrase(String text, Span line) {
        return List.of(text.split("\\s+and\\s+", -1)).stream()
                .map(part -> parse(part, line))
                .toList();
    }

    /** Does some work, and turns its refusal into an error at a line. */
    static <T> T blaming(Span line, Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw new CompileError(line, String.valueOf(e.getMessage()));
        } catch (BudgetExceeded e) {
            throw new CompileError(line, "this is too hard to count: try a smaller size or fewer ranks");
        }
    }

    CompileError mistake(String cause) {
        return new CompileError(line, cause);
    }

    int whole(int greatest) {
        if (!value.matches("[1-9][0-9]{0,8}") || Integer.parseInt(value) > greatest) {
            throw mistake(key + " is a whole number from 1 to " + greatest + ", not '" + value + "'");
        }
        return Integer.parseInt(value);
    }
}
