package ropewalk.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.workbench.Headless.await;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;
import ropewalk.linear.Matrix;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.graph.GraphNode;
import ropewalk.viz.tree.Bough;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.PinActions;
import ropewalk.workbench.model.Sample;

/** Drives the stages, and the selection that joins them, with the mouse and the keyboard. */
class ViewsTest extends AtTheWindow {

    @Test
    void aPickInAnyViewShowsInTheOthers() throws Exception {
        open("for i in 1, n cross j in 1, n returns array of a[i-1,j] * 3 + a[i,j] + a[i+1,j] end for");
        robot.interact(() -> session.plan().choose(Matrix.parse("1 0")));
        robot.clickOn("#to-map");
        await(() -> words("#mapping-figure").contains("i = 4…6"));
        click("#map-spaces", new Subject.Iteration(List.of(4L, 2L)));
        await(
                () -> label("#selected")
                        .equals(
                                "Iteration (4,2) runs on rank 1. It reads a[3,2] (from rank 0), a[4,2] and a[5,2]. It writes result[4,2]."));
        Subject element = new Subject.Element("Array a", List.of(3L, 2L));
        await(() -> outlined("#map-spaces").contains(element));
        click("#map-spaces", element);
        await(() -> label("#selected").contains("It is read by (4,2) (on rank 1), (3,2) and (2,2)."));
        click("#mapping-figure", new Subject.Rank(3));
        await(() -> outlined("#mapping-figure").contains(new Subject.Messages(2, 3)));
        robot.clickOn("#deselect");
        click("#mapping-figure", new Subject.Messages(0, 1));
        await(() ->
                selectedSource().equals("a[i-1,j]") && outlined("#map-spaces").contains(element));

        robot.clickOn("#to-if1");
        await(() -> outlined("#if1-graph").stream().anyMatch(subject -> isNodeOf(subject, "a[i-1,j]")));
        robot.clickOn("#to-align");
        click(
                "#references",
                subject -> subject instanceof Subject.Code code
                        && code.span().text().equals("i-1"));
        await(() -> selectedSource().equals("i-1"));
        robot.clickOn("#to-if1");
        await(() -> !outlined("#if1-graph").isEmpty()
                && outlined("#if1-graph").stream().allMatch(subject -> isNodeOf(subject, "i-1")));

        robot.clickOn("#to-code");
        await(() -> !markedCode().isEmpty());
        robot.clickOn("#deselect");
        await(() -> markedCode().isEmpty());
        robot.interact(() -> {
            code().requestFocus();
            code().moveTo(code().getText().indexOf("* 3"));
        });
        robot.push(KeyCode.ENTER);
        await(() -> markedCode().contains("* 3") && selectedSource().contains("* 3"));
        robot.clickOn("C");
        await(() -> code().getText().contains("int main("));
    }

    @Test
    void aRowOfTheAugmentedMatrixStandsForItsLoopThroughASwap() throws Exception {
        open("for i in 1, n cross j in 1, n returns array of a[j,i] end for");
        robot.clickOn("#to-align");
        await(() -> words("#alignment").contains("T·F = L"));
        click(
                "#alignment",
                subject -> subject instanceof Subject.Code code
                        && code.span().text().equals("j"));
        await(() -> selectedSource().equals("j") && outlined("#alignment").size() == 1);
        robot.clickOn("#next");
        await(() -> words("#alignment").contains("Swap"));
        assertThat(views("#alignment").flatMap(view -> view.figure().targets().stream()))
                .extracting(target -> ((Subject.Code) target.subject()).span().text())
                .containsExactly("i", "j", "j", "i");
        robot.interact(() -> robot.lookup("#layout-size").queryAs(Spinner.class).increment());
        await(() -> words("#aligned-layout").contains("6,6"));
    }

    @Test
    void aDenseScreenOfSourceIsColouredToItsLastLine() throws Exception {
        CodeArea source = robot.lookup("#source").queryAs(CodeArea.class);
        robot.interact(() -> source.replaceText(("if 1 then 2 else 3 end if + ".repeat(4) + "\n\n").repeat(30)));
        await(() -> source.getParagraphs().stream()
                .allMatch(line -> line.length() == 0 || line.getStyleSpans().getSpanCount() > 30));
    }

    @Test
    void anAlignmentIsPlayedAndPractised() throws Exception {
        open("for i in 1, n cross j in 1, n returns array of a[i+j,j] end for");
        robot.clickOn("#to-align");
        await(() -> words("#aligned-layout").contains("a, as it lies"));
        robot.clickOn("#play-alignment");
        await(() -> words("#alignment").contains("T = 1 −1 0 1")
                && words("#aligned-layout").contains("a, aligned"));
        assertThat(label("#play-alignment")).isEqualTo("Play");

        robot.clickOn("Practice");
        await(() -> words("#aligned-layout").contains("a, as it lies")
                && !words("#references").contains("✓"));
        robot.clickOn("No T exists");
        await(() -> label("#practice-reply").startsWith("There is a T."));
        answer("R2 = R2 + R1", "Check the sign");
        answer("R2 = R2 - 2 R1", "The left half is reduced");
        answer("1 0; -1 1", "that is Tᵀ");
        answer("1 -1; 0 1", "Right");
        await(() -> words("#aligned-layout").contains("a, aligned"));
    }

