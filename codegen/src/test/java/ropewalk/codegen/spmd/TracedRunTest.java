package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.cost.RunRecord;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.ProgramOptions;
import ropewalk.source.Span;
import ropewalk.testing.Repository;
import ropewalk.trace.Cause;
import ropewalk.trace.Timeline;

class TracedRunTest {
    private static final ProgramOptions TRACED = ProgramOptions.parse(List.of("--trace"));

    private static Timeline timeline(Built built, int ranks, String input) {
        Outcome run = built.program().runWith(TRACED, ranks, input);
        assertThat(run.message()).isEmpty();
        return Timeline.of(built.compilation().plan(), RunRecord.parse(run.measurements()));
    }

    private static List<Cause> causes(Timeline timeline, Cause.Kind kind) {
        return timeline.messages().stream()
                .map(Timeline.Message::cause)
                .filter(cause -> cause.kind() == kind)
                .distinct()
                .toList();
    }

    private static Built function(String signature, String body) {
        String source = "define main\nfunction main(" + signature + ")\n" + body + "\nend function";
        Compilation compilation = Built.compilation(source, 2, Choices.NONE.decomposing("1"));
        return Built.of(compilation.with(compilation.settings().withPlain(true)));
    }

    @Test
    void aTraceAccountsForEveryByteAndChangesNothing() {
        for (Built built : Built.all(LongStream.range(0, 20)
                .mapToObj(AnyDecompositionTest::compilation)
                .toList())) {
            String input = built.input(Map.of("n", 5L, "m", 3L));
            int ranks = built.compilation().settings().ranks();
            Outcome plain = built.program().run(ranks, input);
            Outcome traced = built.program().runWith(TRACED, ranks, input);
            assertThat(traced.output()).isNotEmpty().isEqualTo(plain.output());
            RunRecord untraced = RunRecord.parse(plain.measurements());
            assertThat(untraced.events()).isEmpty();

            RunRecord record = RunRecord.parse(traced.measurements());
            Timeline timeline = Timeline.of(built.compilation().plan(), record);
            assertThat(record.events()).hasSize(2 * timeline.messages().size());
            assertThat(timeline.messages().stream()
                            .mapToLong(Timeline.Message::bytes)
                            .sum())
                    .isEqualTo(untraced.measured().bytes() + untraced.scatterBytes() + untraced.gatherBytes());
            assertThat(timeline.messages()).allMatch(message -> message.sent() < message.received());
            timeline.lanes().forEach(TracedRunTest::checkLane);
        }
    }

    private static void checkLane(Timeline.Lane lane) {
        for (int k = 0; k < lane.slices().size(); k++) {
            Timeline.Slice slice = lane.slices().get(k);
            assertThat(slice.start()).isBetween(0L, slice.end());
            assertThat(k == 0 || lane.slices().get(k - 1).end() == slice.start())
                    .isTrue();
            Timeline.Message message = slice.message();
            assertThat(message == null).isEqualTo(slice.activity() == Timeline.Activity.COMPUTING);
            if (message != null) {
                assertThat(slice.cause()).isEqualTo(message.cause());
                assertThat(slice.activity() == Timeline.Activity.SENDING ? message.from() : message.to())
                        .isEqualTo(lane.rank());
            }
        }
    }

    @Test
    void aHaloLeadsToTheReferencesThatCrossRanks() {
        String jacobi = Repository.read(Repository.path("sample-programs/thesis/jacobi.sis"));
        Built built = Built.of(Built.compilation(jacobi, 3, Choices.NONE.decomposing("0 1")));
        Timeline timeline = timeline(built, 3, built.input(Map.of("n", 9L)));
        assertThat(causes(timeline, Cause.Kind.EXCHANGE)).singleElement().satisfies(halo -> {
            assertThat(halo.label()).isEqualTo("exchange x");
            assertThat(halo.spans()).extracting(Span::text).containsExactly("x[i,j-1]", "x[i,j+1]");
        });
        assertThat(timeline.messages().get(0).cause().kind()).isEqualTo(Cause.Kind.INPUT);
        assertThat(causes(timeline, Cause.Kind.GATHER)).hasSize(1);
    }

    @Test
    void eachReductionLeadsToItsOwnLoop() {
        Built built = function("n: integer returns integer", """
                let total := for i in 1, n returns value of sum i end for
                in for j in 1, n returns value of greatest mod(total, j) end for end let""");
        assertThat(causes(timeline(built, 3, "9"), Cause.Kind.REDUCTION))
                .extracting(cause -> cause.spans().stream().map(Span::line).toList())
                .containsExactly(List.of(3), List.of(4));
    }

    @Test
    void aLongRunsTraceStopsAtTheLimit() {
        Built built = function("n: integer returns integer", """
                for initial t := 0; s := 0 while t < n repeat
                  t := old t + 1;
                  s := for i in 1, 4 returns value of greatest mod(old s + i, 7) end for
                returns value of s end for""");
        assertThat(timeline(built, 2, "9999").isCut()).isFalse();
        Timeline timeline = timeline(built, 2, "10100");
        assertThat(timeline.lanes()).allMatch(Timeline.Lane::cut);
        assertThat(timeline.messages()).hasSize(RunRecord.Event.MOST_PER_RANK);
    }
}
