package ropewalk.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.workbench.Headless.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextField;
import javafx.scene.text.TextFlow;
import org.junit.jupiter.api.Test;
import ropewalk.grade.AssignmentFile;
import ropewalk.grade.Grader;
import ropewalk.linear.Matrix;
import ropewalk.testing.Repository;
import ropewalk.viz.control.FigureView;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.LessonModel;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.PlannedNest;

/** Takes lessons and does an assignment, in a window that needs no display. */
class CoursePaneTest extends AtTheWindow {

    @Test
    void aLessonSetsTheViewsAndChecksEachKindOfAnswer() throws TimeoutException {
        robot.clickOn("Learn").clickOn("Lessons");
        click("4.  When no T exists");
        awaitPage("A row that cannot be true");
        await(() -> session.selection().span().get().text().equals("b[j,j,k]"));
        assertThat(session.selection().phase().get()).isEqualTo(Phase.ALIGN);
        assertThat(robot.lookup(".stages").query().getLayoutBounds().getWidth()).isGreaterThan(800);

        pick(1);
        awaitPage("Not yet. Bounds play no part");
        press(".give-hint");
        awaitPage("Hint. Which element");
        pick(0);
        awaitPage("Right. T moves an element");

        click("#step-on");
        awaitPage("Find a T for a[i,j]");
        type("#course .answer", "0 1");
        awaitPage("Not yet. That makes T·F = [0 1], and L is [1 0].");
        type("#course .answer", "1 0");
        awaitPage("Right. T puts the whole of row i");

        click("#step-on");
        awaitPlan("main.1", "1 0 0");
        assertThat(session.plan()
                        .nest()
                        .getValue()
                        .orElseThrow()
                        .compilation()
                        .settings()
                        .plain())
                .isTrue();
        press(".check");
        awaitPage("Not yet. Your plan gives bytes: 768, and should be 0.");
        type("#matrix", "0 0 1");
        awaitPlan("main.1", "0 0 1");
        press(".check");
        awaitPage("Right. Cutting along j or k");

        click("#step-on");
        await(() -> robot.lookup("3 of 4 solved").tryQuery().isPresent());
        click("#close-course");
        await(() ->
                robot.lookup("#course").tryQuery().isEmpty() && !session.plan().isBusy());
        assertThat(session.plan()
                        .planned()
                        .get()
                        .orElseThrow()
                        .compilation()
                        .settings()
                        .plain())
                .isFalse();
        assertThat(session.document().modified().get()).isFalse();
        assertThat(session.run().result().get()).isEmpty();
    }

    @Test
    void listsAndTablesAreSetAndAnAnswerCanBeShown() throws TimeoutException {
        robot.interact(() -> session.course().open(Repository.path("sample-programs/lessons/06-solution-tree.md")));
        awaitPage("A leaf is a plan that can run.");
        assertThat(robot.lookup("#course .option .matrix").queryAll()).hasSize(3);
        click("#step-on");
        awaitPage("Beyond zeros and ones");
        press(".reveal");
        awaitPlan("main.1", "1 -1");
        awaitPage("This is an answer. Each diagonal");
        click("#step-on");
        awaitPage("The memory of the fullest rank");
        assertThat(((LessonModel) session.course().page().get()).solved()).isZero();
    }

    @Test
    void aTeacherIsShownAMistakeAndRereadsTheFile() throws IOException, TimeoutException {
        String lesson = "# Mine\n## One\n```view\nsample: thesis/jacobi.sis\nnest: %s\n```\nIt has `= L`.\n";
        Path file = Files.writeString(folder.resolve("mine.md"), lesson.formatted("main.7"));
        prompts.willChoose(file);
        robot.interact(() -> session.document()
                .text()
                .set("% unsaved\n" + session.document().text().get()));
        robot.clickOn("Learn").clickOn("Open a lesson or an assignment…");
        awaitPage("mine.md:5:1: error: there is no nest 'main.7'");

        Files.writeString(file, lesson.formatted("main.1"));
        click("#reread");
        awaitPage("It has [1 0; 0 1].");
        await(() -> session.plan()
                .nest()
                .getValue()
                .filter(shown -> shown.nest().id().equals("main.1"))
                .isPresent());
        assertThat(session.document().text().get()).doesNotContain("unsaved");
        assertThat(session.tabs().all()).anyMatch(tab -> tab.text().get().startsWith("% unsaved"));

        robot.interact(() -> session.document().open(Document.Contents.untitled()));
        click("#course .astray");
        await(() -> session.document().name().equals("jacobi.sis"));
    }

