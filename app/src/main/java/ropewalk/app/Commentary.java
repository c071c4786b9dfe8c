package ropewalk.app;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Tells whoever watches a slow command what it is doing: one line for each {@link Activity} that it is found at. */
final class Commentary {
    static final Duration PAUSE = Duration.ofMillis(1500);

    private final PrintStream err;
    private final Set<Activity> told = EnumSet.noneOf(Activity.class);

    /** Input that a person types. Its reads show on the stack, and are not to be talked over. */
    static final class Keyboard extends FilterInputStream {
        Keyboard(InputStream typed) {
            super(typed);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            return in.read(buffer, offset, length);
        }
    }

    Commentary(PrintStream err) {
        this.err = err;
    }

    /** Comments until the thread that it returns is interrupted. A quick command never asks whether it is watched. */
    Thread start(BooleanSupplier watched) {
        Thread thread = new Thread(
                () -> {
                    try {
                        Thread.sleep(PAUSE.toMillis());
                        while (watched.getAsBoolean()) {
                            look();
                            Thread.sleep(PAUSE.toMillis());
                        }
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                "commentary");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    void look() {
        Activity.of(Thread.getAllStackTraces().values().stream()
                        .flatMap(Stream::of)
                        .map(StackTraceElement::getClassName)
                        .distinct()
                        .toList())
                .filter(activity -> !activity.words.isEmpty() && told.add(activity))
                .ifPresent(activity -> err.println("ropewalk: " + activity.words + "..."));
    }
}
