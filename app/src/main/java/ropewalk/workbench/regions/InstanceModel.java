package ropewalk.workbench.regions;

import java.util.Map;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.compile.RegionPlan;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.loops.InstanceFigure;
import ropewalk.viz.loops.InstanceView;
import ropewalk.viz.space.Camera;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Session;

/** The selected region's instances at the size of the pictures, as the user has coloured, filtered, turned and played them. */
public final class InstanceModel {
    private static final double RADIANS_PER_PIXEL = 0.008;

    /** One of {@link RegionPicture}'s factories. */
    public interface Picturing {
        RegionPicture of(RegionPlan region, Map<String, Long> sizes, int ranks);
    }

    private final Derived<RegionPicture> picture;
    private final Derived<Figure> figure;
    private final ObjectProperty<InstanceView> view = new SimpleObjectProperty<>(InstanceView.PLAIN);
    private final DoubleProperty side = new SimpleDoubleProperty(400);
    private final IntegerProperty step = new SimpleIntegerProperty();
    private Camera camera = Camera.STANDARD;

    public InstanceModel(RegionWork work, Picturing picturing) {
        Session session = work.session();
        picture = work.of(
                region -> {
                    Map<String, Long> sizes = work.sizesOf(region);
                    int ranks = session.plan().ranks().get();
                    return () -> picturing.of(region, sizes, ranks);
                },
                session.plan().pictureSizes());
        figure = new Derived<Figure>(
                        session.workers(),
                        () -> picture.get().map(shown -> {
                            InstanceView now = view.get()
                                    .withStep(step.get() == 0 ? OptionalInt.empty() : OptionalInt.of(step.get() - 1));
                            double room = side.get();
                            return () -> InstanceFigure.of(shown, now, room);
                        }),
                        picture.value(),
                        view,
                        side,
                        step)
                .onlyWhile(work.showing());
        picture.value().subscribe(() -> step.set(0));
        figure.busy().subscribe(this::aim);
        Stream.of(picture.value(), work.showing())
                .forEach(input -> input.subscribe(any -> {
                    if (work.showing().getValue()) {
                        session.regions().pictured().set(picture.get());
                    }
                }));
    }

    public Derived<RegionPicture> picture() {
        return picture;
    }

    public Derived<Figure> figure() {
        return figure;
    }

    public ReadOnlyObjectProperty<InstanceView> view() {
        return view;
    }

    public void change(UnaryOperator<InstanceView> change) {
        view.set(change.apply(view.get()));
    }

    /** The room that there is for the picture. */
    public DoubleProperty side() {
        return side;
    }

    /** The time step that playback has reached, from 1; or 0 for the whole picture. */
    public IntegerProperty step() {
        return step;
    }

    public ObservableValue<Integer> steps() {
        return picture.value()
                .map(shown -> shown.groupCount(Grouping.TIME_STEP))
                .orElse(0);
    }

    /** Whether a drag turns the picture. */
    public ObservableValue<Boolean> solid() {
        return picture.value()
                .flatMap(shown -> view.map(now -> InstanceFigure.isSolid(shown, now)))
                .orElse(false);
    }

    /** Turns a solid as a drag of so many pixels does, and tells whether there was one. */
    public boolean turn(double dx, double dy) {
        boolean solid = solid().getValue();
        if (solid) {
            camera = camera.turned(dx * RADIANS_PER_PIXEL, dy * RADIANS_PER_PIXEL);
            aim();
        }
        return solid;
    }

    /** A drawing that is under way is finished first, or a long drag would show nothing. */
    private void aim() {
        if (!figure.busy().get()) {
            change(now -> now.withCamera(camera));
        }
    }
}
