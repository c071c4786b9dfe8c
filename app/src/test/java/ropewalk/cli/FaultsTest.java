package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.app.Main;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** A disk that fills up, and programs that never end. */
class FaultsTest {
    private static final String JACOBI =
            Repository.path("sample-programs/thesis/jacobi.sis").toString();

    @TempDir
    Path folder;

    /** No file can grow past a few thousand bytes. */
    private static Finished onFullDisk(String... arguments) {
        OutsideProgram.require("a shell", Finished.canRun("sh"));
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f 8; exec \"$@\"", "sh"));
        command.addAll(Finished.java(List.of("-XX:-UsePerfData"), Main.class, arguments));
        return Finished.run(command, "");
    }

    @Test
    void aFullDiskLeavesAnEarlierFileWhole() throws IOException {
        Path page = Files.writeString(folder.resolve("page.html"), "earlier");
        Finished call = onFullDisk("render", JACOBI, "--view", "derivation", "-o", page.toString());
        assertThat(call.err()).contains("page.html: error: cannot write the file");
        assertThat(page).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("page.html");
    }

    @Test
    void aFullDiskLeavesAnEarlierExportWhole() throws IOException {
        Path readme = Files.writeString(folder.resolve("README.md"), "earlier");
        Finished call = onFullDisk("export", JACOBI, "--force", "-o", folder.toString());
        assertThat(call.err()).contains("cannot write there").doesNotContain(".tmp");
        assertThat(readme).hasContent("earlier");
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile)).containsExactly(readme);
        }
    }

    static Stream<Arguments> endlessPrograms() {
        return Stream.of(
                Arguments.of(
                        "verify endless.sis --generate",
                        "define main function main(n: integer returns integer)"
                                + " for initial i := 1 while i ~= 0 repeat i := old i + 2 returns value of i end for end function",
                        ""),
                Arguments.of(
                        "verify endless.c --generate --target openmp",
                        "void f(int n, double a[n]) { while (a[0] == a[0]) for (int i = 0; i < n; i++) a[i] += 1; }",
                        "/program-"),
                Arguments.of(
                        "verify endless.f90 --target openmp", "program p\n10 continue\ngoto 10\nend\n", "/program-"),
                Arguments.of(
                        "verify endless.loop --generate --target c",
                        "scalar s = 0; for (index i: 1 to 2000000000) for (index j: 1 to 2000000000) s = s * 0.5 + 1;",
                        "/endless"));
    }

    /** The runner is part of the command of the process that runs the program, or empty if Ropewalk does. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("endlessPrograms")
    void endingRopewalkEndsAnEndlessProgram(String call, String text, String runner) throws Exception {
        OutsideProgram.require(
                "gcc, gfortran and Open MPI", runner.isEmpty() || Finished.canRun("cc", "gfortran", "mpicc", "mpirun"));
        String[] words = (call + " --np 1").split(" ");
        words[1] = Files.writeString(folder.resolve(words[1]), text).toString();
        Path log = folder.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(
                        Finished.java(List.of("-XX:TieredStopAtLevel=1", "-Dropewalk.watched=true"), Main.class, words))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("XDG_CACHE_HOME", folder.toString());
        Process ropewalk = builder.start();
        List<ProcessHandle> all = new ArrayList<>(List.of(ropewalk.toHandle()));
        try {
            while (runner.isEmpty()
                    ? !Files.readString(log).contains("running the program")
                    : ropewalk.descendants()
                            .noneMatch(
                                    child -> child.info().command().orElse("").contains(runner))) {
                assertThat(ropewalk.waitFor(50, TimeUnit.MILLISECONDS))
                        .as(Files.readString(log))
                        .isFalse();
            }
            ropewalk.descendants().forEach(all::add);
            ropewalk.destroy();
            assertThat(all).allSatisfy(process -> assertThat(process.onExit()).succeedsWithin(2, TimeUnit.MINUTES));
        } finally {
            Stream.concat(ropewalk.descendants(), all.stream()).forEach(ProcessHandle::destroyForcibly);
        }
    }
}
