package ropewalk.workbench;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.TAB;
import static ropewalk.workbench.Headless.await;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.scene.control.TreeCell;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import ropewalk.testing.Repository;
import ropewalk.workbench.model.Preferences;

/** Drives the editor with the keyboard and the mouse. */
class EditorTest extends AtTheWindow {
    private static final String PROGRAM = """
            define main
            function twice(x: real returns real) 2.0 * x end function
            function main(n: integer; values: array[real] returns array[real])
              for i in 1, n
              returns array of twice(values[i])
              end for
            end function
            """;

    private Path file;

    @BeforeEach
    void openProgram() throws Exception {
        file = Files.writeString(folder.resolve("a.sis"), PROGRAM);
        robot.interact(() -> window.files().open(file));
        await(() -> text().equals(PROGRAM)
                && area().isFocused()
                && robot.lookup("main.1 (i)").tryQuery().isPresent());
    }

    @Test
    void codeIsCompletedIndentedAndCommented() throws Exception {
        caretAt("\n  returns");
        robot.push(ENTER).write("y := valu");
        await(() -> shown("#completions")
                && robot.lookup("#completions").queryListView().getItems().size() == 1);
        robot.push(TAB).write("[i]");
        await(() -> text().contains("n\n    y := values[i]\n  returns"));
        robot.push(SHORTCUT, KeyCode.SLASH);
        await(() -> text().contains("\n    % y :="));
        robot.push(SHORTCUT, KeyCode.Z).push(SHIFT, TAB);
        await(() -> text().contains("\n  y :="));
        robot.push(SHORTCUT, SHIFT, KeyCode.I).push(KeyCode.END).push(ENTER).write("returns ");
        await(() -> text().contains("\n    y := values[i]\n  returns \n"));
        robot.push(CONTROL, KeyCode.SPACE);
        await(() -> shown("#completions"));
        robot.push(KeyCode.DOWN).push(KeyCode.UP).push(ENTER);
        await(() -> text().contains("  returns array\n") && !shown("#completions"));
    }

    @Test
    void namesAreExplainedFollowedAndRenamed() throws Exception {
        int use = PROGRAM.indexOf("values[i]");
        robot.moveTo(WaitForAsyncUtils.asyncFx(() ->
                        area().getCharacterBoundsOnScreen(use + 1, use + 2).orElseThrow())
                .get());
        await(() ->
                shown("#card") && robot.lookup("values: array[real]").tryQuery().isPresent());

        caretAt("twice(values");
        robot.push(KeyCode.F12);
        await(() -> area().getCaretPosition() == PROGRAM.indexOf("twice"));
        robot.push(KeyCode.F2).write("main").push(ENTER);
        await(() -> label("#answer-refused").contains("already a function named 'main'"));
        robot.push(SHORTCUT, KeyCode.A).write("both").push(ENTER);
        await(() -> text().equals(PROGRAM.replace("twice", "both"))
                && area().isFocused()
                && robot.lookup("both")
                        .match(TreeCell.class::isInstance)
                        .tryQuery()
                        .isPresent());
        robot.push(SHORTCUT, KeyCode.Z);
        await(() -> text().equals(PROGRAM));

        caretAt("for i");
        await(() -> area().getStyleOfChar(PROGRAM.indexOf("end for")).contains("paired"));
        robot.push(SHORTCUT, SHIFT, KeyCode.M);
        await(() -> area().getCaretPosition() == PROGRAM.indexOf("end for"));
    }

    @Test
    void aReplacementLeadsToAProblemThatIsShownInPlace() throws Exception {
        command("code repl");
        robot.write("2.0");
        await(() -> label("#found").equals("1 of 1") && area().getSelectedText().equals("2.0"));
        robot.clickOn("#replacement").write("two").push(SHORTCUT, ENTER);
        int fault = PROGRAM.indexOf("2.0");
        await(() -> area().getStyleOfChar(fault).contains("problem-error"));
        robot.push(ESCAPE).push(SHORTCUT, KeyCode.L).write("6").push(ENTER);
        await(() -> area().getCurrentParagraph() == 5);
        robot.push(KeyCode.F8);
        await(() -> area().getCaretPosition() == fault && label(".card-error").equals("the name 'two' is not defined"));
    }

