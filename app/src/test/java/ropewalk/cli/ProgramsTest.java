package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.launch.EngineKind;
import ropewalk.testing.FibreText;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** Whole programs, from the command line to their output. The limit only turns a hang into a failure. */
@Timeout(300)
class ProgramsTest {
    private static final String SISAL = "test-support/data/sisal/";
    /** OSC has hoisted a division out of a loop that never runs. */
    private static final String HOISTED_FAULT = "beyond-osc/forall-empty-invariant-fault.if1";

    static List<Path> thesis() {
        return Repository.files("sample-programs/thesis", ".sis");
    }

    static Stream<Path> language() {
        return Stream.of("valid", "beyond-osc")
                .flatMap(folder ->
                        Stream.of(".sis", ".if1").flatMap(kind -> Repository.files(SISAL + folder, kind).stream()))
                .filter(file -> !file.endsWith(HOISTED_FAULT));
    }

    static List<Path> invalid() {
        return Repository.files(SISAL + "invalid", ".sis");
    }

    @ParameterizedTest
    @MethodSource("thesis")
    void thesisProgramsRunOnThreads(Path file) {
        assertPrintsOnAnyRanks(file, "embedded");
    }

    @ParameterizedTest
    @MethodSource("thesis")
    void thesisProgramsRunOnMpj(Path file) {
        OutsideProgram.require("MPJ Express", EngineKind.MPJ.isInstalled());
        assertPrintsOnAnyRanks(file, "mpj");
    }

    private static void assertPrintsOnAnyRanks(Path file, String engine) {
        String expected =
                Repository.read(Repository.path("test-support/data/thesis/" + Repository.stem(file) + ".out"));
        Stream.of(1, 2, 3, 4, 7)
                .parallel()
                .forEach(ranks -> FibreText.assertSameValues(
                        run(file, "--np", ranks, "--engine", engine).result(), expected));
    }

    @ParameterizedTest
    @MethodSource("thesis")
    void thesisProgramsVerifyOnGeneratedInput(Path file) {
        assertThat(Call.of("verify", file, "--generate").result())
                .startsWith("verified on 4 ranks: the results equal the interpreter's");
    }

    @ParameterizedTest
    @MethodSource("language")
    void everyConstructRuns(Path file) {
        String expected = Repository.read(Repository.sibling(file, ".out"));
        Stream.of(1, 3)
                .parallel()
                .forEach(ranks ->
                        FibreText.assertSameValues(run(file, "--np", ranks).result(), expected));
    }

    @ParameterizedTest
    @CsvSource({
        "faults/error-values.sis, error-values.sis:",
        "faults/forall-dot-uneven.sis, forall-dot-uneven.sis:6:",
        "faults/subscript-outside.sis, subscript-outside.sis:5:",
        HOISTED_FAULT + ", division by zero"
    })
    void aFaultStopsTheRunWithItsPosition(String name, String message) {
        Path file = Repository.path(SISAL + name);
        for (int ranks : List.of(1, 3)) {
            assertThat(run(file, "--np", ranks).failure(1)).contains(message).hasLineCount(1);
        }
        assertThat(Call.of("verify", file, "--input", Repository.sibling(file, ".in"))
                        .result())
                .contains("both stop with a fault", message);
    }

    @ParameterizedTest
    @MethodSource("invalid")
    void anInvalidProgramIsRefusedAtItsLine(Path file) {
        String line = Repository.read(file).replaceFirst("(?s)% error at line (\\d+).*", "$1");

        assertThat(Call.of("check", file).failure(1))
                .startsWith(file + ":" + line + ":")
                .contains(": error: ", "^");
    }

    private static Call run(Path file, Object... options) {
        return Call.withInput(
                Repository.read(Repository.sibling(file, ".in")),
                Stream.concat(Stream.of("run", file), Stream.of(options)).toArray());
    }
}
