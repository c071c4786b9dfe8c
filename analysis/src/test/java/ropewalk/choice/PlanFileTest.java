package ropewalk.choice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.compile.Compilation;
import ropewalk.compile.Programs;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Nest;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

class PlanFileTest {
    private static final String FORMAT_1 =
            Repository.read(Repository.path("test-support/data/formats/format-1.plan.toml"));
    private static final String UP = "for i in 1, n cross j in 1, n returns array of g[i-1,j] end for";
    private static final String DOWN = "for i in 2, n cross j in 1, n returns array of g[i+1,j] end for";
    private static final String OTHER = "for i in 3, n cross j in 1, n returns array of v[i] end for";

    private static Choices read(String text) {
        return PlanFile.read(new Source("test.plan.toml", text));
    }

    @Test
    void formatOneOpensWholeAndIsWrittenBackUnchanged() {
        Choices choices = read(FORMAT_1);
        List<Nest> nests = Programs.thesis("jacobi").nests();
        ArrayPins x = new ArrayPins(
                Matrix.parse("1 0; 0 1/2"), List.of(0L, 3L), Matrix.parse("1 0; 0 1"), ArrayPins.Copy.REALIGN);
        Pins pins = new Pins(
                Matrix.parse("1 0; 0 -1"),
                List.of(1L, 0L),
                new Mapping.BlockCyclic(4),
                Grid.parse("2x2"),
                Map.of("x", x));
        assertThat(Resolution.of(choices, nests, 4).of(nests.get(0))).isEqualTo(pins);
        assertThat(choices.weights()).containsExactly(2, 1);
        assertThat(PlanFile.write(choices.following(nests))).isEqualTo(FORMAT_1);
        assertThat(read("\uFEFF" + FORMAT_1.strip().replace("\n", "\r\n"))).isEqualTo(choices);
    }

    @Test
    void aPlanWrittenByHandGoesById() {
        List<Nest> nests = Programs.thesis("jacobi").nests();
        Choices choices = read("format = 1\n[[nest]]\nid = 'main.1'\nC = '0 1'");
        assertThat(Resolution.of(choices, nests, 4).of(nests.get(1)).matrix()).hasToString("[0 1]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            format = 2                                        | this plan has format 2, and this Ropewalk reads format 1
            weights = [1]                                     | this plan must start with the line format = 1
            format = 1~weights = [0]                          | a rank's weight is a whole number from 1
            format = 1~[[nest]]~id = 'main.1'~maping = 'block' | 'maping' is not one of id, C
            format = 1~[[nest]]~id = 'main.1'~C = '1 x'       | 'x' is not an integer
            format = 1~[[nest]~id = 'main.1'                  | test.plan.toml:2:1: error: this plan is not valid TOML
            """)
    void aBadPlanIsRefusedWithItsCause(String lines, String cause) {
        assertThatThrownBy(() -> read(lines.replace('~', '\n')))
                .isInstanceOf(CompileError.class)
                .hasMessageContaining(cause);
    }

    private static Compilation program(String... nests) {
        return Programs.main(
                List.of(nests).stream().map(nest -> "G").collect(Collectors.joining(", ")), String.join(",\n", nests));
    }

    /** Pins the nest UP of the program UP, DOWN, and returns the text of the nests that have the pin after an edit. */
    private static List<String> pinnedAfterEditTo(String... nests) {
        List<Nest> before = program(UP, DOWN).nests();
        Choices saved = read(
                PlanFile.write(Choices.NONE.with(before.get(0), before, Pins.NONE.withMatrix(Matrix.parse("0 1")))));
        List<Nest> after = program(nests).nests();
        Resolution resolution = Resolution.of(saved, after, 4);
        List<String> pinned = after.stream()
                .filter(nest -> resolution.of(nest).matrix() != null)
                .map(nest -> nest.span().text())
                .toList();
        assertThat(resolution.stale())
                .hasSize(1 - pinned.size())
                .allMatch(warning -> warning.message().contains("main.1"));
        return pinned;
    }

    @Test
    void aChoiceFollowsItsNestThroughOrdinaryEdits() {
        String reformatted = UP.replace(" returns", " % a comment\n   RETURNS");
        String changed = UP.replace("g[i-1,j]", "2 * g[i-2,j]");
        String renamed = UP.replace("i in", "row in").replace("[i", "[row");
        assertThat(pinnedAfterEditTo(reformatted, DOWN)).containsExactly(reformatted);
        assertThat(pinnedAfterEditTo(OTHER, DOWN, UP)).containsExactly(UP);
        assertThat(pinnedAfterEditTo(DOWN, OTHER, changed)).containsExactly(changed);
        assertThat(pinnedAfterEditTo(renamed, DOWN)).containsExactly(renamed);
        assertThat(pinnedAfterEditTo(DOWN.replace(", n", ", m"), UP.replace(", n", ", m")))
                .containsExactly(UP.replace(", n", ", m"));
    }

    @Test
    void aChoiceNeverPassesToAnotherNest() {
        assertThat(pinnedAfterEditTo(DOWN)).isEmpty();
        assertThat(pinnedAfterEditTo(DOWN.replace("i+1", "i+2"))).isEmpty();
        assertThat(pinnedAfterEditTo(OTHER, DOWN)).isEmpty();
        assertThat(pinnedAfterEditTo(DOWN.replace("i+1", "i+2"), OTHER)).isEmpty();
        assertThat(pinnedAfterEditTo(DOWN.replace("i+1", "i+2"), UP.replace("i-1", "i-2")))
                .isEmpty();
    }
}
