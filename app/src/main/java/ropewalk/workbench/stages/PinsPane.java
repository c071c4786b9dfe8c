package ropewalk.workbench.stages;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import org.jspecify.annotations.Nullable;
import ropewalk.align.Alignment;
import ropewalk.choice.ArrayPins;
import ropewalk.choice.Fit;
import ropewalk.decompose.Candidates;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Layout;
import ropewalk.nest.Nest;
import ropewalk.workbench.model.PinActions;
import ropewalk.workbench.model.PlanModel;
import ropewalk.workbench.model.PlannedNest;

/** A form with every choice that the user can take from the planner for one nest. */
final class PinsPane extends ScrollPane {
    private final PlanModel plan;
    private final PinActions actions;
    private final GridPane form = new GridPane();
    private final List<Consumer<PlannedNest>> updates = new ArrayList<>();
    private List<Object> outline = List.of();

    PinsPane(PlanModel plan, PinActions actions) {
        this.plan = plan;
        this.actions = actions;
        form.getStyleClass().add("pins");
        setContent(form);
        setFitToWidth(true);
        setMinSize(0, 0);
        plan.nest().subscribe(nest -> nest.ifPresent(this::show));
    }

    /** The form is rebuilt only when its rows change, so that the focus stays in the field being edited. */
    private void show(PlannedNest shown) {
        Nest nest = shown.nest();
        List<Object> rows = List.of(
                nest.id(),
                nest.arrays().size(),
                Fit.arraysOf(nest).map(nest::nameOf).toList());
        if (!rows.equals(outline)) {
            outline = rows;
            updates.clear();
            form.getChildren().clear();
            addWide(
                    note(
                            "Pin what you like and the planner solves for the rest. A grey value is its present choice; empty a field to give it back."));
            addNest();
            Fit.arraysOf(nest)
                    .forEach(array -> addArray(
                            nest.nameOf(array), !nest.referencesTo(array).isEmpty()));
        }
        updates.forEach(update -> update.accept(shown));
    }

    private void addNest() {
        addHeading("The nest");
        MenuButton mappings = Controls.chooser(
                new SimpleObjectProperty<>(List.of("block", "cyclic", "block-cyclic:2", "block-cyclic:4")),
                new SimpleStringProperty("Choose"),
                name -> name,
                actions::setMapping);
        form.add(
                mappings,
                2,
                addField(
                        "mapping",
                        "Mapping",
                        "block, cyclic or block-cyclic:B",
                        actions::setMapping,
                        shown -> shown.pins().mapping(),
                        shown -> spread(shown).map(spread -> spread.template().mapping())));
        addExplained(
                "grid",
                "Grid",
                "ranks along each row of C, as in 2x2",
                actions::setGrid,
                shown -> shown.pins().grid(),
                shown -> spread(shown)
                        .map(spread -> Grid.balanced(
                                shown.plan().machine().ranks(), spread.matrix().rows())));
        addExplained(
                "offset",
                "Offset γ",
                "iteration i goes to C·i + γ",
                actions::setOffset,
                shown -> shown.pins().offset(),
                shown -> spread(shown).map(Decomposition::offset));
        addExplained(
                "weights",
                "Weights",
                "the ranks' relative speeds, for all nests",
                actions::setWeights,
                shown -> shown.plan().machine().weights(),
                shown -> Optional.of(Collections.nCopies(shown.plan().machine().ranks(), 1)));
        CheckBox sequential = new CheckBox("Keep it sequential");
        sequential.setOnAction(event -> plan.nest().getValue().ifPresent(shown -> {
            if (sequential.isSelected()) {
                plan.choose(Candidates.sequential(shown.nest()));
            } else {
                actions.setMatrix(null);
            }
        }));
        updates.add(
                shown -> sequential.setSelected(Optional.ofNullable(shown.pins().matrix())
                        .filter(Matrix::isZero)
                        .isPresent()));
        form.add(sequential, 1, form.getRowCount(), 2, 1);
    }

