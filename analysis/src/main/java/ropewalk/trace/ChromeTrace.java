package ropewalk.trace;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import ropewalk.source.Span;
import ropewalk.trace.Timeline.Activity;
import ropewalk.trace.Timeline.Lane;
import ropewalk.trace.Timeline.Message;
import ropewalk.trace.Timeline.Slice;

/** A timeline in Chrome's Trace Event Format, which Perfetto opens: a thread for each rank, and a flow for each message. */
public final class ChromeTrace {
    private static final int PROCESS = 1;
    static final int FIRST_THREAD = PROCESS + 1;

    private final IdentityHashMap<Message, Integer> flows = new IdentityHashMap<>();
    private final StringJoiner events =
            new StringJoiner(",\n", "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", "\n]}\n");

    private ChromeTrace() {}

    /** The JSON text. The title names the process. */
    public static String of(Timeline timeline, String title) {
        ChromeTrace trace = new ChromeTrace();
        timeline.messages().forEach(message -> trace.flows.put(message, trace.flows.size() + 1));
        trace.metadata(0, "process_name", object().put("name", title));
        timeline.lanes().forEach(trace::lane);
        return trace.events.toString();
    }

    private void lane(Lane lane) {
        int rank = lane.rank();
        metadata(rank, "thread_name", object().put("name", "rank " + rank));
        metadata(rank, "thread_sort_index", object().put("sort_index", rank));
        for (Slice slice : lane.slices()) {
            slice(rank, slice);
            Message message = slice.message();
            if (message != null) {
                flow(rank, slice, message);
            }
        }
        if (lane.cut()) {
            add(event("i", rank, "the trace is full").put("s", "t").put("ts", microseconds(lane.end())));
        }
    }

    private void slice(int rank, Slice slice) {
        String activity = slice.activity().name().toLowerCase(Locale.ROOT);
        Cause cause = slice.cause();
        ObjectNode event = event("X", rank, cause == null ? activity : activity + ": " + cause.label())
                .put("cat", activity)
                .put("ts", microseconds(slice.start()))
                .put("dur", microseconds(slice.end() - slice.start()));
        if (cause != null) {
            ObjectNode details = event.putObject("args").put("why", cause.explanation());
            if (!cause.spans().isEmpty()) {
                details.put("source", cause.spans().stream().map(Span::position).collect(Collectors.joining(", ")));
            }
            Message message = slice.message();
            if (message != null) {
                details.put("from", message.from()).put("to", message.to()).put("bytes", message.bytes());
            }
        }
        add(event);
    }

    /** The two ends of a flow have the same category, name and id, and each binds to the slice around its time. */
    private void flow(int rank, Slice slice, Message message) {
        boolean starts = slice.activity() == Activity.SENDING;
        ObjectNode event = event(starts ? "s" : "f", rank, message.cause().label())
                .put("cat", "message")
                .put("id", flows.get(message))
                .put("ts", microseconds(starts ? slice.start() : Math.max(slice.start(), slice.end() - 2)));
        add(starts ? event : event.put("bp", "e"));
    }

    private void metadata(int rank, String name, ObjectNode arguments) {
        add(event("M", rank, name).set("args", arguments));
    }

    private void add(ObjectNode event) {
        events.add(event.toString());
    }

    /** Viewers take thread 0 for the system's idle thread, and the one with the process's number for its main one. */
    private static ObjectNode event(String phase, int rank, String name) {
        return object().put("ph", phase)
                .put("pid", PROCESS)
                .put("tid", FIRST_THREAD + rank)
                .put("name", name);
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static BigDecimal microseconds(long nanoseconds) {
        return BigDecimal.valueOf(nanoseconds, 3);
    }
}
