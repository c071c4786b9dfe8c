package ropewalk.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.workbench.Headless.await;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.control.SpaceGallery;
import ropewalk.viz.control.SpaceView;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.space.Space;
import ropewalk.workbench.model.Phase;

/** Works the spaces of the Map stage with the mouse and the keyboard. */
class SpacesTest extends AtTheWindow {
    private static final String PRODUCT = """
            define main
            type Grid = array[array[integer]];
            function main(n: integer; a, b: Grid returns Grid)
              for i in 1, n cross j in 1, n
              returns array of for k in 1, n returns value of sum a[i,k] * b[k,j] end for
              end for
            end function
            """;
    private static final String DEEP = """
            define main
            function main(n: integer returns integer)
              for i in 1, n cross j in 1, n cross k in 1, n cross l in 1, n
              returns value of sum i * j + k * l
              end for
            end function
            """;

    @Test
    void aViewThatIsNoLongerShownIsLetGo() throws IOException, TimeoutException {
        open(PRODUCT, 4, 64);
        WeakReference<SpaceView> last = new WeakReference<>(view(3));
        FxToolkit.setupFixture(() -> gallery().show(List.of(view(0).space())));

        await(() -> {
            System.gc();
            return last.get() == null;
        });
    }

    @Test
    void aSmallCubeIsPickedSlicedPulledApartAndTurned() throws IOException, TimeoutException {
        open(PRODUCT, 4, 64);
        Subject buried = new Subject.Iteration(List.of(2L, 2L, 3L));
        assertThat(subjects(0)).doesNotContain(buried);

        click(1, new Subject.Element("Array a", List.of(2L, 3L)));
        await(() -> subjects(0).contains(buried) && marks(0).size() == 4);
        click(0, buried);
        await(() -> marks(2).equals(Map.of(new Subject.Element("Array b", List.of(3L, 2L)), Emphasis.READ))
                && marks(3).equals(Map.of(new Subject.Element("Result", List.of(2L, 2L)), Emphasis.WRITTEN)));
        robot.interact(() -> session.selection().pick(new Subject.Rank(3)));
        await(() -> Set.copyOf(subjects(0)).size() == 16);
        robot.interact(session.selection()::deselect);

        robot.clickOn("#map-spaces-slice");
        await(() -> view(0).lookup(".slice-bar .slider") != null);
        press(view(0).lookup(".slice-bar .slider"), KeyCode.RIGHT, 2);
        await(() -> view(0).shown().caption().endsWith("i = 2"));
        assertThat(view(0).shown().cells()).hasSize(16).allMatch(cell -> cell.rank() == 1);
        robot.clickOn("#map-spaces-slice");
        await(() -> subjects(0).size() == 3 * 16);

        robot.clickOn("#map-spaces-apart");
        await(() -> subjects(0).size() == 4 * (16 + 4 + 4));

        Subject farCorner = new Subject.Iteration(List.of(1L, 1L, 4L));
        assertThat(subjects(0)).containsOnlyOnce(farCorner);
        robot.drag(view(0).view()).dropBy(-140, 0);
        await(() -> subjects(0).stream().filter(farCorner::equals).count() == 2);
    }

    @Test
    void theExecutionIsSteppedAndPlayedAndTheSlidersReplanIt() throws IOException, TimeoutException {
        open(PRODUCT, 2, 8);

        robot.clickOn("#map-spaces-next");
        await(() -> marks(0).keySet()
                .equals(Set.of(
                        new Subject.Iteration(List.of(1L, 1L, 1L)), new Subject.Iteration(List.of(2L, 1L, 1L)))));
        assertThat(Set.copyOf(subjects(0))).hasSize(2);
        assertThat(marks(2)).containsOnlyKeys(new Subject.Element("Array b", List.of(1L, 1L)));

        List<Long> steps = new CopyOnWriteArrayList<>();
        robot.interact(() -> robot.lookup("#map-spaces-step")
                .queryAs(Slider.class)
                .valueProperty()
                .subscribe(step -> steps.add(step.longValue())));
        robot.clickOn("#map-spaces-play");
        await(() -> steps.contains(0L) && marks(0).isEmpty());
        assertThat(steps).startsWith(1L, 2L).endsWith(4L, 0L);

        robot.clickOn("#map-spaces-sizes");
        press(robot.lookup("#map-spaces-size-n").query(), KeyCode.RIGHT, 2);
        press(robot.lookup("#map-spaces-ranks").query(), KeyCode.LEFT, 2);
        await(() -> view(0).space().cells().size() == 64
                && view(0).space().cells().stream()
                                .map(Space.Cell::rank)
                                .distinct()
                                .count()
                        == 2);
    }

    @Test
    void aMillionPointsArePickedAndStillExported() throws IOException, TimeoutException {
        open(PRODUCT, 100, 1_000_000);

        robot.clickOn(view(0).view());
        await(() -> session.selection().highlights().get().sentence().startsWith("Iteration"));
        List<Long> at = ((Subject.Iteration) session.selection().picked().get().orElseThrow()).at();
        assertThat(at.get(0) == 1 || at.get(1) == 100 || at.get(2) == 1)
                .as("%s is on a near side", at)
                .isTrue();
        assertThat(session.selection().highlights().get().marks())
                .containsEntry(new Subject.Element("Array a", List.of(at.get(0), at.get(2))), Emphasis.READ);
        await(() -> ShownFigures.together(view(0)).words().contains("in steps of 4"));
    }

    @Test
    void theAxesOfADeepNestAreChosen() throws IOException, TimeoutException {
        open(DEEP, 3, 81);
        assertThat(view(0).shown().axes()).containsExactly("i", "j", "k");

        robot.clickOn(robot.from(view(0)).lookup("l").queryAs(ToggleButton.class));
        await(() -> view(0).shown().axes().equals(List.of("i", "j", "l")));
        Subject last = subjects(0).get(subjects(0).size() - 1);
        click(0, last);
        await(() -> session.selection().picked().get().equals(Optional.of(last)));
        assertThat(((Subject.Iteration) last).at()).hasSize(4);
    }

    private void open(String program, int size, int iterations) throws IOException, TimeoutException {
        Path file = Files.writeString(folder.resolve("nest.sis"), program);
        robot.interact(() -> {
            window.files().open(file);
            session.selection().phase().set(Phase.MAP);
            session.plan().pictureSize().set(size);
        });
        await(() -> robot.lookup("#map-spaces").tryQuery().isPresent()
                && !gallery().views().isEmpty()
                && view(0).space().cells().size() == iterations
                && view(0).view().getWidth() > 0);
    }

    private SpaceGallery gallery() {
        return robot.lookup("#map-spaces").queryAs(SpaceGallery.class);
    }

    private SpaceView view(int index) {
        return gallery().views().get(index);
    }

    private List<Subject> subjects(int index) {
        return view(index).view().figure().targets().stream()
                .map(Mark.Target::subject)
                .toList();
    }

    private Map<Subject, Emphasis> marks(int index) {
        return view(index).view().highlightsProperty().get().marks();
    }

    /** On the last of the subject's faces, once the window has been laid out. */
    private void click(int index, Subject subject) throws TimeoutException {
        robot.clickOn(FxToolkit.setupFixture(() -> {
            FigureView view = view(index).view();
            view.getScene().getRoot().layout();
            return view.localToScreen(
                    view.locate(view.figure().targets().get(subjects(index).lastIndexOf(subject))));
        }));
    }

    private void press(Node slider, KeyCode key, int times) throws TimeoutException {
        await(() -> ((Slider) slider).getSkin() != null);
        robot.interact(slider::requestFocus);
        robot.type(key, times);
    }
}
