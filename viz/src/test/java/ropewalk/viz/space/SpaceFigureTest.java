package ropewalk.viz.space;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.picture.NestPicture;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.viz.draw.Subject;

class SpaceFigureTest {
    @Test
    void jacobisHaloIsTheInteriorOfTheRowsAtEachCut() throws IOException {
        Space x = Spaces.array(picture("jacobi", "1 0", 6).arrays().get(0));

        assertThat(x.cells()).hasSize(64).allSatisfy(cell -> {
            int i = cell.at().get(0);
            int j = cell.at().get(1);
            assertThat(cell.rank()).isEqualTo(i / 2);
            boolean interior = i >= 1 && i <= 6 && j >= 1 && j <= 6;
            assertThat(cell.borrowers()).isEqualTo(interior ? List.of(i % 2 == 0 ? i / 2 - 1 : i / 2 + 1) : List.of());
        });
    }

    @Test
    void aCubeShowsThreeSidesAndTurningItShowsTheOthers() throws IOException {
        Space cube = Spaces.iterations(picture("solution-tree", "1 0 0", 4));

        assertThat(visible(cube, Camera.STANDARD, OptionalInt.empty()))
                .hasSize(3 * 16)
                .allMatch(at -> at.get(0) == 1 || at.get(1) == 4 || at.get(2) == 1);
        assertThat(visible(cube, Camera.STANDARD.turned(Math.PI, -1), OptionalInt.empty()))
                .hasSize(3 * 16)
                .allMatch(at -> at.get(0) == 4 || at.get(1) == 1 || at.get(2) == 4);
        assertThat(visible(cube, Camera.STANDARD, OptionalInt.of(2)))
                .hasSize(16 + 4 + 4)
                .allMatch(at -> at.get(0) == 3);
    }

    @Test
    void aShadowKeepsARankOnlyWhereTheHiddenAxesAgree() throws IOException {
        Space cube = Spaces.iterations(picture("solution-tree", "1 0 0", 4));

        assertThat(cube.onto(List.of(0, 2)).cells())
                .hasSize(16)
                .allMatch(cell -> cell.rank() == cell.at().get(0) - 1);
        assertThat(cube.onto(List.of(1)).cells()).hasSize(4).allMatch(cell -> cell.rank() == Space.Cell.SHARED);
    }

    @Test
    void aLargeSpaceIsDrawnInSteps() throws IOException {
        Space grid = Section.of(Spaces.iterations(picture("jacobi", "1 0", 198)))
                .inSteps()
                .shown();

        assertThat(grid.stride()).isEqualTo(3);
        assertThat(grid.cells())
                .hasSize(67 * 67)
                .allMatch(cell -> cell.rank() == 3 * cell.at().get(0) / 50);
    }

    private static List<List<Integer>> visible(Space space, Camera camera, OptionalInt focus) {
        return SpaceFigure.of(space, camera, focus, 300).targets().stream()
                .map(target -> ((Subject.Iteration) target.subject())
                        .at().stream().map(Long::intValue).toList())
                .toList();
    }

    static NestPicture picture(String sample, String c, long size) throws IOException {
        Source source = Source.read(Repository.path("sample-programs/thesis/" + sample + ".sis"));
        Compilation compilation =
                new Compilation(List.of(source), Settings.DEFAULT.withChoices(Choices.NONE.decomposing(c)));
        return new NestPicture(compilation.plan(), compilation.nests().get(0), compilation.sizes(Map.of(), size));
    }
}
