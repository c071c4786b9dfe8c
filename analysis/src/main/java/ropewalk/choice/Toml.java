package ropewalk.choice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes and reads the entries of a plan. What does not fit is an {@link IllegalArgumentException} with a message for the user. */
final class Toml {
    private Toml() {}

    static void entry(StringBuilder out, String key, @Nullable Object value) {
        if (value != null) {
            out.append(key).append(" = ").append(toml(value)).append('\n');
        }
    }

    static String toml(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Toml::toml).collect(Collectors.joining(", ", "[", "]"));
        }
        // A JSON string is a TOML string.
        return value instanceof Number || value instanceof Boolean
                ? value.toString()
                : new TextNode(value.toString()).toString();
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
