package ropewalk.cluster;

import java.util.function.Consumer;

/** One step of a run on a cluster, with a line to show for it. */
public record Progress(Stage stage, String text) {
    public enum Stage {
        CONNECTING,
        STAGING,
        BUILDING,
        QUEUED,
        RUNNING,
        FETCHING,
        /** No new stage, but a line that the compiler, the launcher or the program printed. */
        OUTPUT
    }

    static Consumer<String> lines(Consumer<Progress> listener) {
        return line -> listener.accept(new Progress(Stage.OUTPUT, line));
    }
}
