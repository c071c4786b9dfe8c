package ropewalk.choice;

import static ropewalk.choice.Toml.entry;
import static ropewalk.choice.Toml.list;
import static ropewalk.choice.Toml.parsed;
import static ropewalk.choice.Toml.text;
import static ropewalk.choice.Toml.truth;
import static ropewalk.choice.Toml.whole;
import static ropewalk.parsing.TomlText.allowOnly;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;

/** The {@code [[step]]} and {@code [[region]]} tables of a plan, for imperative programs. */
final class RegionTables {
    private RegionTables() {}

    static void write(Transformation edit, StringBuilder out) {
        out.append("\n[[step]]\n");
        entry(out, "do", edit.kind().word());
        entry(out, "in", edit.kind().isLocal() ? edit.procedure() : null);
        entry(out, "at", edit.kind().isLocal() ? edit.at() : null);
        entry(out, "occurrence", edit.occurrence() == 1 ? null : edit.occurrence());
        entry(out, "by", edit.factor() == 1 ? null : edit.factor());
        entry(out, "assume-apart", edit.trusting() ? true : null);
    }

    static void write(RegionChoices.Saved saved, StringBuilder out) {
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

    static Transformation edit(JsonNode step) {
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

    static RegionChoices.Saved region(JsonNode region) {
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
                        list(region, "iterators", Toml::text),
                        list(region, "writes", Toml::text)),
                new RegionPins(
                        parsed(region, "schedule", RegionPins::parseStrategy),
                        list(region, "tile", size -> (int) whole(size)),
                        list(region, "tile-order", Toml::text),
                        truth(region, "regroup"),
                        NestTables.pins(region)));
    }
}