    @Test
    void anAssignmentHidesTheSolverAndItsSavedPlanPassesGrading() throws TimeoutException {
        Path file = Repository.path("sample-programs/assignments/plate.assignment.toml");
        prompts.willChoose(file);
        robot.clickOn("File").clickOn("Open…");
        awaitPage("on 9 ranks, n\u00a0=\u00a090, steps\u00a0=\u00a010");
        awaitPlan("spread.1", "0 0");
        PlannedNest unanswered = session.plan().nest().getValue().orElseThrow();
        assertThat(unanswered.plan().isDistributed()).isFalse();
        assertThat(unanswered.plan().machine().ranks()).isEqualTo(9);
        assertThat(isShown("#tree")).isFalse();
        assertThat(robot.lookup("Tree").query().isDisabled()).isTrue();
        assertThat(robot.lookup("#ranks").query().isDisabled()).isTrue();
        TextField t = robot.lookup("#alignment-t").queryAs(TextField.class);
        assertThat(t.getText() + t.getPromptText()).doesNotContain("1");
        click("#to-align");
        await(() -> isShown("#withheld"));
        assertThat(ShownFigures.in(robot.lookup(".stages").query()).map(FigureView::getId))
                .isEmpty();
        click("#check-plan");
        awaitPage("spread.1 is not answered");

        answer("spread.1", "1 0");
        answer("change.1", "1 0");
        click("#check-plan");
        // Ten steps, eight cuts, two ways, 88 reals; and one reduction.
        awaitPage("56,384 bytes  ✗");

        answer("spread.1", "1 0; 0 1");
        assertThat(page()).doesNotContain("✗");
        answer("change.1", "1 0; 0 1");
        click("#check-plan");
        awaitPage("The plan is within the budget.");

        Path plan = folder.resolve("mine.plan.toml");
        prompts.willChoose(plan);
        click("#hand-in");
        awaitPage("Saved as " + plan);
        assertThat(new Grader(AssignmentFile.read(file), Headless.launcher(folder))
                        .grade(plan)
                        .reasons())
                .isEmpty();

        answer("spread.1", "0 1");
        click("#open-plan");
        awaitPlan("spread.1", "1 0; 0 1");
    }

    private void answer(String nest, String c) throws TimeoutException {
        robot.interact(() -> robot.lookup("#course .asked").queryAllAs(ButtonBase.class).stream()
                .filter(button -> button.getText().startsWith(nest))
                .forEach(ButtonBase::fire));
        await(() -> !session.plan().isBusy() && session.selection().nest().get().equals(nest));
        type("#matrix", c);
        awaitPlan(nest, c);
    }

    private void pick(int option) {
        robot.clickOn(robot.lookup("#course .radio-button").nth(option).<Node>query());
        press(".check");
    }

    /** Presses a button that may be scrolled out of sight. */
    private void press(String button) {
        robot.interact(() -> robot.lookup("#course " + button).queryButton().fire());
    }

    private void click(String query) throws TimeoutException {
        await(() -> isShown(query));
        robot.interact(() -> robot.lookup(".root").queryAll().forEach(root -> {
            root.applyCss();
            root.getScene().getRoot().layout();
        }));
        robot.clickOn(query);
    }

    private boolean isShown(String query) {
        return robot.lookup(query).queryAll().stream()
                .anyMatch(node ->
                        Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible));
    }

    private String page() {
        return robot.lookup("#course .flow").queryAllAs(TextFlow.class).stream()
                .map(Node::getAccessibleText)
                .collect(Collectors.joining("\n"));
    }

    private void awaitPage(String text) throws TimeoutException {
        try {
            await(() -> page().contains(text));
        } catch (TimeoutException e) {
            assertThat(page()).contains(text);
            throw e;
        }
    }

    private void awaitPlan(String nest, String c) throws TimeoutException {
        await(() -> !session.plan().isBusy()
                && session.plan()
                        .nest()
                        .getValue()
                        .filter(shown ->
                                shown.nest().id().equals(nest) && shown.matrix().equals(Matrix.parse(c)))
                        .isPresent());
    }
}
