package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.launch.EngineKind;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** --trace and scale, which show where a run's time goes. */
class TimingCommandsTest {
    private static final Path JACOBI = Repository.path("sample-programs/thesis/jacobi.sis");

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "mpj"})
    void aTraceHasAFlowForEveryMessage(String engine, @TempDir Path folder) throws IOException {
        OutsideProgram.require("MPJ Express", engine.equals("embedded") || EngineKind.MPJ.isInstalled());
        Path trace = folder.resolve("trace.json");
        Path stats = folder.resolve("stats.json");
        assertThat(Call.of(
                                "run",
                                JACOBI,
                                "--generate",
                                "--np",
                                3,
                                "--engine",
                                engine,
                                "--trace",
                                trace,
                                "--stats",
                                stats)
                        .result())
                .isEqualTo(Call.of("run", JACOBI, "--generate", "--np", 3).result());
        JsonNode events = new ObjectMapper().readTree(trace.toFile()).get("traceEvents");
        int payloads = new ObjectMapper()
                .readTree(stats.toFile())
                .at("/measured/messages")
                .asInt();
        assertThat(payloads).isPositive();
        for (String end : new String[] {"s", "f"}) {
            // Two more to scatter the input, and two to gather the result.
            assertThat(events.findValuesAsText("ph")).filteredOn(end::equals).hasSize(payloads + 4);
        }
        assertThat(events.findValuesAsText("name")).contains("rank 2", "computing", "waiting: exchange x");
    }

    @Test
    void scalePrintsARowForEachNumberOfRanks() {
        assertThat(Call.of("scale", JACOBI, "--generate", "--np", "3,2", "--repeat", 1)
                        .result())
                .matches("ranks .*\n +2 +[0-9.]+ +1\\.00 +100% +1\\.00\n +3 +[0-9.]+ +[0-9.]+ +[0-9]+% +[0-9.]+\n");
    }

    @Test
    void scaleRefusesWhatItCannotRun() {
        assertThat(Call.of("scale", JACOBI, "--generate", "--np", "0,2").failure(2))
                .contains("from 1 to 1024, not 0");
        assertThat(Call.of("scale", JACOBI, "--generate", "--repeat", 0).failure(2))
                .contains("at least 1");
        assertThat(Call.withInput("8 x", "scale", JACOBI).failure(1)).startsWith("stdin:1:3: error: argument 2");
    }
}
