package ropewalk.workbench;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ListView;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import ropewalk.workbench.stages.Controls;

/** Finds any command of the menus, a sample or a recent file by a few typed letters. */
final class Palette extends VBox {
    private record Command(String path, MenuItem item) {
        @Override
        public String toString() {
            return path
                    + (item.getAccelerator() == null
                            ? ""
                            : "   (" + item.getAccelerator().getDisplayText() + ")");
        }
    }

    private final MenuBar menus;
    private final TextField typed = new TextField();
    private final ListView<Command> list = new ListView<>();
    private Optional<Node> focusedBefore = Optional.empty();

    Palette(MenuBar menus) {
        this.menus = menus;
        setId("palette");
        setVisible(false);
        setMaxSize(520, 320);
        typed.setPromptText("Type part of a command, a sample or a recent file");
        typed.textProperty().subscribe(this::narrow);
        list.setPlaceholder(Controls.caption("Nothing matches."));
        list.setOnMouseClicked(event -> run());
        getChildren().addAll(typed, list);
        focusWithinProperty().addListener((property, before, now) -> setVisible(now));
        addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
    }

    void open() {
        if (!isVisible()) {
            focusedBefore = Optional.ofNullable(getScene().getFocusOwner());
        }
        typed.clear();
        narrow();
        setVisible(true);
        typed.requestFocus();
    }

    private void narrow() {
        List<String> words = List.of(typed.getText().toLowerCase(Locale.ROOT).split(" ", -1));
        list.getItems()
                .setAll(menus.getMenus().stream()
                        .flatMap(menu -> commands(menu.getText().replace("_", ""), menu))
                        .filter(command ->
                                words.stream().allMatch(command.path().toLowerCase(Locale.ROOT)::contains))
                        .toList());
        step(0);
    }

    private static Stream<Command> commands(String path, MenuItem item) {
        if (item.isDisable() || !item.isVisible() || item instanceof SeparatorMenuItem) {
            return Stream.empty();
        }
        return item instanceof Menu menu
                ? menu.getItems().stream().flatMap(inner -> commands(path + " › " + inner.getText(), inner))
                : Stream.of(new Command(path, item));
    }

    private void keyPressed(KeyEvent event) {
        switch (event.getCode()) {
            case UP -> step(-1);
            case DOWN -> step(1);
            case ENTER -> run();
            case ESCAPE -> close();
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void step(int rows) {
        int row = Math.max(
                0, Math.min(list.getItems().size() - 1, list.getSelectionModel().getSelectedIndex() + rows));
        list.getSelectionModel().select(row);
        list.scrollTo(Math.max(0, row - 5));
    }

    private void run() {
        Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(command -> {
            close();
            // A menu ticks such an item before it fires it.
            if (command.item() instanceof CheckMenuItem tick) {
                tick.setSelected(!tick.isSelected());
            }
            command.item().fire();
        });
    }

    private void close() {
        focusedBefore.ifPresent(Node::requestFocus);
        setVisible(false);
    }
}
