package ropewalk.choice;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** The saved choices as TOML. */
public final class PlanFile {
    private static final int FORMAT = 1;

    private PlanFile() {}

    /** {@code jacobi.plan.toml} for {@code jacobi.sis}. */
    public static Path beside(Path source) {
        return source.resolveSibling(source.getFileName().toString().replaceFirst("\\.[^.]*$", "") + ".plan.toml");
    }

    public static String write(Choices choices) {
        StringBuilder out = new StringBuilder();
        entry(out, "format", FORMAT);
        entry(out, "weights", choices.weights().isEmpty() ? null : choices.weights());
        for (Choices.Saved saved : choices.saved()) {
            Pins pins = saved.pins();
            out.append("\n[[nest]]\n");
            entry(out, "id", saved.key().id());
            entry(out, "C", pins.matrix());
            entry(out, "offset", pins.offset());
            entry(out, "mapping", pins.mapping());
            entry(out, "grid", pins.grid());
            out.append("# These find the nest again after its source is edited.\n");
            entry(out, "iterators", saved.key().iterators());
            entry(out, "reads", saved.key().arrays());
            entry(
                    out,
                    "fingerprint",
                    saved.key().fingerprint().equals(Fingerprint.NONE)
                            ? null
                            : saved.key().fingerprint());
            entry(out, "others", saved.key().others());
            pins.arrays().forEach((name, array) -> {
                out.append("\n[nest.array.").append(toml(name)).append("]\n");
                entry(out, "D", array.matrix());
                entry(out, "offset", array.offset());
                entry(out, "T", array.alignment());
                entry(
                        out,
                        "copy",
                        array.copy() == null ? null : array.copy().name().toLowerCase(Locale.ROOT));
            });
        }
        choices.regions().edits().forEach(edit -> write(edit, out));
        choices.regions().saved().forEach(saved -> write(saved, out));
        return out.toString();
    }

    private static void write(Transformation edit, StringBuilder out) {
        out.append("\n[[step]]\n");
        entry(out, "do", edit.kind().word());
        entry(out, "in", edit.kind().isLocal() ? edit.procedure() : null);
        entry(out, "at", edit.kind().isLocal() ? edit.at() : null);
        entry(out, "occurrence", edit.occurrence() == 1 ? null : edit.occurrence());
        entry(out, "by", edit.factor() == 1 ? null : edit.factor());
        entry(out, "assume-apart", edit.trusting() ? true : null);
    }

    private static void write(RegionChoices.Saved saved, StringBuilder out) {
        RegionPins pins = saved.pins();
        out.append("\n[[region]]\n");
        entry(out, "id", saved.key().id());
        entry(
                out,
                "schedule",
                pins.strategy() == null ? null : pins.strategy().name().toLowerCase(Locale.ROOT));
        entry(out, "tile", pins.tile().isEmpty() ? null : pins.tile());
        entry(out, "tile-order", pins.tileOrder().isEmpty() ? null : pins.tileOrder());
        entry(out, "regroup", pins.regroup() ? true : null);
        entry(out, "C", pins.spread().matrix());
        entry(out, "mapping", pins.spread().mapping());
        entry(out, "grid", pins.spread().grid());
        out.append("# These find the region again after its source is edited.\n");
        entry(out, "iterators", saved.key().iterators());
        entry(out, "writes", saved.key().writes());
    }

    private static void entry(StringBuilder out, String key, @Nullable Object value) {
        if (value != null) {
            out.append(key).append(" = ").append(toml(value)).append('\n');
        }
    }