    private void addArray(String name, boolean read) {
        addHeading((read ? "Array " : "Result ") + name);
        addExplained(
                "layout-" + name,
                "D",
                "a column for each subscript",
                text -> actions.setLayout(name, text),
                shown -> shown.pins().array(name).matrix(),
                shown -> layout(shown, name).map(Layout::matrix));
        addExplained(
                "offset-" + name,
                "Offset δ",
                "element a goes to D·a + δ",
                text -> actions.setArrayOffset(name, text),
                shown -> shown.pins().array(name).offset(),
                shown -> layout(shown, name).map(Layout::offset));
        if (!read) {
            return;
        }
        Label family = note("");
        form.add(
                family,
                2,
                addField(
                        "alignment-" + name,
                        "T",
                        "Any T with T·F = L for a reference to " + name,
                        text -> actions.setAlignment(name, text),
                        shown -> shown.pins().array(name).alignment(),
                        shown -> alignment(shown, name)
                                .filter(found -> !plan.answersHidden().getValue())
                                .map(Alignment.Aligned::matrix)));
        updates.add(shown -> family.setText(
                plan.answersHidden().getValue()
                        ? "makes D = C·T"
                        : alignment(shown, name)
                                .map(aligned -> aligned.family().rows() == 0
                                        ? "makes D = C·T"
                                        : "a family: add multiples of " + aligned.family() + " to any row")
                                .orElse("no reference can be aligned")));
        ObjectProperty<Optional<ArrayPins.Copy>> copy = new SimpleObjectProperty<>(Optional.empty());
        MenuButton copies = Controls.<Optional<ArrayPins.Copy>>chooser(
                new SimpleObjectProperty<>(List.of(
                        Optional.empty(), Optional.of(ArrayPins.Copy.REPLICATE), Optional.of(ArrayPins.Copy.REALIGN))),
                copy.map(PinsPane::describe),
                PinsPane::describe,
                chosen -> actions.pinArray(name, pins -> pins.withCopy(chosen.orElse(null))));
        updates.add(
                shown -> copy.set(Optional.ofNullable(shown.pins().array(name).copy())));
        int row = form.getRowCount();
        form.add(Controls.caption("Copies"), 0, row);
        form.add(copies, 1, row, 2, 1);
    }

    private void addExplained(
            String id,
            String label,
            String meaning,
            Consumer<@Nullable String> apply,
            Function<PlannedNest, @Nullable Object> pinned,
            Function<PlannedNest, Optional<?>> planned) {
        form.add(note(meaning), 2, addField(id, label, meaning, apply, pinned, planned));
    }

    /** Returns the field's row. */
    private int addField(
            String id,
            String label,
            String hint,
            Consumer<@Nullable String> apply,
            Function<PlannedNest, @Nullable Object> pinned,
            Function<PlannedNest, Optional<?>> planned) {
        PinField field = new PinField(id, hint, apply);
        field.setMinWidth(170);
        updates.add(
                shown -> field.show(pinned.apply(shown), planned.apply(shown).orElse(null)));
        int row = form.getRowCount();
        form.addRow(row, Controls.caption(label), field);
        return row;
    }

    private void addHeading(String text) {
        Label heading = new Label(text);
        heading.getStyleClass().add("heading");
        heading.setPadding(new Insets(8, 0, 0, 0));
        addWide(heading);
    }

    private void addWide(Node node) {
        form.add(node, 0, form.getRowCount(), 3, 1);
    }

    private static Label note(String text) {
        Label note = new Label(text);
        note.setWrapText(true);
        note.getStyleClass().add("note");
        return note;
    }

    private static String describe(Optional<ArrayPins.Copy> copy) {
        return copy.map(forced ->
                        forced == ArrayPins.Copy.REPLICATE ? "Replicate on every rank" : "Realign for this nest")
                .orElse("Only what is read");
    }

    private static Optional<Decomposition> spread(PlannedNest shown) {
        return shown.plan().decompositionOf(shown.nest());
    }

    private static Optional<Variable> array(PlannedNest shown, String name) {
        return Fit.arraysOf(shown.nest())
                .filter(array -> shown.nest().nameOf(array).equals(name))
                .findFirst();
    }

    private static Optional<Layout> layout(PlannedNest shown, String name) {
        return array(shown, name).flatMap(shown.plan()::layoutOf);
    }

    private static Optional<Alignment.Aligned> alignment(PlannedNest shown, String name) {
        return array(shown, name).stream()
                .flatMap(array -> shown.nest().referencesTo(array).stream())
                .flatMap(reference -> Alignment.of(shown.nest(), reference) instanceof Alignment.Aligned aligned
                        ? Stream.of(aligned)
                        : Stream.empty())
                .findFirst();
    }
}
