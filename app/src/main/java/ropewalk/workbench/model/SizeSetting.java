package ropewalk.workbench.model;

import java.util.HashMap;
import java.util.Map;
import javafx.beans.binding.ObjectBinding;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;

/** A {@link SizeChoice} that the user can change. */
public final class SizeSetting extends ObjectBinding<SizeChoice> {
    private final IntegerProperty usual;
    private final ObjectProperty<Map<String, Integer>> own = new SimpleObjectProperty<>(Map.of());

    SizeSetting(int initial) {
        usual = new SimpleIntegerProperty(initial);
        bind(usual, own);
    }

    /** The value of every input that has none of its own. */
    public IntegerProperty usual() {
        return usual;
    }

    public void set(String name, int value) {
        Map<String, Integer> changed = new HashMap<>(own.get());
        changed.put(name, value);
        own.set(Map.copyOf(changed));
    }

    /** Gives every input the usual value again. */
    public void level() {
        own.set(Map.of());
    }

    @Override
    protected SizeChoice computeValue() {
        return new SizeChoice(usual.get(), own.get());
    }
}