    @Test
    void tabsFollowTheTreeAndTheDiskAndSurviveACrash() throws Exception {
        Path other = Files.writeString(folder.resolve("b.sis"), "% b");
        await(() -> robot.lookup("b.sis").tryQuery().isPresent());
        robot.clickOn("b.sis").push(SHORTCUT, KeyCode.E);
        await(() -> text().equals("% b"));
        robot.write("%");
        Files.writeString(other, "% theirs");
        await(() -> shown("#notice"));
        robot.clickOn("Reload");
        await(() -> text().equals("% theirs"));
        robot.push(CONTROL, TAB);
        await(() -> text().equals(PROGRAM));
        robot.write(" ").push(SHORTCUT, KeyCode.S);
        await(() -> Files.readString(file).equals(" " + PROGRAM));
        robot.push(SHORTCUT, KeyCode.W)
                .push(SHORTCUT, KeyCode.B)
                .push(SHORTCUT, KeyCode.END)
                .write("!");
        await(() -> {
            try (Stream<Path> drafts = Files.walk(folder.resolve(".settings"))) {
                return drafts.anyMatch(draft -> draft.toString().endsWith(".properties")
                                && Repository.read(draft).contains("theirs\\!"))
                        && !new Preferences(folder.resolve(".settings/preferences")).flag("source.sidebar", true)
                        && !window.files().isBusy();
            } catch (UncheckedIOException replacedMeanwhile) {
                return false;
            }
        });

        FxToolkit.cleanupStages();
        openWindow();
        await(() -> text().equals("% theirs!") && shown("#notice") && !shown(".sidebar"));
        robot.clickOn("Discard");
        await(() -> text().equals("% theirs"));
        command("recent a.sis");
        await(() -> text().equals(" " + PROGRAM));
    }

    @Test
    void theFocusGoesRoundTheWindowAndAPresentationEnlargesIt() throws Exception {
        robot.push(SHIFT, KeyCode.F6);
        await(() -> robot.lookup("#samples").query().isFocused());
        robot.push(KeyCode.F6);
        await(() -> area().isFocused());
        robot.push(KeyCode.F6);
        await(() -> robot.lookup(".stages").query().isFocusWithin());

        robot.push(SHIFT, KeyCode.F11);
        await(() -> Stream.of("#source", "#overview-spaces")
                .allMatch(id ->
                        robot.lookup(id).query().getLocalToSceneTransform().getMxx() == 1.25));
    }

    @Test
    void aLongFileIsColouredWhereverItIsScrolledTo() throws Exception {
        robot.interact(() -> area().insertText(0, "% a comment\n".repeat(1000)));
        robot.push(SHORTCUT, KeyCode.END);
        await(() -> area().getStyleOfChar(text().lastIndexOf("function")).contains("keyword"));
        robot.push(SHORTCUT, KeyCode.HOME);
        await(() -> area().getStyleOfChar(0).contains("comment"));
        robot.push(SHORTCUT, KeyCode.A).push(KeyCode.DELETE).write("d");
        await(() -> text().equals("d") && shown("#completions"));
    }

    private void command(String words) {
        robot.push(SHORTCUT, SHIFT, KeyCode.P).write(words).push(ENTER);
    }

    private void caretAt(String text) {
        robot.interact(() -> area().moveTo(text().indexOf(text)));
    }

    private boolean shown(String query) {
        return robot.lookup(query).query().isVisible();
    }

    private CodeArea area() {
        return robot.lookup("#source").queryAs(CodeArea.class);
    }

    private String text() {
        return robot.lookup("#source")
                .tryQueryAs(CodeArea.class)
                .map(CodeArea::getText)
                .orElse("");
    }
}
