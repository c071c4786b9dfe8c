package ropewalk.workbench.model;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import ropewalk.viz.draw.Quantities;

/** Takes text from any thread and passes on its tail in batches, so that a flood of output cannot stall the window. */
public final class OutputLog {
    public static final int LIMIT = 100_000;

    private final Workers workers;
    private final StringBuilder tail = new StringBuilder();
    private final StringProperty text = new SimpleStringProperty("");
    private long dropped;
    private long clearings;
    private boolean batchPending;

    public OutputLog(Workers workers) {
        this.workers = workers;
    }

    public ReadOnlyStringProperty text() {
        return text;
    }

    /** A way to add text, which is deaf from the next {@link #clear} on, so that a stopped run cannot write into the next. */
    public synchronized Consumer<String> open() {
        long opened = clearings;
        return more -> append(opened, more);
    }

    private synchronized void append(long opened, String more) {
        if (opened != clearings) {
            return;
        }
        tail.append(more);
        if (tail.length() > 2 * LIMIT) {
            trim();
        }
        if (!batchPending) {
            batchPending = true;
            CompletableFuture.delayedExecutor(80, TimeUnit.MILLISECONDS).execute(() -> workers.atHome(this::flush));
        }
    }

    public synchronized void clear() {
        clearings++;
        tail.setLength(0);
        dropped = 0;
        text.set("");
    }

    /** On the home thread, publishes all that has arrived. */
    public void flush() {
        text.set(takeBatch());
    }

    private synchronized String takeBatch() {
        batchPending = false;
        trim();
        return dropped == 0
                ? tail.toString()
                : "[" + Quantities.count(dropped) + " earlier characters are not shown]\n" + tail;
    }

    private void trim() {
        int excess = Math.max(0, tail.length() - LIMIT);
        tail.delete(0, excess);
        dropped += excess;
    }
}
