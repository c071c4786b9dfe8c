package ropewalk.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.workbench.Headless.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import javafx.event.Event;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import ropewalk.viz.control.FigureView;
import ropewalk.workbench.model.Phase;

class FigureMenuTest extends AtTheWindow {

    @BeforeEach
    void openTheTree() throws TimeoutException {
        robot.interact(() -> session.selection().phase().set(Phase.DECOMPOSE));
        await(() -> ShownFigures.in(robot.lookup(".stages").query()).count() > 2
                && robot.lookup("#tree")
                        .queryAs(FigureView.class)
                        .figure()
                        .words()
                        .contains("Sequential"));
    }

    @Test
    void theViewAFigureAndTheDerivationAreSaved() throws Exception {
        assertThat(export("view.svg", "</svg>", "This view as SVG…")).contains("Sequential", "Iterations", "Array x");
        assertThat(export("tree.tex", "\\ropewalkend%", "One figure", "Tree", "TikZ…"))
                .contains("Sequential")
                .doesNotContain("Iterations");
        assertThat(export("all.html", "</html>", "The derivation as HTML…")).contains("Distributing jacobi.sis");
    }

    @Test
    void aFileThatCannotBeWrittenIsReported() throws TimeoutException {
        choose(folder.resolve("none/view.png"), "This view as PNG…");
        await(() -> prompts.heard().contains("there is no such file or folder"));
    }

    private String export(String name, String ending, String... items) throws Exception {
        Path file = folder.resolve(name);
        choose(file, items);
        await(() -> Files.exists(file) && Files.readString(file).strip().endsWith(ending));
        return Files.readString(file);
    }

    private void choose(Path file, String... items) {
        prompts.willChoose(file);
        MenuBar bar = robot.lookup(".menu-bar").queryAs(MenuBar.class);
        robot.interact(() -> {
            MenuItem reached = open(bar.getMenus().get(0), "Export figures");
            for (String item : items) {
                reached = open((Menu) reached, item);
            }
            reached.fire();
        });
    }

    /** Submenus open on a timer under the pointer, which a robot cannot keep pace with on a busy machine. */
    private static MenuItem open(Menu menu, String text) {
        Event.fireEvent(menu, new Event(Menu.ON_SHOWING));
        return menu.getItems().stream()
                .filter(item -> text.equals(item.getText()) && !item.isDisable())
                .findFirst()
                .orElseThrow();
    }
}
