package ropewalk.choice;

import static ropewalk.choice.Toml.entry;
import static ropewalk.choice.Toml.list;
import static ropewalk.choice.Toml.parsed;
import static ropewalk.choice.Toml.text;
import static ropewalk.parsing.TomlText.allowOnly;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.parsing.TomlText;

/** The {@code [[nest]]} tables of a plan, for SISAL. */
final class NestTables {
    private NestTables() {}

    static void write(Choices.Saved saved, StringBuilder out) {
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
            out.append("\n[nest.array.").append(TomlText.literal(name)).append("]\n");
            entry(out, "D", array.matrix());
            entry(out, "offset", array.offset());
            entry(out, "T", array.alignment());
            entry(out, "copy", array.copy() == null ? null : array.copy().name().toLowerCase(Locale.ROOT));
        });
    }

    static Choices.Saved nest(JsonNode nest) {
        allowOnly(nest, "id", "C", "offset", "mapping", "grid", "array", "iterators", "reads", "fingerprint", "others");
        if (!nest.has("id")) {
            throw new IllegalArgumentException("each [[nest]] needs an id, such as id = \"main.1\"");
        }
        String id = text(nest.get("id"));
        NestKey key = new NestKey(
                id,
                list(nest, "iterators", Toml::text),
                list(nest, "reads", Toml::text),
                nest.has("fingerprint") ? Fingerprint.parse(text(nest.get("fingerprint"))) : Fingerprint.NONE,
                list(nest, "others", other -> Fingerprint.parse(text(other))));
        return new Choices.Saved(key, pins(nest));
    }

    static Pins pins(JsonNode nest) {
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
                            parsed(array, "copy", NestTables::copy)));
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
        return table.has("offset") ? list(table, "offset", Toml::whole) : null;
    }
}
