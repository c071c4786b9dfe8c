package ropewalk.workbench.stages;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.CustomMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Spinner;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import ropewalk.workbench.model.SizeSetting;

/** One number for all of a program's sizes and, where it has several, a list in which each can have its own. */
public final class SizeField extends HBox {
    private static final int MOST_NAMED = 2;

    /** {@code lead} comes before the names, as in "Draw at". */
    public SizeField(String id, String lead, ObservableValue<List<String>> names, SizeSetting sizes, int greatest) {
        super(8);
        setAlignment(Pos.CENTER_LEFT);
        double width = greatest < 1000 ? 76 : 104;
        Label words = Controls.caption("");
        Spinner<Integer> usual = Controls.spinner(sizes.usual(), 1, greatest);
        usual.setPrefWidth(width);
        GridPane form = new GridPane();
        form.getStyleClass().add("pins");
        MenuButton each = new MenuButton(
                "",
                new FontIcon(Feather.SLIDERS),
                new CustomMenuItem(form, false),
                Controls.item("One size for all", sizes::level));
        each.setId(id + "-each");
        each.setMnemonicParsing(false);
        each.setMaxWidth(170);
        each.setTooltip(Controls.tip("Give each input a size of its own"));
        each.setAccessibleText("Give each input a size of its own");
        each.setOnShowing(event -> fill(form, id, names.getValue(), sizes, greatest));
        Runnable update = () -> {
            List<String> all = names.getValue();
            boolean level = all.stream()
                    .allMatch(name -> sizes.get().valueOf(name) == sizes.get().usual());
            words.setText(
                    level ? lead + " " + (all.size() > MOST_NAMED ? "size" : String.join(", ", all)) + " =" : lead);
            each.setText(level ? "" : sizes.get().describe(all));
            Controls.setShown(usual, level);
            Controls.setShown(each, !level || all.size() > 1);
        };
        Stream.of(names, sizes).forEach(input -> input.addListener((property, before, now) -> update.run()));
        update.run();
        getChildren().addAll(words, usual, each);
    }

    private static void fill(GridPane form, String id, List<String> names, SizeSetting sizes, int greatest) {
        form.getChildren().clear();
        for (String name : names) {
            IntegerProperty value = new SimpleIntegerProperty(sizes.get().valueOf(name));
            value.addListener((property, before, now) -> sizes.set(name, now.intValue()));
            Spinner<Integer> spinner = Controls.spinner(value, 1, greatest);
            spinner.setId(id + "-" + name);
            spinner.setPrefWidth(104);
            form.addRow(form.getRowCount(), Controls.caption(name + " ="), spinner);
        }
    }
}
