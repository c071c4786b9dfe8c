package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Spinner;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.util.converter.IntegerStringConverter;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import ropewalk.workbench.model.ChoiceHistory;

/** The small controls that the workbench's bars are made of. */
public final class Controls {
    private Controls() {}

    public static Button button(String text, Feather icon, String hint, Runnable action) {
        Button button = new Button(text, new FontIcon(icon));
        button.setTooltip(tip(hint));
        button.setAccessibleText(hint);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        if (text.isEmpty()) {
            button.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
        }
        return button;
    }

    public static Tooltip tip(String text) {
        Tooltip tip = new Tooltip(text);
        tip.setWrapText(true);
        tip.setMaxWidth(420);
        return tip;
    }

    public static Label caption(String text) {
        Label label = new Label(text);
        label.setMinWidth(Region.USE_PREF_SIZE);
        label.getStyleClass().add(Styles.TEXT_MUTED);
        return label;
    }

    /** A node that is not shown takes no room. */
    public static void setShown(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    public static Region spring() {
        Region spring = new Region();
        HBox.setHgrow(spring, Priority.ALWAYS);
        return spring;
    }

    public static HBox bar(Node... contents) {
        HBox bar = new HBox(contents);
        bar.getStyleClass().add("pane-bar");
        return bar;
    }

    /** Controls that belong together within a bar. */
    static HBox group(Node... contents) {
        HBox group = new HBox(8, contents);
        group.setAlignment(Pos.CENTER_LEFT);
        return group;
    }

    /** Undo and redo for the user's choices. */
    static HBox history(ChoiceHistory history) {
        Button undo = button("", Feather.CORNER_UP_LEFT, "Undo the last choice", history::undo);
        Button redo = button("", Feather.CORNER_UP_RIGHT, "Redo the choice", history::redo);
        undo.setId("undo-choice");
        undo.disableProperty().bind(history.canUndo().not());
        redo.disableProperty().bind(history.canRedo().not());
        return group(undo, redo);
    }

    /** A red line that takes no room while its text is empty. */
    static Label refusal(ObservableValue<String> text) {
        Label refusal = new Label();
        refusal.setId("refusal");
        refusal.getStyleClass().add("refusal");
        refusal.setWrapText(true);
        refusal.setMaxWidth(Double.MAX_VALUE);
        refusal.textProperty().bind(text);
        refusal.visibleProperty().bind(refusal.textProperty().isNotEmpty());
        refusal.managedProperty().bind(refusal.visibleProperty());
        return refusal;
    }

    /** Two joined buttons, of which the second stands for true. */
    public static HBox either(String off, String on, BooleanProperty value) {
        return joined(toggle(off, value.not(), () -> value.set(false)), toggle(on, value, () -> value.set(true)));
    }

    /** Joined buttons, one for each value. */
    static <T> HBox oneOf(List<T> values, Function<T, String> name, ObjectProperty<T> chosen) {
        return joined(values.stream()
                .map(value -> toggle(name.apply(value), chosen.isEqualTo(value), () -> chosen.set(value)))
                .toArray(ToggleButton[]::new));
    }

    static HBox joined(ToggleButton... buttons) {
        for (int index = 0; index < buttons.length; index++) {
            buttons[index]
                    .getStyleClass()
                    .add(
                            index == 0
                                    ? Styles.LEFT_PILL
                                    : index == buttons.length - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL);
        }
        HBox row = new HBox(buttons);
        row.setAlignment(Pos.CENTER);
        return row;
    }

    /** A button that looks pressed exactly while a condition holds. */
    public static ToggleButton toggle(String text, ObservableValue<Boolean> pressed, Runnable action) {
        ToggleButton button = new ToggleButton(text) {
            @Override
            public void fire() {
                action.run();
            }
        };
        button.selectedProperty().bind(pressed);
        button.setMinWidth(Region.USE_PREF_SIZE);
        return button;
    }

    /** A whole number that is typed or stepped. Text that is no number in range gives way to the last that was. */
    public static Spinner<Integer> spinner(IntegerProperty value, int least, int greatest) {
        Spinner<Integer> spinner = new Spinner<>(least, greatest, value.get());
        spinner.setEditable(true);
        spinner.setPrefWidth(76);
        spinner.setMinWidth(Region.USE_PREF_SIZE);
        spinner.getValueFactory().setConverter(new IntegerStringConverter() {
            @Override
            public Integer fromString(String text) {
                return text.strip().matches(least < 0 ? "-?[0-9]{1,9}" : "[0-9]{1,9}")
                        ? Math.max(least, Math.min(greatest, Integer.parseInt(text.strip())))
                        : value.get();
            }
        });
        spinner.valueProperty().addListener((property, before, now) -> value.set(now));
        spinner.getEditor()
                .focusedProperty()
                .addListener((property, before, now) -> spinner.getEditor().setText(Integer.toString(value.get())));
        value.addListener((property, before, now) -> spinner.getValueFactory().setValue(now.intValue()));
        return spinner;
    }

    /** A drop-down list that shows a model's choice and reports only those that the user makes. */
    public static <T> MenuButton chooser(
            ObservableValue<List<T>> options,
            ObservableValue<String> shown,
            Function<T, String> name,
            Consumer<T> choose) {
        MenuButton button = new MenuButton();
        button.setMnemonicParsing(false);
        button.textProperty().bind(shown);
        options.subscribe(now -> {
            button.setDisable(now.isEmpty());
            button.getItems()
                    .setAll(now.stream()
                            .map(option -> item(name.apply(option), () -> choose.accept(option)))
                            .toList());
        });
        return button;
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }
}
