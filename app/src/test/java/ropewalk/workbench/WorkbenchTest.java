package ropewalk.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.workbench.Headless.await;

import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javafx.scene.control.TreeView;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import ropewalk.linear.Matrix;
import ropewalk.viz.control.SpaceGallery;
import ropewalk.viz.control.SpaceView;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.draw.Theme;
import ropewalk.viz.graph.GraphNode;
import ropewalk.viz.space.Space;
import ropewalk.viz.tree.Bough;
import ropewalk.workbench.editor.Listing;
import ropewalk.workbench.model.Preferences;

/** Walks the whole way from source to run with the mouse and the keyboard, in a window that needs no display. */
class WorkbenchTest extends AtTheWindow {

    @Test
    void fromAnEditToTheRightAnswerOnFourRanks() throws TimeoutException {
        await(() -> !spaces("#overview-spaces").isEmpty());
        clickSample("shifted-transpose");
        await(() -> text("#source").contains("b[j-1,i+2]"));

        // The sample becomes b[j-1,i+2] * 3, by way of a moment with an error.
        robot.clickOn("#source");
        robot.interact(() -> area("#source").moveTo(text("#source").lastIndexOf("b[j-1,i+2]") + "b[j-1,i+2]".length()));
        robot.write(" *");
        await(() -> robot.lookup("#status").queryLabeled().getText().startsWith("Line "));
        robot.write(" 3");
        await(() -> robot.lookup("#status").queryLabeled().getText().isEmpty());

        robot.clickOn("#to-if1");
        await(() -> words("#if1-graph").contains("Times"));
        click(
                "#if1-graph",
                subject ->
                        subject instanceof GraphNode node && node.span().text().equals("i+2"));
        await(() -> session.selection().span().get().text().equals("i+2"));

        robot.clickOn("#to-align");
        await(() -> words("#alignment").contains("T·F = L"));
        robot.clickOn("#next");
        await(() -> words("#alignment").contains("Swap rows 1 and 2"));
        robot.clickOn("#next");
        await(() -> words("#alignment").contains("T = 0 1 1 0 t = −2 1"));
        robot.clickOn("#back");
        await(() -> words("#alignment").contains("R1 ↔ R2"));

        robot.clickOn("Aligned program");
        await(() ->
                robot.lookup("#aligned-program").queryAs(Listing.class).text().contains("b_1[i,j] * 3"));

        robot.clickOn("#to-decompose");
        Subject byColumns = new Bough.Choice(Matrix.parse("0 1"));
        await(() -> words("#tree").contains("imbalance") && !words("#tree").contains("counting"));
        click("#tree", byColumns);
        await(() -> spaces("#spaces").stream().anyMatch(space -> space.caption().equals("C = [0 1]")));
        assertThat(spaces("#spaces").get(0).cells())
                .hasSize(100)
                .allMatch(cell -> cell.rank() == (cell.at().get(1) - 1) / 3);

        robot.clickOn("#to-map");
        await(() -> words("#mapping-figure").contains("j = 4…6"));

        robot.clickOn("#to-code");
        await(() -> robot.lookup("#code").queryAs(Listing.class).text().contains("C = [0 1]"));

        robot.clickOn("#show-input");
        robot.interact(
                () -> area("#input").replaceText("4 [0: [3: 1 2 3 4] [3: 5 6 7 8] [3: 9 10 11 12] [3: 13 14 15 16]]"));
        robot.clickOn("#run");
        await(() -> words("#run-report").contains("Exactly as predicted"));
        assertThat(text("#output").replaceAll("\\s+", " ").strip())
                .isEqualTo("[ 1,4: [ 1,4: 3 15 27 39 ] [ 1,4: 6 18 30 42 ] [ 1,4: 9 21 33 45 ] [ 1,4: 12 24 36 48 ] ]");
        assertThat(session.run().result().get().orElseThrow().record().ranks())
                .hasSize(4)
                .allMatch(rank -> rank.iterations() == 4);

        robot.clickOn("#theme");
        await(() ->
                new Preferences(folder.resolve(".settings/preferences")).theme().get() == Theme.DARK);
    }

    private void clickSample(String name) {
        TreeView<?> samples = robot.lookup("#samples").queryAs(TreeView.class);
        robot.interact(() -> samples.scrollTo(IntStream.range(0, samples.getExpandedItemCount())
                .filter(row -> samples.getTreeItem(row).getValue().toString().equals(name))
                .findFirst()
                .orElseThrow()));
        robot.clickOn(name);
    }

    private List<Space> spaces(String id) {
        return robot.lookup(id).queryAs(SpaceGallery.class).views().stream()
                .map(SpaceView::space)
                .toList();
    }

    private CodeArea area(String id) {
        return robot.lookup(id).queryAs(CodeArea.class);
    }

    private String text(String id) {
        return area(id).getText();
    }
}
