package ropewalk.workbench.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;
import ropewalk.choice.ArrayPins;
import ropewalk.choice.Pins;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;

/** Turns typed text into pins of the selected nest. Null unpins, and what does not fit is refused with its reason. */
public final class PinActions {
    private final PlanModel plan;
    private final StringProperty refusal = new SimpleStringProperty("");

    public PinActions(PlanModel plan) {
        this.plan = plan;
        plan.nest().subscribe(() -> refusal.set(""));
    }

    /** Why the last change was not made, or empty. */
    public ReadOnlyStringProperty refusal() {
        return refusal;
    }

    public void setMatrix(@Nullable String text) {
        pin(pins -> pins.withMatrix(text == null ? null : Matrix.parse(text)));
    }

    public void setOffset(@Nullable String text) {
        pin(pins -> pins.withOffset(text == null ? null : integers(text)));
    }

    public void setMapping(@Nullable String text) {
        pin(pins -> pins.withMapping(text == null ? null : Mapping.parse(text)));
    }

    public void setGrid(@Nullable String text) {
        pin(pins -> pins.withGrid(text == null ? null : Grid.parse(text)));
    }

    public void setWeights(@Nullable String text) {
        attempt(() -> plan.weigh(
                text == null
                        ? List.of()
                        : integers(text).stream().map(Long::intValue).toList()));
    }

    public void setLayout(String array, @Nullable String text) {
        pinArray(array, pins -> pins.withMatrix(text == null ? null : Matrix.parse(text)));
    }

    public void setArrayOffset(String array, @Nullable String text) {
        pinArray(array, pins -> pins.withOffset(text == null ? null : integers(text)));
    }

    public void setAlignment(String array, @Nullable String text) {
        pinArray(array, pins -> pins.withAlignment(text == null ? null : Matrix.parse(text)));
    }

    public void pinArray(String array, UnaryOperator<ArrayPins> change) {
        pin(pins -> pins.withArray(array, change.apply(pins.array(array))));
    }

    public void pin(UnaryOperator<Pins> change) {
        attempt(() -> plan.pin(change));
    }

    private void attempt(Runnable change) {
        try {
            change.run();
            refusal.set("");
        } catch (IllegalArgumentException e) {
            refusal.set("Not pinned: " + e.getMessage() + ".");
        }
    }

    private static List<Long> integers(String text) {
        List<String> words = Arrays.stream(text.replace('−', '-').split("[\\s,;\\[\\]]+"))
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.isEmpty() || !words.stream().allMatch(word -> word.matches("[-+]?[0-9]{1,9}"))) {
            throw new IllegalArgumentException("'" + text + "' is not a list of integers");
        }
        return words.stream().map(Long::valueOf).toList();
    }
}
