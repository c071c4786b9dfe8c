package ropewalk.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ropewalk.files.SafeFiles;
import ropewalk.parsing.TomlText;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;

/** A table of a TOML file with {@code format = 1}. Reading throws {@link IllegalArgumentException}, with a message for the user. */
final class Toml {
    private final JsonNode table;
    private final Set<String> asked = new TreeSet<>();

    private Toml(JsonNode table) {
        this.table = table;
    }

    /** Reads a file, and puts its name before any complaint. */
    static <T> T read(Path file, Function<Toml, T> reader) throws IOException {
        try {
            return read(Source.read(file), reader);
        } catch (CompileError e) {
            Diagnostic error = e.diagnostics().get(0);
            throw new IOException(file + ":" + error.span().line() + ": " + error.message(), e);
        } catch (CharacterCodingException e) {
            throw new IOException(file + ": this is not UTF-8 text; save it as UTF-8", e);
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    /** Throws {@link CompileError} for a text that is not TOML. */
    static <T> T read(Source source, Function<Toml, T> reader) {
        Toml root = new Toml(TomlText.parse(source, "file"));
        TomlText.requireFormat(root.table, "file");
        root.asked.add("format");
        return root.readAll(reader);
    }

    /** Replaces a file in one step, so that a crash leaves the old text or the new. */
    static void write(Path file, String body) throws IOException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        SafeFiles.replace(file, body);
    }

    /** The names, without {@code .toml}, of a folder's files. */
    static List<String> namesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.endsWith(".toml") && !name.startsWith("."))
                    .map(name -> name.substring(0, name.length() - ".toml".length()))
                    .sorted()
                    .toList();
        }
    }

    static String header() {
        return TomlText.entry("format", TomlText.FORMAT);
    }

    /** A key that the reader did not ask for is a mistake, which would otherwise leave a default in force unnoticed. */
    private <T> T readAll(Function<Toml, T> reader) {
        T value = reader.apply(this);
        TomlText.allowOnly(table, asked.toArray(String[]::new));
        return value;
    }

    <T> Optional<T> table(String key, Function<Toml, T> reader) {
        return find(key, JsonNode::isObject, "a table").map(inner -> new Toml(inner).readAll(reader));
    }

    String text(String key, String usual) {
        return find(key, JsonNode::isTextual, "text in quotes")
                .map(JsonNode::textValue)
                .orElse(usual);
    }

    List<String> texts(String key) {
        return find(key, node -> node.isArray() && node.valueStream().allMatch(JsonNode::isTextual), "a list of texts")
                .map(list -> list.valueStream().map(JsonNode::textValue).toList())
                .orElse(List.of());
    }

    int whole(String key, int usual) {
        return find(key, JsonNode::isInt, "a whole number")
                .map(JsonNode::intValue)
                .orElse(usual);
    }

    boolean flag(String key, boolean usual) {
        return find(key, JsonNode::isBoolean, "true or false")
                .map(JsonNode::booleanValue)
                .orElse(usual);
    }

    double positive(String key, double usual) {
        return find(key, node -> node.doubleValue() > 0 && Double.isFinite(node.doubleValue()), "a positive number")
                .map(JsonNode::doubleValue)
                .orElse(usual);
    }

    private Optional<JsonNode> find(String key, Predicate<JsonNode> fits, String expected) {
        JsonNode node = get(key);
        if (!node.isMissingNode() && !fits.test(node)) {
            throw new IllegalArgumentException(key + " must be " + expected + ", not " + node);
        }
        return node.isMissingNode() ? Optional.empty() : Optional.of(node);
    }

    private JsonNode get(String key) {
        asked.add(key);
        return table.path(key);
    }
}
