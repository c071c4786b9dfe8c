package ropewalk.workbench.stages;

import java.util.function.Consumer;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** A text field for one choice. While it is empty the planner chooses, and its prompt shows what. */
final class PinField extends TextField {
    private String shown = "";

    /** {@code apply} takes the text, or null for none, when the user presses Enter or leaves the field. */
    PinField(String id, String hint, Consumer<@Nullable String> apply) {
        setId(id);
        setTooltip(Controls.tip(hint));
        setAccessibleText(hint);
        getStyleClass().add("matrix-field");
        setPrefWidth(120);
        setOnAction(event -> commit(apply));
        focusedProperty().addListener((property, before, focused) -> {
            if (!focused) {
                commit(apply);
            }
        });
    }

    /** Leaves what the user is typing alone unless the pin itself has changed. */
    void show(@Nullable Object pinned, @Nullable Object planned) {
        String text = spell(pinned);
        if (!text.equals(shown) || !isFocused()) {
            setText(text);
        }
        shown = text;
        setPromptText(spell(planned));
    }

    private void commit(Consumer<@Nullable String> apply) {
        if (!getText().strip().equals(shown)) {
            apply.accept(getText().isBlank() ? null : getText().strip());
        }
    }

    private static String spell(@Nullable Object value) {
        return value == null ? "" : value.toString().replaceAll("[\\[\\],]", "");
    }
}
