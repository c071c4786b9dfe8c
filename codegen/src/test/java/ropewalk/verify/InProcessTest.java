package ropewalk.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.interpret.Value;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Outcome.Ending;
import ropewalk.runtime.Transport;
import ropewalk.testing.Repository;

class InProcessTest {
    private static final String TEXT = Repository.read(Repository.path("test-support/data/programs/Exercises.java"));
    private static final List<InProcess> PROGRAMS = InProcess.compileAll(List.of(
            new JavaSource("Exercises", TEXT),
            new JavaSource("Exercises", TEXT.replace("new Object[] {result}", "new Object[] {-result}"))));
    private static final InProcess EXERCISES = PROGRAMS.get(0);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 64})
    void messagesArriveInOrder(int ranks) {
        assertThat(Conversion.results(EXERCISES.run(ranks, "'r' 200")))
                .containsExactly(new Value.Int(200 + Math.floorMod(-200, ranks)));
    }

    @Test
    void programsCompiledTogetherStayApart() {
        assertThat(PROGRAMS.get(0).run(2, "'b' 1000").output()).isEqualTo("6 \n");
        assertThat(PROGRAMS.get(1).run(2, "'b' 0").output()).isEqualTo("-6 \n");
    }

    @Test
    void everyRankRecursesDeeply() {
        assertThat(EXERCISES.run(3, "'d' 100000").output()).isEqualTo("100000 \n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            3 | 'f' 9  | FAULT     | exercises.sis:3:4: error: division by zero
            3 | 'e' 9  | FAULT     | exercises.sis:3:4: error: division by zero
            3 | 'r' x  | BAD_INPUT | input:1:5: error: argument 2 (n: integer)
            3 | 'm' 1  | ABORTED   | error: out of memory
            1 | 'd' -1 | ABORTED   | error: the stack is full
            1 | 'l' 3  | ABORTED   | rank 0 expected int[2] from rank 0, but got int[3]
            """)
    void oneFailureEndsTheRunWithNoResult(int ranks, String input, Ending ending, String message) {
        Outcome outcome = EXERCISES.run(ranks, input);

        assertThat(outcome.ending()).isEqualTo(ending);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.message()).contains(message).hasLineCount(1);
        assertThat(outcome.output()).isEmpty();
    }

    @Test
    void aLostMessageFailsTheRunAndDoesNotHangIt() {
        Outcome outcome =
                EXERCISES.run(3, "'r' 5", transport -> transport.rank() == 1 ? new Mute(transport) : transport);

        assertThat(outcome.message()).contains("internal error", "waits for a message");
    }

    @Test
    void refusedCodeIsReportedWithTheCompilersMessage() {
        assertThatThrownBy(() -> InProcess.compile(new JavaSource("Broken", "class Broken { int x = y; }")))
                .isInstanceOf(Javac.Failure.class)
                .hasMessageContaining("cannot find symbol");
    }

    private record Mute(Transport transport) implements Transport {
        @Override
        public int rank() {
            return transport.rank();
        }

        @Override
        public int size() {
            return transport.size();
        }

        @Override
        public void send(int peer, Object buffer, int count) {}

        @Override
        public void receive(int peer, Object buffer, int count) {
            transport.receive(peer, buffer, count);
        }
    }
}