    @Test
    void aGraphIsFoldedSearchedAndMapped() throws Exception {
        open(IntStream.range(0, 12)
                .mapToObj(k -> "a[i," + (k + 20) + "]")
                .collect(Collectors.joining(" - ", "for i in 1, n cross j in 1, n returns array of ", " end for")));
        robot.clickOn("#to-if1");
        await(() -> words("#if1-graph").contains("Minus")
                && robot.lookup("#if1-graph .overview").query().isVisible());
        robot.clickOn("#fold-all");
        await(() -> !words("#if1-graph").contains("Minus")
                && !robot.lookup("#if1-graph .overview").query().isVisible());
        click("#if1-graph", GraphNode.Fold.class::isInstance);
        await(() -> words("#if1-graph").contains("generator")
                && !words("#if1-graph").contains("Minus"));

        robot.clickOn("#if1-search").write("minus");
        await(() -> label("#if1-matches").equals("1 of 11")
                && outlined("#if1-graph").size() == 11);
        robot.push(KeyCode.SHIFT, KeyCode.ENTER);
        await(() -> label("#if1-matches").equals("11 of 11"));
        robot.interact(() -> robot.lookup("#if1-search").queryTextInputControl().setText("31"));
        // The click reaches the node only if the search has brought it into sight.
        await(() -> label("#if1-matches").equals("1 of 1"));
        click(
                "#if1-graph",
                subject ->
                        isNodeOf(subject, "a[i,31]") && outlined("#if1-graph").contains(subject));
        await(() -> selectedSource().equals("a[i,31]"));

        FigureView graph = robot.lookup("#if1-graph").queryAs(FigureView.class);
        Callable<Object> place = () -> graph.locate(graph.figure().targets().get(0));
        Object before = WaitForAsyncUtils.asyncFx(place).get();
        robot.clickOn("#if1-graph .overview");
        await(() -> !place.call().equals(before));
        robot.interact(graph::requestFocus).push(KeyCode.DIGIT0);
        await(() -> !robot.lookup("#if1-graph .overview").query().isVisible());
    }

    @Test
    void aLeafCostsWhatPickingItGivesAndEachInputHasItsSize() throws Exception {
        open("for i in 1, n cross j in 1, m returns array of a[i-1,j] + a[i,j] + a[i,j+1] end for");
        robot.clickOn("#to-decompose").clickOn("#cost-size-each");
        await(() -> robot.lookup("#cost-size-m").tryQuery().isPresent());
        robot.interact(() -> robot.lookup("#cost-size-m").<Spinner<?>>query().decrement(800));
        robot.push(KeyCode.ESCAPE);
        await(() -> label("#cost-size-each").equals("n = 1,000, m = 200")
                && !session.plan().isBusy());
        robot.interact(() -> session.plan().choose(Matrix.parse("1 0")));
        // Three cuts, each of one row of 200 integers.
        await(() -> leaf("1 0").contains("2.40 kB"));

        robot.interact(() -> new PinActions(session.plan()).setLayout("a", "0 1"));
        await(() -> leaf("1 0").contains("D(a) = [0 1] pinned")
                && !words("#tree").contains("counting")
                && !leaf("1 0").contains("2.40 kB"));
        // The pin would make this leaf dear, but picking the leaf drops it.
        await(() -> leaf("0 1").contains("12.0 kB"));
        click("#tree", new Bough.Choice(Matrix.parse("0 1")));
        await(() -> !words("#tree").contains("pinned") && leaf("0 1").contains("12.0 kB"));
    }

    private void open(String body) throws TimeoutException {
        String text =
                "define main\ntype grid = array[array[integer]];\nfunction main(n, m: integer; a: grid returns grid)\n"
                        + body + "\nend function\n";
        robot.interact(() -> session.document().open(Document.Contents.of(new Sample("", "test.sis", text, ""))));
        await(() -> !session.plan().isBusy()
                && session.plan()
                        .nest()
                        .getValue()
                        .filter(shown -> shown.nest().span().text().equals(body))
                        .isPresent());
    }

    private void answer(String text, String reply) throws TimeoutException {
        TextField entry = robot.lookup("#practice-entry").queryAs(TextField.class);
        robot.clickOn(entry).interact(() -> entry.setText(text)).push(KeyCode.ENTER);
        await(() -> label("#practice-reply").contains(reply));
    }

    private List<Subject> outlined(String id) {
        return views(id)
                .flatMap(view -> view.figure().targets().stream()
                        .map(Mark.Target::subject)
                        .filter(view.highlightsProperty().get().marks()::containsKey))
                .toList();
    }

    /** The words of a leaf's card, from its C to the end of its costs. */
    private String leaf(String c) {
        Matcher card = Pattern.compile("C = \\[" + c + "] D.*?/rank")
                .matcher(words("#tree").replace('\u2002', ' '));
        return card.find() ? card.group() : "";
    }

    private String selectedSource() {
        return session.selection().span().get().text();
    }

    private CodeArea code() {
        return robot.lookup("#code .code-area").queryAs(CodeArea.class);
    }

    private String markedCode() {
        return code().getParagraphs().stream()
                .filter(line -> line.getParagraphStyle().contains("counterpart"))
                .map(line -> line.getText())
                .collect(Collectors.joining("\n"));
    }

    private static boolean isNodeOf(Subject subject, String source) {
        return subject instanceof GraphNode node && node.span().text().equals(source);
    }
}
