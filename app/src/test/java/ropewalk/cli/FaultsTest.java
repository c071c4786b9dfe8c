package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

    @Test
    void endingRopewalkEndsAnEndlessOpenMpKernel() throws Exception {
        OutsideProgram.require("gcc", Finished.canRun("cc"));
        Path program = Files.writeString(
                folder.resolve("endless.c"),
                "void f(int n, double a[n]) { while (a[0] >= 0) for (int i = 0; i < n; i++) a[i] += 1; }");
        ProcessBuilder builder = new ProcessBuilder(Finished.java(
                        List.of(),
                        Main.class,
                        "run",
                        program.toString(),
                        "--generate",
                        "--target",
                        "openmp",
                        "--np",
                        "1"))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().put("XDG_CACHE_HOME", folder.toString());
        Process ropewalk = builder.start();
        try {
            List<ProcessHandle> kernels = List.of();
            while (kernels.isEmpty() && !ropewalk.waitFor(50, TimeUnit.MILLISECONDS)) {
                kernels = ropewalk.children()
                        .filter(child -> child.info().command().orElse("").contains("program-"))
                        .toList();
            }
            assertThat(kernels).as(Files.readString(folder.resolve("log"))).hasSize(1);
            CompletableFuture<ProcessHandle> end = kernels.get(0).onExit();
            ropewalk.destroy();
            assertThat(end).succeedsWithin(2, TimeUnit.MINUTES);
        } finally {
            ropewalk.descendants().forEach(ProcessHandle::destroyForcibly);
            ropewalk.destroyForcibly();
        }
    }
}
