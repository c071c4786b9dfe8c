package ropewalk.trace;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.trace.Timeline.Activity;
import ropewalk.trace.Timeline.Lane;
import ropewalk.trace.Timeline.Message;
import ropewalk.trace.Timeline.Slice;

/** Reads back what {@link ChromeTrace} wrote. The causes have no spans, as the file does not hold the source. */
public final class ChromeTraceReader {
    private final List<JsonNode> events;
    private final IdentityHashMap<JsonNode, Message> messages = new IdentityHashMap<>();

    private ChromeTraceReader(List<JsonNode> events) {
        this.events = events;
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, for any other text. */
    public static Timeline read(String json) {
        try {
            return new ChromeTraceReader(new ObjectMapper()
                            .readTree(json)
                            .path("traceEvents")
                            .valueStream()
                            .toList())
                    .timeline();
        } catch (JacksonException e) {
            throw foreign();
        }
    }

    private Timeline timeline() {
        long ranks = events.stream()
                .filter(event -> event.path("name").asText().equals("thread_name"))
                .count();
        require(ranks > 0 && events.stream().allMatch(event -> rank(event) >= 0 && rank(event) < ranks));
        List<Message> paired = pairFlows();
        return new Timeline(IntStream.range(0, (int) ranks).mapToObj(this::lane).toList(), paired);
    }

    /** Each end of a flow follows the slice that it belongs to. */
    private List<Message> pairFlows() {
        Map<Integer, JsonNode> sends = slicesBefore("s");
        List<Message> paired = new ArrayList<>();
        slicesBefore("f").forEach((id, wait) -> {
            JsonNode send = sends.get(id);
            if (send != null) {
                Message message = new Message(
                        rank(send),
                        rank(wait),
                        start(send),
                        end(wait),
                        send.at("/args/bytes").asLong(),
                        cause(send));
                messages.put(send, message);
                messages.put(wait, message);
                paired.add(message);
            }
        });
        paired.sort(Comparator.comparingLong(Message::sent));
        return paired;
    }

    private Map<Integer, JsonNode> slicesBefore(String phase) {
        Map<Integer, JsonNode> slices = new HashMap<>();
        for (int index = 1; index < events.size(); index++) {
            if (is(phase, events.get(index))) {
                slices.put(events.get(index).path("id").asInt(), events.get(index - 1));
            }
        }
        return slices;
    }

    private Lane lane(int rank) {
        List<JsonNode> own =
                events.stream().filter(event -> rank(event) == rank).toList();
        return new Lane(
                rank,
                own.stream().filter(event -> is("X", event)).map(this::slice).toList(),
                own.stream().anyMatch(event -> is("i", event)));
    }

    private Slice slice(JsonNode event) {
        Activity activity = activity(event.path("cat").asText());
        require(0 <= start(event) && start(event) <= end(event));
        return new Slice(
                activity,
                start(event),
                end(event),
                messages.get(event),
                activity == Activity.COMPUTING ? null : cause(event));
    }

    private static Cause cause(JsonNode slice) {
        String label = slice.path("name").asText().replaceFirst("^\\w+: ", "");
        Cause.Kind kind = switch (label.replaceFirst(" .*", "")) {
            case "reduce" -> Cause.Kind.REDUCTION;
            case "input" -> Cause.Kind.INPUT;
            case "gather" -> Cause.Kind.GATHER;
            default -> Cause.Kind.EXCHANGE;
        };
        return new Cause(kind, label, slice.at("/args/why").asText(), List.of());
    }

    private static Activity activity(String name) {
        return Stream.of(Activity.values())
                .filter(one -> one.name().toLowerCase(Locale.ROOT).equals(name))
                .findFirst()
                .orElseThrow(ChromeTraceReader::foreign);
    }

    private static boolean is(String phase, JsonNode event) {
        return event.path("ph").asText().equals(phase);
    }

    private static int rank(JsonNode event) {
        return event.path("tid").asInt() - ChromeTrace.FIRST_THREAD;
    }

    private static long start(JsonNode slice) {
        return Math.round(1000 * slice.path("ts").asDouble());
    }

    private static long end(JsonNode slice) {
        return start(slice) + Math.round(1000 * slice.path("dur").asDouble());
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw foreign();
        }
    }

    private static IllegalArgumentException foreign() {
        return new IllegalArgumentException("this is not a trace from ropewalk run --trace or from Save trace");
    }
}
