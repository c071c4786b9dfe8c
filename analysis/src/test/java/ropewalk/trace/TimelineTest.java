package ropewalk.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static ropewalk.trace.Timeline.Activity.COMPUTING;
import static ropewalk.trace.Timeline.Activity.SENDING;
import static ropewalk.trace.Timeline.Activity.WAITING;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.cost.RunRecord;
import ropewalk.plan.Plan;
import ropewalk.source.Source;
import ropewalk.trace.Timeline.Message;
import ropewalk.trace.Timeline.Slice;

/** Records whose timelines can be worked out by hand. */
class TimelineTest {
    private static final Plan PLAN = new Compilation(List.of(new Source("sum.sis", """
            define main
            function main(n: integer returns integer)
              for i in 1, n returns value of sum i * i end for
            end function""")), Settings.DEFAULT).plan();

    private static final String THERE_AND_BACK = """
            event: 0 0 1000 1500 1 64 -2
            event: 0 1 1500 7000 1 4 -1
            event: 1 1 200 2000 0 64 -2
            event: 1 0 6000 6250 0 4 -1
            """;

    private static Timeline timeline(String events) {
        return Timeline.of(PLAN, RunRecord.parse("rank: 0 0 9000 0 0 0 0\nrank: 0 0 8000 0 0 0 0\n" + events));
    }

    @Test
    void theTimeBetweenEventsIsComputing() {
        Timeline timeline = timeline(THERE_AND_BACK);
        assertThat(timeline.lanes().get(0).slices())
                .extracting(Slice::activity, Slice::start, Slice::end)
                .containsExactly(
                        tuple(COMPUTING, 0L, 1000L),
                        tuple(SENDING, 1000L, 1500L),
                        tuple(WAITING, 1500L, 7000L),
                        tuple(COMPUTING, 7000L, 9000L));
        assertThat(timeline.lanes().get(1).total(COMPUTING)).isEqualTo(200 + 4000 + 1750);
        assertThat(timeline.messages())
                .extracting(
                        Message::from,
                        Message::to,
                        Message::sent,
                        Message::received,
                        message -> message.cause().label())
                .containsExactly(tuple(0, 1, 1000L, 2000L, "input"), tuple(1, 0, 6000L, 7000L, "reduce main.1"));
        assertThat(timeline.end()).isEqualTo(9000);
    }

    @Test
    void aRankThatLeftTheBarrierLateIsMovedLater() {
        Timeline timeline = timeline("event: 0 0 5000 5100 1 4 -2\nevent: 1 1 100 300 0 4 -2\n");
        assertThat(timeline.messages())
                .extracting(Message::sent, Message::received)
                .containsExactly(tuple(5000L, 5010L));
        assertThat(timeline.lanes().get(1).slices().get(0).start()).isEqualTo(4710);
    }

    @Test
    void clocksThatCannotAgreeAreLeftAlone() {
        Timeline timeline = timeline("""
                event: 0 0 1000 1100 1 4 -2
                event: 0 1 1100 1200 1 4 -3
                event: 1 1 100 300 0 4 -2
                event: 1 0 6000 6100 0 4 -3
                """);
        assertThat(timeline.lanes()).allMatch(lane -> lane.slices().get(0).start() == 0);
        assertThat(timeline.messages()).hasSize(2).allMatch(message -> message.sent() <= message.received());
    }

    @Test
    void anEventWithoutItsOtherEndKeepsItsCause() {
        Timeline timeline = timeline("event: 1 0 100 300 0 4 -3\n");
        assertThat(timeline.messages()).isEmpty();
        assertThat(timeline.lanes().get(1).slices().get(1).cause())
                .extracting(Cause::kind)
                .isEqualTo(Cause.Kind.GATHER);
    }

    @Test
    void aChromeTraceReadsBackButForItsSpans() {
        for (String events : List.of(THERE_AND_BACK, "event: 1 0 100 300 0 4 -3\n")) {
            Timeline timeline = timeline(events);
            assertThat(ChromeTraceReader.read(ChromeTrace.of(timeline, "a run")))
                    .usingRecursiveComparison()
                    .ignoringFieldsMatchingRegexes(".*spans")
                    .isEqualTo(timeline);
        }
    }

    @Test
    void chromeEventsAreInMicrosecondsWithFlowsInsideTheirSlices() throws JsonProcessingException {
        String title = "a \"quoted\" \\ name";
        JsonNode all = new ObjectMapper()
                .readTree(ChromeTrace.of(timeline(THERE_AND_BACK), title))
                .get("traceEvents");
        assertThat(all.get(0).at("/args/name").asText()).isEqualTo(title);
        List<String> events = new ArrayList<>();
        for (JsonNode event : all) {
            if (!event.get("ph").asText().equals("M")
                    && !event.path("cat").asText().equals("computing")) {
                events.add(Stream.of("tid", "ph", "name", "ts", "dur", "id", "bp")
                        .filter(event::has)
                        .map(key -> event.get(key).asText())
                        .collect(Collectors.joining(" | ")));
            }
        }
        assertThat(events)
                .containsExactly(
                        "2 | X | sending: input | 1.0 | 0.5",
                        "2 | s | input | 1.0 | 1",
                        "2 | X | waiting: reduce main.1 | 1.5 | 5.5",
                        "2 | f | reduce main.1 | 6.998 | 2 | e",
                        "3 | X | waiting: input | 0.2 | 1.8",
                        "3 | f | input | 1.998 | 1 | e",
                        "3 | X | sending: reduce main.1 | 6.0 | 0.25",
                        "3 | s | reduce main.1 | 6.0 | 2");
        assertThat(all.findValuesAsText("source")).containsOnly("sum.sis:3:3");
    }
}
