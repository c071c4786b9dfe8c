package ropewalk.choice;

import static ropewalk.choice.Toml.allowOnly;
import static ropewalk.choice.Toml.entry;
import static ropewalk.choice.Toml.list;
import static ropewalk.choice.Toml.whole;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
        choices.saved().forEach(saved -> NestTables.write(saved, out));
        choices.regions().edits().forEach(edit -> RegionTables.write(edit, out));
        choices.regions().saved().forEach(saved -> RegionTables.write(saved, out));
        return out.toString();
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
