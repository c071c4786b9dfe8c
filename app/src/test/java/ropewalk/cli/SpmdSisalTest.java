package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.codegen.sisal.SisalTarget;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.launch.EngineKind;
import ropewalk.source.Source;
import ropewalk.testing.FibreText;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** A file that calls the {@code sm_} globals is a program like any other. */
class SpmdSisalTest {
    private static Path written(String name, Path folder) throws IOException {
        Source original = Source.read(Repository.path("sample-programs/thesis/" + name + ".sis"));
        Source spmd = SisalTarget.generate(new Compilation(List.of(original), Settings.DEFAULT))
                .source();
        return Files.writeString(folder.resolve(spmd.name()), spmd.text());
    }

    private static Path input(String name) {
        return Repository.path("sample-programs/thesis/" + name + ".in");
    }

    @ParameterizedTest
    @CsvSource({"jacobi, embedded, 3", "jacobi, mpj, 3", "case2, mpj, 7"})
    void runsOnBothEngines(String name, String engine, int ranks, @TempDir Path folder) throws IOException {
        OutsideProgram.require("MPJ Express", engine.equals("embedded") || EngineKind.MPJ.isInstalled());

        Call call = Call.of("run", written(name, folder), "--input", input(name), "--np", ranks, "--engine", engine);

        FibreText.assertSameValues(
                call.result(), Repository.read(Repository.path("test-support/data/thesis/" + name + ".out")));
    }

    @Test
    void itsMessagesAreTracedAndMeasuredButNotPredicted(@TempDir Path folder) throws IOException {
        Path trace = folder.resolve("trace.json");
        Path stats = folder.resolve("stats.json");

        Call.of("run", written("matmul", folder), "--input", input("matmul"), "--trace", trace, "--stats", stats)
                .result();

        assertThat(Repository.read(trace)).contains("through an sm_ global");
        assertThat(Repository.read(stats)).contains("\"predicted\" : null");
    }

    @Test
    void verifyHasNothingToCompareItWith(@TempDir Path folder) throws IOException {
        assertThat(Call.of("verify", written("matmul", folder), "--input", input("matmul"))
                        .failure(1))
                .contains("matmul-spmd.sis:", "the interpreter has no ranks");
    }
}
