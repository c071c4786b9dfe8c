package ropewalk.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import ropewalk.compile.Compiled;
import ropewalk.cost.RunRecord;
import ropewalk.report.StatsJson;
import ropewalk.trace.ChromeTrace;
import ropewalk.trace.Timeline;

/** The options that ask for a run's statistics and its trace. */
final class RecordOptions {
    @Option(names = "--stats", paramLabel = "FILE", description = "Write the predicted and measured traffic as JSON.")
    private @Nullable Path stats;

    @Option(names = "--trace", paramLabel = "FILE", description = "Write the run's timeline as JSON, for Perfetto.")
    private @Nullable Path trace;

    List<Path> files() {
        return Stream.of(stats, trace).filter(Objects::nonNull).toList();
    }

    boolean traces() {
        return trace != null;
    }

    void write(Compiled ran, String title, RunRecord record, Terminal terminal) {
        if (stats != null) {
            UserFiles.write(stats, StatsJson.of(ran, record).strip() + "\n");
        }
        if (trace != null) {
            Timeline timeline = ran.timelineOf(record);
            UserFiles.write(trace, ChromeTrace.of(timeline, title));
            if (timeline.isCut()) {
                terminal.err()
                        .println(trace
                                + ": note: the trace ends before the run does, since a rank records only its first "
                                + RunRecord.Event.MOST_PER_RANK + " messages");
            }
        }
    }
}
