package ropewalk.viz.space;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.viz.space.SpaceFigureTest.picture;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ropewalk.picture.NestPicture;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.draw.Theme;

class DisplayTest {
    private static final int SIDE = 360;

    /** The polygons, painted from back to front, are the oracle for the z-buffer. */
    @Test
    void aCloudShowsAtEachPixelWhatTheFigureShowsThere() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 12; round++) {
            Space space = round % 4 == 3
                    ? Spaces.iterations(picture("jacobi", "1 1", 6))
                    : Spaces.iterations(picture("solution-tree", round % 2 == 0 ? "1 0 0" : "1 1 0", 5));
            Display display = new Display(Section.of(space), Staging.PLAIN.withApart(round % 3 == 0));
            Camera camera = new Camera(7 * random.nextDouble(), 2.4 * random.nextDouble() - 1.2);
            List<Mark.Target> targets =
                    SpaceFigure.of(display, camera, Highlights.NONE, SIDE).targets();
            Cloud.View view = new Cloud(display).view(camera, SIDE);
            Raster raster = new Raster(SIDE + 40, SIDE + 40);
            view.paint(raster, new Point(0, 0), 1, Theme.LIGHT, Highlights.NONE);

            int compared = 0;
            for (int y = 0; y < raster.height(); y += 7) {
                for (int x = 0; x < raster.width(); x += 7) {
                    Set<Optional<Subject>> around = new HashSet<>();
                    for (int corner = 0; corner < 9; corner++) {
                        around.add(topmost(
                                targets, new Point(x + corner % 3 * 0.5, y + Math.floorDiv(corner, 3) * 0.5)));
                    }
                    Optional<Subject> shown =
                            view.targetAt(raster, x, y, List.of()).map(Mark.Target::subject);
                    assertThat(around).as("round %d at %d, %d", round, x, y).contains(shown);
                    assertThat(raster.pixels()[y * raster.width() + x] != 0).isEqualTo(shown.isPresent());
                    compared += shown.isPresent() ? 1 : 0;
                }
            }
            assertThat(compared).isGreaterThan(200);
        }
    }

    @Test
    void aBuriedIterationIsDrawnWhenItIsMarked() throws IOException {
        Display cube = new Display(Section.of(Spaces.iterations(picture("solution-tree", "1 0 0", 4))), Staging.PLAIN);
        Subject buried = new Subject.Iteration(List.of(3L, 2L, 3L));

        assertThat(subjects(cube, Highlights.NONE)).doesNotContain(buried);
        assertThat(subjects(cube, Highlights.of(buried))).endsWith(buried, buried, buried);
    }

    @Test
    void aSliceAcrossAHiddenAxisFixesWhatIsPicked() throws IOException {
        Space cube = Spaces.iterations(picture("solution-tree", "1 0 0", 4));
        Section plane = Section.of(cube, List.of(1, 2), Map.of(0, 3));
        Highlights behind = Highlights.of(new Subject.Iteration(List.of(4L, 2L, 3L)));

        assertThat(plane.shown().cells()).hasSize(16).allMatch(cell -> cell.rank() == 2);
        assertThat(plane.subject(6)).isEqualTo(new Subject.Iteration(List.of(3L, 2L, 3L)));
        assertThat(plane.marked(behind)).isEmpty();
        assertThat(Section.of(cube, List.of(1, 2), Map.of()).marked(behind)).containsOnlyKeys(6);
    }

    @Test
    void ranksThatArePulledApartNeitherOverlapNorKeepFalseTicks() throws IOException {
        for (String c : List.of("1 0", "1 1", "1 -1", "1 0; 0 1", "1 1; 1 -1")) {
            Space grid = Spaces.iterations(picture("jacobi", c, 6));
            Display apart = new Display(Section.of(grid), Staging.PLAIN.withApart(true));
            for (int cell = 0; cell < grid.cells().size(); cell++) {
                for (int other = 0; other < cell; other++) {
                    double gap = Math.max(
                            Math.abs(apart.position(cell, 0) - apart.position(other, 0)),
                            Math.abs(apart.position(cell, 1) - apart.position(other, 1)));
                    assertThat(gap).as(c).isGreaterThan(apart.areJoined(cell, other) ? 0.999 : 1.1);
                }
                String row = grid.coordinate(grid.cells().coordinate(cell, 0));
                double at = apart.position(cell, 0);
                List<String> beside = apart.ticks(0, 1, 1).entrySet().stream()
                        .filter(tick -> Math.abs(tick.getKey() - at) < 0.5)
                        .map(Map.Entry::getValue)
                        .toList();
                assertThat(beside).as(c).isEqualTo(apart.ticks(0, 1, 1).containsValue(row) ? List.of(row) : List.of());
            }
        }
    }

    @Test
    void inEachStepEveryRankRunsItsNextIteration() throws IOException {
        NestPicture product = picture("matmul", "1 0 0", 4);
        Playback playback = new Playback(Spaces.iterations(product));

        assertThat(playback.steps()).isEqualTo(16);
        assertThat(IntStream.range(0, 64).filter(playback.pendingAfter(7))).hasSize(4 * 9);
        Map<Subject, Emphasis> expected =
                new HashMap<>(Map.of(new Subject.Element("Array b", List.of(3L, 2L)), Emphasis.READ));
        for (long i = 1; i <= 4; i++) {
            expected.put(new Subject.Iteration(List.of(i, 2L, 3L)), Emphasis.PICKED);
            expected.put(new Subject.Element("Array a", List.of(i, 3L)), Emphasis.READ);
            expected.put(new Subject.Element("Result", List.of(i, 2L)), Emphasis.WRITTEN);
        }
        assertThat(playback.highlights(7, product).marks()).isEqualTo(expected);
    }

    @Test
    void theLegendExplainsHalosAsTheyAreDrawn() throws IOException {
        assertThat(legendAt(6)).contains("sent to that rank").doesNotContain("whitened");
        assertThat(legendAt(100)).contains("whitened").doesNotContain("sent to that rank");
    }

    private static String legendAt(int size) throws IOException {
        Space x = Spaces.array(picture("jacobi", "1 0", size).arrays().get(0));
        return SpaceFigure.legend(4, List.of(x), 600).words();
    }

    private static List<Subject> subjects(Display display, Highlights highlights) {
        return SpaceFigure.of(display, Camera.STANDARD, highlights, SIDE).targets().stream()
                .map(Mark.Target::subject)
                .toList();
    }

    private static Optional<Subject> topmost(List<Mark.Target> targets, Point at) {
        return targets.stream()
                .filter(target -> target.contains(at))
                .reduce((lower, upper) -> upper)
                .map(Mark.Target::subject);
    }
}
