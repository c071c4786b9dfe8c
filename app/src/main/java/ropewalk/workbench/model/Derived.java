package ropewalk.workbench.model;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * A value that is computed in the background whenever its inputs change. Outdated work is interrupted and its result
 * dropped. When the work fails, the last good value stays.
 */
public final class Derived<T> {
    private final Workers workers;
    private final Supplier<Optional<Callable<T>>> recipe;
    private final ObjectProperty<@Nullable T> value = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable Throwable> failure = new SimpleObjectProperty<>();
    private final BooleanProperty busy = new SimpleBooleanProperty();
    private final BooleanProperty wanted = new SimpleBooleanProperty(true);
    private Runnable cancel = () -> {};
    private boolean outdated;

    /** {@code recipe} reads the inputs on the home thread and gives the work to do, or none while an input is absent. */
    public Derived(Workers workers, Supplier<Optional<Callable<T>>> recipe, ObservableValue<?>... inputs) {
        this.workers = workers;
        this.recipe = recipe;
        for (ObservableValue<?> input : inputs) {
            input.addListener((property, before, now) -> invalidate());
        }
        wanted.addListener((property, before, now) -> workers.atHome(this::start));
        invalidate();
    }

    public ReadOnlyObjectProperty<@Nullable T> value() {
        return value;
    }

    public Optional<T> get() {
        return Optional.ofNullable(value.get());
    }

    public ReadOnlyObjectProperty<@Nullable Throwable> failure() {
        return failure;
    }

    /** True from a change of an input until the value has caught up. */
    public ReadOnlyBooleanProperty busy() {
        return busy;
    }

    /** Puts the work off while the condition is false, as when nobody can see its result. */
    public Derived<T> onlyWhile(ObservableValue<Boolean> condition) {
        wanted.bind(condition);
        return this;
    }

    /** Calls an action with each new value. */
    public void onValue(Consumer<T> action) {
        value.addListener((property, before, now) -> get().ifPresent(action));
    }

    /** Forgets the last good value, which belongs to another program. */
    public void clear() {
        invalidate();
        value.set(null);
        failure.set(null);
    }

    private void invalidate() {

        outdated = true;
        busy.set(true);
        cancel.run();
        // Starting later lets inputs that change together cause one computation.
        workers.atHome(this::start);
    }

    private void start() {
        if (!outdated || !wanted.get()) {
            return;
        }
        outdated = false;

        Optional<Callable<T>> work = recipe.get();
        if (work.isEmpty()) {
            finish(null, null);
        } else {
            cancel = workers.submit(work.get(), result -> finish(result, null), cause -> finish(value.get(), cause));
        }
    }

    private void finish(@Nullable T result, @Nullable Throwable cause) {
        value.set(result);
        failure.set(cause);
        // A listener may have changed an input.
        busy.set(outdated);
    }
}
