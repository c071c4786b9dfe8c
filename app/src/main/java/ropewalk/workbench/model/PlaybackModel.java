package ropewalk.workbench.model;

import java.util.List;
import java.util.Optional;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.space.Playback;
import ropewalk.viz.space.Space;

/** How far the execution of the selected nest has been played. Step 0 is no playback: the whole space is shown. */
public final class PlaybackModel {
    /** One step, ready to be drawn. */
    public record Moment(Playback playback, int step, Highlights highlights) {}

    private final IntegerProperty step = new SimpleIntegerProperty();
    private final ObjectProperty<Optional<Playback>> playback = new SimpleObjectProperty<>(Optional.empty());
    private final Derived<Moment> moment;

    public PlaybackModel(Session session, Derived<List<Space>> spaces) {
        PlanModel plan = session.plan();
        spaces.busy().addListener((property, before, now) -> step.set(0));
        spaces.value()
                .subscribe(shown -> playback.set(spaces.get().stream()
                        .flatMap(List::stream)
                        .filter(Space::isIterations)
                        .findFirst()
                        .map(Playback::new)));
        moment = new Derived<Moment>(
                session.workers(),
                () -> playback.get()
                        .filter(any -> step.get() > 0)
                        .flatMap(played -> plan.nest().getValue().map(nest -> {
                            int reached = step.get();
                            SizeChoice sizes = plan.pictureSizes().get();
                            return () -> new Moment(played, reached, played.highlights(reached, nest.picture(sizes)));
                        })),
                step,
                playback);
    }

    public IntegerProperty step() {
        return step;
    }

    public ObservableValue<Integer> steps() {
        return playback.map(played -> played.map(Playback::steps).orElse(0));
    }

    public Derived<Moment> moment() {
        return moment;
    }

    /** The latest moment, unless it belongs to spaces that are no longer shown. */
    public Optional<Moment> current() {
        return moment.get().filter(now -> playback.get().equals(Optional.of(now.playback())));
    }

    /** Goes on by some steps. After the last comes the whole space again. */
    public void advance(int count) {
        int last = steps().getValue();
        step.set(step.get() >= last ? 0 : Math.min(last, step.get() + count));
    }
}
