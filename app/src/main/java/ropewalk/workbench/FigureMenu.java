package ropewalk.workbench;

import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.export.ArticleFormat;
import ropewalk.viz.export.FigureFormat;
import ropewalk.workbench.model.FigureExports;
import ropewalk.workbench.stages.Controls;

/** The submenu that exports the current view, one of the figures on show, or the derivation. */
final class FigureMenu {
    private static final int LONGEST_NAME = 32;

    private final FigureExports exports;

    private FigureMenu(FigureExports exports) {
        this.exports = exports;
    }

    /** {@code window} gives the root of the window, once there is one. */
    static Menu of(FigureExports exports, Supplier<Node> window) {
        FigureMenu items = new FigureMenu(exports);
        Menu single = new Menu("One figure");
        Menu menu = new Menu("Export figures");
        menu.getItems()
                .addAll(items.formats(
                        "This view as ",
                        () -> ShownFigures.together(window.get().lookup(".stages"))));
        menu.getItems()
                .addAll(
                        single,
                        new SeparatorMenuItem(),
                        Controls.item("The derivation as HTML…", () -> exports.derivation(ArticleFormat.HTML)),
                        Controls.item("The derivation as LaTeX…", () -> exports.derivation(ArticleFormat.TEX)));
        menu.setOnShowing(event -> {
            single.getItems()
                    .setAll(ShownFigures.in(window.get()).map(items::menu).toList());
            single.setDisable(single.getItems().isEmpty());
        });
        return menu;
    }

    /** A figure goes by its id, or else by its first words. */
    private Menu menu(FigureView view) {
        String id = view.getId();
        String words = id == null
                ? view.figure().words()
                : Character.toUpperCase(id.charAt(0)) + id.substring(1).replace('-', ' ');
        Menu menu = new Menu(words.length() > LONGEST_NAME ? words.substring(0, LONGEST_NAME) + "…" : words);
        menu.setMnemonicParsing(false);
        menu.getItems().addAll(formats("", view::figure));
        return menu;
    }

    private List<MenuItem> formats(String prefix, Supplier<Figure> figure) {
        return List.of(
                Controls.item(prefix + "SVG…", () -> exports.figure(figure.get(), FigureFormat.SVG)),
                Controls.item(prefix + "PNG…", () -> exports.figure(figure.get(), FigureFormat.PNG)),
                Controls.item(prefix + "TikZ…", () -> exports.figure(figure.get(), FigureFormat.TEX)));
    }
}
