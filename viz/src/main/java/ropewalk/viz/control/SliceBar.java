package ropewalk.viz.control;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.space.Extent;
import ropewalk.viz.space.Space;

/** A slider for each axis of a space. At its left end all of the axis is shown, and elsewhere one plane across it. */
final class SliceBar extends HBox {
    private final Map<Integer, Integer> planes = new HashMap<>();
    private final Runnable onChange;
    private List<String> axes = List.of();
    private List<Extent> extents = List.of();

    SliceBar(Runnable onChange) {
        this.onChange = onChange;
        getStyleClass().add("slice-bar");
        setAlignment(Pos.CENTER);
    }

    /** The coordinate that is fixed along each sliced axis. */
    Map<Integer, Integer> planes() {
        return Map.copyOf(planes);
    }

    /** Keeps those planes that still meet the space. */
    void offer(Space space) {
        List<Extent> next =
                IntStream.range(0, space.axes().size()).mapToObj(space::extent).toList();
        if (!space.axes().equals(axes)) {
            planes.clear();
        } else if (next.equals(extents)) {
            return;
        }
        axes = space.axes();
        extents = next;
        planes.entrySet()
                .removeIf(plane -> plane.getValue() < next.get(plane.getKey()).least()
                        || plane.getValue() > next.get(plane.getKey()).greatest());
        getChildren()
                .setAll(IntStream.range(0, axes.size()).mapToObj(this::slider).toList());
    }

    private Node slider(int axis) {
        int all = extents.get(axis).least() - 1;
        Slider slider = new Slider(all, extents.get(axis).greatest(), planes.getOrDefault(axis, all));
        slider.setBlockIncrement(1);
        slider.getStyleClass().add("small");
        slider.setMinWidth(0);
        String name = axes.get(axis);
        slider.setAccessibleText("Slice across " + name);
        ObservableValue<Integer> chosen = slider.valueProperty().map(value -> (int) Math.round(value.doubleValue()));
        Label label = new Label();
        label.textProperty().bind(chosen.map(at -> at == all ? "all " + name : name + " = " + Quantities.signed(at)));
        chosen.addListener((property, before, at) -> {
            planes.compute(axis, (key, old) -> at == all ? null : at);
            onChange.run();
        });
        VBox column = new VBox(label, slider);
        column.setAlignment(Pos.CENTER);
        return column;
    }
}