    private static String toml(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(PlanFile::toml).collect(Collectors.joining(", ", "[", "]"));
        }
        // A JSON string is a TOML string.
        return value instanceof Number || value instanceof Boolean
                ? value.toString()
                : new TextNode(value.toString()).toString();
    }

    /** Reads a plan, or throws {@link CompileError}. */
    public static Choices read(Source source) {
        try {
            return choices(new TomlMapper().readTree(source.text().replaceFirst("^\uFEFF", "")));
        } catch (JacksonException e) {
            throw new CompileError(
                    source.line(lineOf(e.getLocation(), source)),
                    "this plan is not valid TOML: " + e.getOriginalMessage());
        } catch (IllegalArgumentException e) {
            throw new CompileError(Span.NONE, source.name() + ": " + e.getMessage());
        }
    }

    /** The parser reports where it has got to, which after a line's last token is the start of the next line. */
    private static int lineOf(@Nullable JsonLocation place, Source source) {
        int line = place == null ? 1 : place.getLineNr() - (place.getColumnNr() == 1 ? 1 : 0);
        return Math.max(1, Math.min(source.lineCount(), line));
    }

    private static Choices choices(JsonNode root) {
        JsonNode format = root.path("format");
        if (!format.isInt() || format.intValue() != FORMAT) {
            throw new IllegalArgumentException(
                    format.isMissingNode()
                            ? "a plan starts with the line format = " + FORMAT
                            : "this plan has format " + format + ", and this Ropewalk reads format " + FORMAT);
        }
        allowOnly(root, "format", "weights", "nest", "step", "region");
        List<Choices.Saved> saved = new ArrayList<>();
        for (JsonNode nest : list(root, "nest", Function.identity())) {
            allowOnly(
                    nest,
                    "id",
                    "C",
                    "offset",
                    "mapping",
                    "grid",
                    "array",
                    "iterators",
                    "reads",
                    "fingerprint",
                    "others");
            if (!nest.has("id")) {
                throw new IllegalArgumentException("each [[nest]] needs an id, such as id = \"main.1\"");
            }
            String id = text(nest.get("id"));
            NestKey key = new NestKey(
                    id,
                    list(nest, "iterators", PlanFile::text),
                    list(nest, "reads", PlanFile::text),
                    nest.has("fingerprint") ? Fingerprint.parse(text(nest.get("fingerprint"))) : Fingerprint.NONE,
                    list(nest, "others", other -> Fingerprint.parse(text(other))));
            saved.add(new Choices.Saved(key, pins(nest)));
        }
        return new Choices(
                        saved,
                        List.of(),
                        List.of(),
                        new RegionChoices(
                                list(root, "step", PlanFile::edit),
                                list(root, "region", PlanFile::region),
                                RegionPins.NONE))
                .withWeights(list(root, "weights", weight -> (int) whole(weight)));
    }

    private static Transformation edit(JsonNode step) {
        allowOnly(step, "do", "in", "at", "occurrence", "by", "assume-apart");
        if (!step.has("do")) {
            throw new IllegalArgumentException("each [[step]] says what to do, such as do = \"interchange\"");
        }
        return new Transformation(
                Transformation.Kind.parse(text(step.get("do"))),
                step.has("in") ? text(step.get("in")) : "",
                step.has("at") ? text(step.get("at")) : "",
                step.has("occurrence") ? (int) whole(step.get("occurrence")) : 1,
                step.has("by") ? (int) whole(step.get("by")) : 1,
                truth(step, "assume-apart"));
    }

    private static boolean truth(JsonNode table, String key) {
        if (table.has(key) && !table.get(key).isBoolean()) {
            throw new IllegalArgumentException(key + " is true or false, not " + table.get(key));
        }
        return table.path(key).booleanValue();
    }

    private static RegionChoices.Saved region(JsonNode region) {
        allowOnly(
                region,
                "id",
                "schedule",
                "tile",
                "tile-order",
                "regroup",
                "C",
                "mapping",
                "grid",
                "iterators",
                "writes");
        if (!region.has("id")) {
            throw new IllegalArgumentException("each [[region]] needs an id, such as id = \"kernel.1\"");
        }
        return new RegionChoices.Saved(
                new RegionChoices.Key(
                        text(region.get("id")),
                        list(region, "iterators", PlanFile::text),
                        list(region, "writes", PlanFile::text)),
                new RegionPins(
                        parsed(region, "schedule", RegionPins::parseStrategy),
                        list(region, "tile", size -> (int) whole(size)),
                        list(region, "tile-order", PlanFile::text),
                        truth(region, "regroup"),
                        pins(region)));
    }

    private static Pins pins(JsonNode nest) {
        Pins pins = new Pins(
                parsed(nest, "C", Matrix::parse),
                offset(nest),
                parsed(nest, "mapping", Mapping::parse),
                parsed(nest, "grid", Grid::parse),
                Map.of());
        if (nest.has("array") && !nest.get("array").isObject()) {
            throw new IllegalArgumentException("an array's choices stand under [nest.array.NAME]");
        }
        for (Map.Entry<String, JsonNode> entry : nest.path("array").properties()) {
            JsonNode array = entry.getValue();
            allowOnly(array, "D", "offset", "T", "copy");
            pins = pins.withArray(
                    entry.getKey(),
                    new ArrayPins(
                            parsed(array, "D", Matrix::parse),
                            offset(array),
                            parsed(array, "T", Matrix::parse),
                            parsed(array, "copy", PlanFile::copy)));
        }
        return pins;
    }

    private static ArrayPins.Copy copy(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "replicate" -> ArrayPins.Copy.REPLICATE;
            case "realign" -> ArrayPins.Copy.REALIGN;
            default -> throw new IllegalArgumentException("copy is \"replicate\" or \"realign\", not \"" + name + "\"");
        };
    }

    private static @Nullable List<Long> offset(JsonNode table) {
        return table.has("offset") ? list(table, "offset", PlanFile::whole) : null;
    }

    private static <T> @Nullable T parsed(JsonNode table, String key, Function<String, T> parser) {
        return table.has(key) ? parser.apply(text(table.get(key))) : null;
    }

    private static <T> List<T> list(JsonNode table, String key, Function<JsonNode, T> element) {
        if (table.has(key) && !table.get(key).isArray()) {
            throw new IllegalArgumentException(key + " must be a list, not " + table.get(key));
        }
        return table.path(key).valueStream().map(element).toList();
    }

    private static String text(JsonNode node) {
        if (!node.isTextual()) {
            throw new IllegalArgumentException("expected text in quotes, and found " + node);
        }
        return node.textValue();
    }

    private static long whole(JsonNode node) {
        if (!node.isInt()) {
            throw new IllegalArgumentException("expected a whole number, and found " + node);
        }
        return node.intValue();
    }

    private static void allowOnly(JsonNode table, String... keys) {
        if (!table.isObject()) {
            throw new IllegalArgumentException(
                    "expected a table with " + String.join(", ", keys) + ", and found " + table);
        }
        table.fieldNames().forEachRemaining(key -> {
            if (!Set.of(keys).contains(key)) {
                throw new IllegalArgumentException("'" + key + "' is not one of " + String.join(", ", keys));
            }
        });
    }
}
