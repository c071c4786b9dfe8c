package ropewalk.workbench.model;

import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Undo and redo for the document's plan. */
public final class ChoiceHistory {
    private final StringProperty plan;
    private final ObservableList<String> past = FXCollections.observableArrayList();
    private final ObservableList<String> future = FXCollections.observableArrayList();
    private final BooleanBinding canUndo = Bindings.isNotEmpty(past);
    private final BooleanBinding canRedo = Bindings.isNotEmpty(future);

    ChoiceHistory(Document document) {
        plan = document.plan();
        document.onOpen(() -> {
            past.clear();
            future.clear();
        });
    }

    public BooleanBinding canUndo() {
        return canUndo;
    }

    public BooleanBinding canRedo() {
        return canRedo;
    }

    /** Makes this the text of the plan file. */
    public void record(String next) {
        if (!next.equals(plan.get())) {
            past.add(plan.get());
            future.clear();
            plan.set(next);
        }
    }

    public void undo() {
        move(past, future);
    }

    public void redo() {
        move(future, past);
    }

    private void move(List<String> from, List<String> to) {
        if (!from.isEmpty()) {
            to.add(plan.get());
            plan.set(from.remove(from.size() - 1));
        }
    }
}
