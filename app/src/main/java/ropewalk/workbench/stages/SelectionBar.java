package ropewalk.workbench.stages;

import java.util.Locale;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.source.Span;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Highlights;
import ropewalk.workbench.model.Selection;

/** Says in a sentence what is selected. It keeps its height, so that a pick moves no picture. */
final class SelectionBar extends HBox {
    private static final String INVITATION = "Pick a reference, a point, a rank or a message: every view follows.";

    SelectionBar(Selection selection) {
        getStyleClass().addAll("selection-bar", "ruled-above");
        Label sentence = new Label();
        sentence.setId("selected");
        sentence.setWrapText(true);
        sentence.setMinSize(0, 0);
        sentence.setMaxWidth(Double.MAX_VALUE);
        setHgrow(sentence, Priority.ALWAYS);
        Button clear = Controls.button("", Feather.X, "Select nothing (Esc)", selection::deselect);
        clear.setId("deselect");
        HBox key = new HBox(8);
        key.setAlignment(Pos.CENTER);
        selection.highlights().subscribe(now -> {
            sentence.setText(describe(now));
            sentence.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("idle"), now.marks().isEmpty());
            clear.setVisible(!now.marks().isEmpty());
            key.getChildren()
                    .setAll(Stream.of(Emphasis.READ, Emphasis.WRITTEN)
                            .filter(now.marks()::containsValue)
                            .map(SelectionBar::key)
                            .toList());
        });
        getChildren().addAll(sentence, key, clear);
    }

    private static String describe(Highlights selected) {
        if (selected.marks().isEmpty()) {
            return INVITATION;
        }
        if (!selected.sentence().isEmpty() || selected.spans().isEmpty()) {
            return selected.sentence();
        }
        Span span = selected.spans().get(0);
        return "Line " + span.line() + ":  " + span.text().lines().findFirst().orElse("")
                + (span.text().contains("\n") ? " …" : "");
    }

    private static Label key(Emphasis emphasis) {
        String word = emphasis.name().toLowerCase(Locale.ROOT);
        Label key = Controls.caption(word);
        key.getStyleClass().addAll("key", word);
        return key;
    }
}
