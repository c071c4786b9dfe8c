package ropewalk.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** The {@code ropewalk} script, in a small checkout whose Maven and Java only record how they are called. */
@Timeout(120)
class StartScriptTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path source;

    @BeforeEach
    void makeCheckout() throws IOException {
        OutsideProgram.require("a POSIX shell", Files.isExecutable(Path.of("/bin/sh")));
        checkout = folder.resolve("a checkout");
        source = Files.createDirectories(checkout.resolve("app/src/main")).resolve("A.java");
        script(checkout.resolve("ropewalk"), Repository.read(Repository.path("ropewalk")));
        Files.createFile(source);
        Path tools = Files.createDirectories(folder.resolve("bin"));
        script(tools.resolve("mvn"), """
                #!/bin/sh
                cat; echo built | tee -a ../builds
                sleep 0.3; touch app/target/ropewalk.jar; test ! -f broken
                """);
        script(tools.resolve("java"), """
                #!/bin/sh
                case " $* " in *' -jar '*) ;; *) exit 1 ;; esac
                while [ "$1" != -jar ]; do shift; done; shift 2
                printf '<%s>' "$@"; cat; exit 7
                """);
        Files.createSymbolicLink(tools.resolve("link"), Path.of("../a checkout/ropewalk"));
    }

    @Test
    void buildsOnlyWhenASourceIsNewer() throws IOException, InterruptedException {
        assertRuns(start());
        assertRuns(start());
        assertThat(builds()).hasSize(1);

        Files.setLastModifiedTime(source, FileTime.fromMillis(System.currentTimeMillis()));
        assertRuns(start());
        assertThat(builds()).hasSize(2);
    }

    @Test
    void twoThatStartAtOnceBuildOnce() throws IOException, InterruptedException {
        for (Process process : List.of(start(), start())) {
            assertRuns(process);
        }
        assertThat(builds()).hasSize(1);
    }

    @Test
    void theLockOfAKilledBuildIsTakenOver() throws IOException, InterruptedException {
        Process gone = new ProcessBuilder("/bin/sh", "-c", ":").start();
        gone.waitFor();
        Path target = Files.createDirectories(checkout.resolve("app/target"));
        Files.writeString(target.resolve("launcher.lock"), gone.pid() + "\n");
        Files.createFile(target.resolve("ropewalk.jar"));

        assertRuns(start());
        assertThat(builds()).hasSize(1);
    }

    @Test
    void aFailedBuildRunsNothingAndIsTriedAgain() throws IOException, InterruptedException {
        Path broken = Files.createFile(checkout.resolve("broken"));
        Process failed = start();

        assertThat(failed.waitFor()).isEqualTo(1);
        assertThat(failed.getInputStream()).isEmpty();
        assertThat(failed.getErrorStream()).asString(UTF_8).contains("the build failed");
        Files.delete(broken);
        assertRuns(start());
        assertThat(builds()).hasSize(2);
    }

    @Test
    void aPackageBuildsNothingAndKeepsItsJar() throws IOException, InterruptedException {
        Path jar = Files.createFile(checkout.resolve("ropewalk.jar"));
        Process gone = new ProcessBuilder("/bin/sh", "-c", ":").start();
        gone.waitFor();
        Path cache = Files.createDirectories(folder.resolve("cache/ropewalk/start"));
        Files.writeString(cache.resolve("launcher.lock"), gone.pid() + "\n");

        assertRuns(start());
        assertThat(jar).exists();
        assertThat(folder.resolve("builds")).doesNotExist();
        assertThat(cache).isDirectoryContaining("glob:**/classes-*.jsa");
    }

    @Test
    void onAFullDiskAPackageStillRunsAndACheckoutSaysWhyItCannotBuild() throws IOException, InterruptedException {
        Process building = startAfter("ulimit -f 0");
        assertThat(building.getErrorStream()).asString(UTF_8).contains("read-only or full");
        assertThat(building.waitFor()).isEqualTo(1);

        Files.createFile(checkout.resolve("ropewalk.jar"));
        assertRuns(startAfter("ulimit -f 0"));
    }

    private Process start() throws IOException {
        return startAfter(":");
    }

    private Process startAfter(String command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        "/bin/sh", "-c", command + "; exec /bin/sh bin/link run 'my file.sis' '*'")
                .directory(folder.toFile());
        builder.environment().put("JAVA_HOME", folder.toString());
        builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
        Process process = builder.start();
        try (OutputStream input = process.getOutputStream()) {
            input.write("1 2".getBytes(UTF_8));
        }
        return process;
    }

    private static void assertRuns(Process process) throws InterruptedException {
        assertThat(process.getInputStream()).hasContent("<run><my file.sis><*>1 2");
        assertThat(process.waitFor()).isEqualTo(7);
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(folder.resolve("builds"));
    }

    private static void script(Path file, String text) throws IOException {
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    }
}
