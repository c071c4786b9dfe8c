package ropewalk.workbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.choice.PlanFile;
import ropewalk.choice.RegionChoices;
import ropewalk.choice.RegionPins;
import ropewalk.choice.Transformation;
import ropewalk.grade.Assignment;
import ropewalk.grade.AssignmentFile;
import ropewalk.grade.Budget;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.schedule.Strategy;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.viz.draw.Theme;

/** Files of format 1, which every release must open whole. They are never edited. See also PlanFileTest and ProfilesTest. */
class StoredFormatsTest {
    @TempDir
    Path folder;

    private static Path fixture(String kind) {
        return Repository.path("test-support/data/formats/format-1." + kind);
    }

    @Test
    void aPlanOfStepsAndRegions() throws IOException {
        Source plan = Source.read(fixture("regions.plan.toml"));
        Choices choices = PlanFile.read(plan);
        assertThat(choices.regions().edits())
                .containsExactly(
                        new Transformation(Transformation.Kind.SKEW, "kernel", "for j", 2, 3, true),
                        new Transformation(Transformation.Kind.PROPAGATE, "", "", 1, 1, false));
        Pins spread = new Pins(Matrix.parse("1 0"), null, new Mapping.BlockCyclic(4), Grid.parse("4"), Map.of());
        assertThat(choices.regions().saved())
                .containsExactly(new RegionChoices.Saved(
                        new RegionChoices.Key("kernel.1", List.of("i", "j"), List.of("a")),
                        new RegionPins(Strategy.TILES, List.of(16, 8), List.of("j", "i"), true, spread)));
        assertThat(PlanFile.write(choices)).isEqualToNormalizingNewlines(plan.text());
    }

    @Test
    void anAssignment() throws IOException {
        Source plate = Source.read(Repository.path("sample-programs/assignments/plate.sis"));
        Assignment read = AssignmentFile.read(Source.read(fixture("assignment.toml")), name -> plate);
        assertThat(List.of(read.title(), read.task(), read.compilation().entryName()))
                .containsExactly("Wärme", "Spread the second nest.", "main");
        assertThat(read.sequential()).containsExactly("change.1");
        assertThat(read.compilation().settings().ranks()).isEqualTo(6);
        assertThat(read.compilation().settings().parameters()).isEqualTo(Map.of("n", 30L, "steps", 2L));
        assertThat(read.budget()).isEqualTo(new Budget(5_000, 40L, 1.25, 9_000L));
    }

    @Test
    void theSettings() {
        Preferences settings = new Preferences(fixture("workbench.properties"));
        assertThat(settings.refusal()).isEmpty();
        assertThat(settings.theme().get()).isEqualTo(Theme.DARK);
        assertThat(List.of("panel.shown", "window.maximised")).allMatch(key -> settings.flag(key, false));
        assertThat(List.of("window.width", "window.height", "panel.height"))
                .map(key -> settings.number(key, 0, 0, 2000))
                .containsExactly(1500.0, 900.0, 180.5);
        // Elsewhere they are not absolute.
        if (Path.of("/home").isAbsolute()) {
            assertThat(settings.paths(FileCommands.RECENT)).endsWith(Path.of("/home/ada/my programs/plate.sis"));
        }
    }

    @Test
    void settingsOfALaterFormatAreRefusedByName() throws IOException {
        Files.writeString(folder.resolve("preferences"), "format = 2\ntheme = DARK");
        try (Desk desk = new Desk(folder)) {
            assertThat(desk.session.preferences().theme().get()).isEqualTo(Theme.LIGHT);
            assertThat(desk.prompts.heard).singleElement().asString().contains("has format 2", "reads format 1");
        }
    }
}
