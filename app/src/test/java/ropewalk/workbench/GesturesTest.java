package ropewalk.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static ropewalk.workbench.Headless.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;
import ropewalk.trace.ChromeTrace;
import ropewalk.trace.ChromeTraceReader;
import ropewalk.trace.Timeline;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.graph.GraphNode;
import ropewalk.workbench.editor.Listing;

/** Moves about in figures with the mouse and the keyboard. */
class GesturesTest extends AtTheWindow {

    @Test
    void aGraphIsPannedZoomedAndWalkedThrough() throws TimeoutException {
        robot.clickOn("#to-if1");
        FigureView graph = view("#if1-graph");
        await(() -> !graph.figure().targets().isEmpty());
        List<Mark.Target> targets = graph.figure().targets();
        Supplier<Point2D> first = () -> graph.locate(targets.get(0));
        DoubleSupplier spread = () -> first.get().distance(graph.locate(targets.get(targets.size() - 1)));
        robot.interact(graph::requestFocus).push(KeyCode.DIGIT0);
        double fitted = spread.getAsDouble();

        robot.push(KeyCode.EQUALS).push(KeyCode.EQUALS).push(KeyCode.EQUALS).push(KeyCode.MINUS);
        assertThat(spread.getAsDouble()).isCloseTo(1.25 * 1.25 * fitted, within(0.01));
        double top = first.get().getY();
        robot.push(KeyCode.DOWN);
        assertThat(first.get().getY()).isCloseTo(top - 30, within(0.01));
        robot.drag(graph).dropBy(0, 60);
        assertThat(first.get().getY()).isCloseTo(top + 30, within(1.0));
        robot.press(KeyCode.SHORTCUT).scroll(VerticalDirection.UP).release(KeyCode.SHORTCUT);
        assertThat(spread.getAsDouble()).isNotCloseTo(1.25 * 1.25 * fitted, within(1.0));
        robot.clickOn(robot.from(graph).lookup("Fit").queryButton());
        assertThat(spread.getAsDouble()).isCloseTo(fitted, within(0.01));

        robot.interact(graph::requestFocus)
                .push(KeyCode.N)
                .push(KeyCode.N)
                .push(KeyCode.P)
                .push(KeyCode.ENTER);
        assertThat(session.selection().span().get())
                .isEqualTo(((GraphNode) targets.get(0).subject()).span());
    }

    @Test
    void plainCodeIsAnotherListing() throws TimeoutException {
        robot.clickOn("#to-code");
        Listing code = robot.lookup("#code").queryAs(Listing.class);
        await(() -> code.text().contains("relax"));
        String optimised = code.text();
        robot.clickOn("Plain");
        await(() -> code.text().contains("relax") && code.text().length() < optimised.length());
        robot.clickOn("Optimised");
        await(() -> code.text().equals(optimised));
    }

    @Test
    void aTimelineIsZoomedAndItsTraceSaved() throws Exception {
        robot.clickOn("#run");
        await(() -> session.run().result().get().isPresent());
        robot.clickOn("#show-timeline");
        FigureView lanes = view("#timeline");
        await(() -> lanes.figure().words().contains("Waiting"));
        String whole = lanes.figure().words();
        robot.clickOn("#timeline-in");
        await(() -> !lanes.figure().words().equals(whole));
        String closer = lanes.figure().words();
        robot.drag(lanes).dropBy(-300, 0);
        await(() -> !lanes.figure().words().equals(closer));
        robot.clickOn("#timeline-out");
        await(() -> lanes.figure().words().equals(whole));

        Path file = folder.resolve("trace.json");
        Timeline traced = session.run().result().get().orElseThrow().timeline().orElseThrow();
        String expected = ChromeTrace.of(traced, session.document().name());
        prompts.willChoose(file);
        robot.clickOn("Save trace…");
        await(() -> Files.exists(file) && Files.readString(file).equals(expected));
        assertThat(ChromeTraceReader.read(expected).messages()).hasSameSizeAs(traced.messages());
    }

    private FigureView view(String id) {
        WaitForAsyncUtils.waitForFxEvents();
        return robot.lookup(id).queryAs(FigureView.class);
    }
}
