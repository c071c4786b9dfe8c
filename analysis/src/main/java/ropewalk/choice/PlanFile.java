package ropewalk.choice;

import static ropewalk.choice.Toml.entry;
import static ropewalk.choice.Toml.list;
import static ropewalk.choice.Toml.whole;
import static ropewalk.parsing.TomlText.allowOnly;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import ropewalk.parsing.TomlText;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** The saved choices as TOML. */
public final class PlanFile {
    private PlanFile() {}

    /** {@code jacobi.plan.toml} for {@code jacobi.sis}. */
    public static Path beside(Path source) {
        return source.resolveSibling(source.getFileName().toString().replaceFirst("\\.[^.]*$", "") + ".plan.toml");
    }

    public static String write(Choices choices) {
        StringBuilder out = new StringBuilder();
        entry(out, "format", TomlText.FORMAT);
        entry(out, "weights", choices.weights().isEmpty() ? null : choices.weights());
        choices.saved().forEach(saved -> NestTables.write(saved, out));
        choices.regions().edits().forEach(edit -> RegionTables.write(edit, out));
        choices.regions().saved().forEach(saved -> RegionTables.write(saved, out));
        return out.toString();
    }

    /** Reads a plan, or throws {@link CompileError}. */
    public static Choices read(Source source) {
        try {
            return choices(TomlText.parse(source, "plan"));
        } catch (IllegalArgumentException e) {
            throw new CompileError(Span.NONE, source.name() + ": " + e.getMessage());
        }
    }

    private static Choices choices(JsonNode root) {
        TomlText.requireFormat(root, "plan");
        allowOnly(root, "format", "weights", "nest", "step", "region");
        List<Choices.Saved> saved = list(root, "nest", NestTables::nest);
        return new Choices(
                        saved,
                        List.of(),
                        List.of(),
                        new RegionChoices(
                                list(root, "step", RegionTables::edit),
                                list(root, "region", RegionTables::region),
                                RegionPins.NONE))
                .withWeights(list(root, "weights", weight -> (int) whole(weight)));
    }
}
