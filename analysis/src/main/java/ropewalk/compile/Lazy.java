package ropewalk.compile;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed when it is first asked for. A computation that fails or is cancelled is tried again. */
final class Lazy<T> {
    private final Supplier<T> computation;
    private @Nullable T value;

    Lazy(Supplier<T> computation) {
        this.computation = computation;
    }

    synchronized T get() {
        if (value == null) {
            value = computation.get();
        }
        return value;
    }
}
