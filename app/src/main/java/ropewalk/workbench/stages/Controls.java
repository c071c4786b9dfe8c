package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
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

    /** Two joined buttons, of which the second stands for true. */
    public static HBox either(String off, String on, BooleanProperty value) {
        return joined(toggle(off, value.not(), () -> value.set(false)), toggle(on, value, () -> value.set(true)));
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
                return text.strip().matches("[0-9]{1,9}")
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
