package ropewalk.parsing;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ropewalk.source.CompileError;
import ropewalk.source.Slips;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** What Ropewalk's TOML files have in common: plans, cluster profiles and assignments. */
public final class TomlText {
    public static final int FORMAT = 1;

    private static final Pattern DECIMAL_COMMA = Pattern.compile("^[^=\"'#]*=\\s*(\\d+),(\\d+)");

    private TomlText() {}

    /**
     * Throws {@link CompileError} for a text that is not TOML.
     *
     * @param what the kind of file, such as "plan"
     */
    public static JsonNode parse(Source source, String what) {
        try {
            return new TomlMapper().readTree(source.text().replaceFirst("^\uFEFF", ""));
        } catch (JacksonException e) {
            // The parser reports where it has got to, which after a line's last token is the start of the next line.
            JsonLocation place = e.getLocation();
            int number = place == null ? 1 : place.getLineNr() - (place.getColumnNr() == 1 ? 1 : 0);
            Span line = source.line(Math.max(1, Math.min(source.lineCount(), number)));
            Matcher comma = DECIMAL_COMMA.matcher(line.text());
            throw new CompileError(
                    line,
                    "this " + what + " is not valid TOML: " + e.getOriginalMessage()
                            + (comma.find() ? Slips.decimalComma(comma.group(1), comma.group(2)) : ""));
        }
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, unless this release reads the file. */
    public static void requireFormat(JsonNode root, String what) {
        JsonNode format = root.path("format");
        if (!format.isNumber()) {
            throw new IllegalArgumentException("this " + what + " must start with the line format = " + FORMAT);
        } else if (!format.isInt() || format.intValue() != FORMAT) {
            throw new IllegalArgumentException(
                    "this " + what + " has format " + format + ", and this Ropewalk reads format " + FORMAT);
        }
    }

    /** Throws {@link IllegalArgumentException} unless this is a table with no other keys. */
    public static void allowOnly(JsonNode table, String... keys) {
        if (!table.isObject() && !table.isMissingNode()) {
            throw new IllegalArgumentException(
                    "expected a table with " + String.join(", ", keys) + ", and found " + table);
        }
        table.fieldNames().forEachRemaining(key -> {
            if (!List.of(keys).contains(key)) {
                throw new IllegalArgumentException("'" + key + "' is not one of " + String.join(", ", keys));
            }
        });
    }

    /** A line that gives a key a number, a truth value, a list, or anything else as its text. */
    public static String entry(String key, Object value) {
        return key + " = " + literal(value) + "\n";
    }

    public static String literal(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(TomlText::literal).collect(Collectors.joining(", ", "[", "]"));
        }
        // A JSON string is a TOML string.
        return value instanceof Number || value instanceof Boolean
                ? value.toString()
                : new TextNode(value.toString()).toString();
    }
}
