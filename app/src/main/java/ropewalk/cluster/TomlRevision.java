package ropewalk.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.parsing.TomlText;
import ropewalk.source.CompileError;
import ropewalk.source.Source;

/** Changes the values in a TOML file, and keeps what its author wrote around them. The parser decides what a piece is. */
final class TomlRevision {
    /** The key of a table's own heading, and the name of the table that has none. */
    private static final String NONE = "";

    /** A heading, a key with its value, or a line that holds at most a comment. */
    private record Statement(String table, String key, String text) {
        boolean isHeading() {
            return text.stripLeading().startsWith("[");
        }

        boolean isSilent() {
            return key.equals(NONE) && !isHeading();
        }

        List<String> place() {
            return List.of(table, key);
        }
    }

    private TomlRevision() {}

    /**
     * Makes in {@code text} the changes that lead from {@code before} to {@code after}, which are as Ropewalk writes
     * them. A table that was written inline or with dotted keys is not followed, so the caller checks the result.
     */
    static String revised(String text, String before, String after) {
        Map<List<String>, Statement> old = byPlace(before);
        Map<List<String>, Statement> wanted = byPlace(after);
        List<Statement> result = new ArrayList<>();
        for (Statement written : statements(text)) {
            Statement next = written.isSilent() ? null : wanted.remove(written.place());
            boolean same = written.isSilent()
                    || (next == null ? !old.containsKey(written.place()) : next.equals(old.get(written.place())));
            if (same) {
                result.add(written);
            } else {
                result.addAll(replaced(written, Optional.ofNullable(next)));
            }
        }
        wanted.values().stream()
                .filter(added -> !added.equals(old.get(added.place())))
                .forEach(added -> insert(added, result));
        return joined(text, result.stream().map(Statement::text));
    }

    /** The comments of {@code text}, and below them {@code after}. */
    static String underComments(String text, String after) {
        return joined(
                text, Stream.concat(statements(text).stream().flatMap(one -> comments(one).stream()), after.lines()));
    }

    private static Optional<JsonNode> parsed(String text) {
        try {
            return Optional.of(TomlText.parse(new Source("", text), "file"));
        } catch (CompileError e) {
            return Optional.empty();
        }
    }

    /** The last comment stays beside the value, and those from inside a list go above it. */
    private static List<Statement> replaced(Statement written, Optional<Statement> next) {
        List<String> comments = new ArrayList<>(comments(written));
        String beside = next.isEmpty() || comments.isEmpty() ? "" : "  " + comments.remove(comments.size() - 1);
        return Stream.concat(
                        comments.stream().map(comment -> new Statement(written.table(), NONE, comment)),
                        next.map(one -> new Statement(one.table(), one.key(), one.text() + beside)).stream())
                .toList();
    }

    private static void insert(Statement added, List<Statement> file) {
        int at = file.size();
        if (added.isHeading()) {
            if (!file.get(at - 1).text().isBlank()) {
                file.add(at++, new Statement(added.table(), NONE, ""));
            }
        } else {
            while (at > 0
                    && (file.get(at - 1).isSilent() || !file.get(at - 1).table().equals(added.table()))) {
                at--;
            }
        }
        file.add(at, added);
    }

    /** A # starts a comment if the statement means the same without the rest of that line. */
    private static List<String> comments(Statement statement) {
        String text = statement.text() + "\n";
        Optional<JsonNode> meaning = parsed(text);
        List<String> found = new ArrayList<>();
        int at = text.indexOf('#');
        while (at >= 0) {
            int end = text.indexOf('\n', at);
            boolean comment =
                    parsed(text.substring(0, at) + text.substring(end)).equals(meaning);
            if (comment) {
                found.add(text.substring(at, end));
            }
            at = text.indexOf('#', comment ? end : at + 1);
        }
        return found;
    }

    /** A statement is the fewest lines that parse. */
    private static List<Statement> statements(String text) {
        List<Statement> found = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        String table = NONE;
        for (String line : text.replaceFirst("^\uFEFF", "").lines().toList()) {
            lines.add(line);
            String piece = String.join("\n", lines);
            Optional<JsonNode> meaning = parsed(piece);
            if (meaning.isPresent()) {
                boolean heading = piece.stripLeading().startsWith("[");
                table = heading ? meaning.get().toString() : table;
                String key = heading
                        ? NONE
                        : meaning.get()
                                .propertyStream()
                                .map(Map.Entry::getKey)
                                .findFirst()
                                .orElse(NONE);
                found.add(new Statement(table, key, piece));
                lines.clear();
            }
        }
        return found;
    }

    private static Map<List<String>, Statement> byPlace(String text) {
        Map<List<String>, Statement> places = new LinkedHashMap<>();
        statements(text).stream().filter(one -> !one.isSilent()).forEach(one -> places.put(one.place(), one));
        return places;
    }

    /** With the byte-order mark and the line ends of the original. */
    private static String joined(String original, Stream<String> pieces) {
        return pieces.collect(Collectors.joining("\n", original.startsWith("\uFEFF") ? "\uFEFF" : "", "\n"))
                .replace("\n", original.contains("\r\n") ? "\r\n" : "\n");
    }
}
