package ropewalk.choice;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import ropewalk.parsing.TomlText;

/** Writes and reads the entries of a plan. What does not fit is an {@link IllegalArgumentException} with a message for the user. */
final class Toml {
    private Toml() {}

    static void entry(StringBuilder out, String key, @Nullable Object value) {
        if (value != null) {
            out.append(TomlText.entry(key, value));
        }
    }

    static boolean truth(JsonNode table, String key) {
        if (table.has(key) && !table.get(key).isBoolean()) {
            throw new IllegalArgumentException(key + " is true or false, not " + table.get(key));
        }
        return table.path(key).booleanValue();
    }

    static <T> @Nullable T parsed(JsonNode table, String key, Function<String, T> parser) {
        return table.has(key) ? parser.apply(text(table.get(key))) : null;
    }

    static <T> List<T> list(JsonNode table, String key, Function<JsonNode, T> element) {
        if (table.has(key) && !table.get(key).isArray()) {
            throw new IllegalArgumentException(key + " must be a list, not " + table.get(key));
        }
        return table.path(key).valueStream().map(element).toList();
    }

    static String text(JsonNode node) {
        if (!node.isTextual()) {
            throw new IllegalArgumentException("expected text in quotes, and found " + node);
        }
        return node.textValue();
    }

    static long whole(JsonNode node) {
        if (!node.isInt()) {
            throw new IllegalArgumentException("expected a whole number, and found " + node);
        }
        return node.intValue();
    }
}
