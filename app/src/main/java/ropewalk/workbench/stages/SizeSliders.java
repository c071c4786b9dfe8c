package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import ropewalk.viz.draw.Lettering;
import ropewalk.workbench.model.PlanModel;
import ropewalk.workbench.model.SizeSetting;

/** Sliders for the number of ranks and for each size of the pictures. They are logarithmic, so small values have room. */
final class SizeSliders extends GridPane {
    private static final int A_ROW = 2;

    private final List<Runnable> updates = new ArrayList<>();

    SizeSliders(String id, PlanModel plan) {
        getStyleClass().add("size-sliders");
        SizeSetting sizes = plan.pictureSizes();
        plan.sizeNames().subscribe(names -> {
            getChildren().clear();
            updates.clear();
            offer(id, "ranks", PlanModel.MOST_RANKS, plan.ranks()::get, plan.ranks()::set);
            for (String name : names) {
                IntConsumer set = names.size() == 1 && sizes.get().own().isEmpty()
                        ? sizes.usual()::set
                        : size -> sizes.set(name, size);
                offer(
                        id + "-size",
                        name,
                        PlanModel.LARGEST_PICTURE,
                        () -> sizes.get().valueOf(name),
                        set);
            }
        });
        Stream.of(sizes, plan.ranks())
                .forEach(input -> input.addListener((property, before, now) -> updates.forEach(Runnable::run)));
    }

    private void offer(String id, String name, int greatest, IntSupplier get, IntConsumer set) {
        Slider slider = new Slider(0, Math.log(greatest), Math.log(get.getAsInt())) {
            @Override
            public void increment() {
                set.accept(Math.min(greatest, get.getAsInt() + 1));
            }

            @Override
            public void decrement() {
                set.accept(Math.max(1, get.getAsInt() - 1));
            }
        };
        slider.setId(id + "-" + name);
        slider.setAccessibleText(name);
        slider.getStyleClass().add(Styles.SMALL);
        slider.setMinWidth(30);
        slider.setPrefWidth(30);
        setHgrow(slider, Priority.ALWAYS);
        IntSupplier chosen = () -> (int) Math.round(Math.exp(slider.getValue()));
        slider.valueProperty().addListener((property, before, now) -> {
            if (chosen.getAsInt() != get.getAsInt()) {
                set.accept(chosen.getAsInt());
            }
        });
        Label label = Controls.caption("");
        // Room for the longest value, so that the slider does not move under the pointer.
        label.setMinWidth(Lettering.BODY.sized(12).width(name + " = " + greatest) + 6);
        Runnable update = () -> {
            label.setText(name + " = " + get.getAsInt());
            if (chosen.getAsInt() != get.getAsInt()) {
                slider.setValue(Math.log(get.getAsInt()));
            }
        };
        update.run();
        addRow(updates.size() / A_ROW, label, slider);
        updates.add(update);
    }
}
