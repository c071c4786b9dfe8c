package ropewalk.workbench;

import java.time.Duration;
import java.util.Optional;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import ropewalk.workbench.model.Session;

/** Times a start for {@code bench/run workbench}, and then quits. */
public final class StartClock extends AnimationTimer {
    /** The system property that asks for this: the time of the launch, in milliseconds since 1970. */
    public static final String SINCE = "ropewalk.launchedAt";

    private final Session session;
    private final long launched;
    private int frames;

    private StartClock(Session session, long launched) {
        this.session = session;
        this.launched = launched;
    }

    static void startIfAsked(Session session) {
        Optional.ofNullable(Long.getLong(SINCE)).ifPresent(launched -> new StartClock(session, launched).start());
    }

    /** Prints the wall and the CPU milliseconds after the first frame, and again once the program is planned. */
    @Override
    public void handle(long pulse) {
        if (++frames == 2) {
            print();
        } else if (frames > 2 && !session.plan().isBusy()) {
            print();
            stop();
            Platform.exit();
        }
    }

    private void print() {
        System.out.println((System.currentTimeMillis() - launched) + " "
                + ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .map(Duration::toMillis)
                        .orElse(0L));
    }
}
