package ropewalk.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.export.JvmOptions;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Outcome.Ending;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** The limit only turns a hang into a failure. */
@Timeout(300)
class LauncherTest {
    private static final GeneratedProgram EXERCISES = new GeneratedProgram(
            "Exercises",
            Repository.read(Repository.path("test-support/data/programs/Exercises.java")),
            new TreeMap<>());

    @TempDir
    static Path cache;

    private final Launcher launcher = new Launcher(new ProgramCache(cache.resolve("with a space")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            EMBEDDED | 3 | 'r' 30     | 30
            MPJ      | 1 | 'r' 30     | 30
            MPJ      | 7 | 'r' 30     | 35
            MPJ      | 2 | 'b' 0      | 6
            MPJ      | 2 | 'b' 120000 | 6
            MPJ      | 3 | 'b' 400001 | 6
            MPJ      | 2 | 'd' 100000 | 100000
            """)
    void runsInAChild(EngineKind engine, int ranks, String input, String result) {
        OutsideProgram.require("MPJ Express", engine.isInstalled());
        StringBuilder output = new StringBuilder();

        RunReport report = launcher.prepare(new Job(EXERCISES, ranks, engine))
                .start(input, output::append)
                .report()
                .join();

        assertThat(report.message()).isEmpty();
        assertThat(output).hasToString(result + " \n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            EMBEDDED | 'f' 9 | FAULT     | exercises.sis:3:4: error: division by zero
            MPJ      | 'f' 9 | FAULT     | exercises.sis:3:4: error: division by zero
            MPJ      | 'e' 9 | FAULT     | exercises.sis:3:4: error: division by zero
            MPJ      | 'r'   | BAD_INPUT | input:1:4: error: argument 2
            MPJ      | 'l' 1 | ABORTED   | error: internal error
            MPJ      | 'l' 3 | ABORTED   | error: internal error
            """)
    void aFailureStopsEveryRank(EngineKind engine, String input, Ending ending, String message) {
        OutsideProgram.require("MPJ Express", engine.isInstalled());
        StringBuilder output = new StringBuilder();

        RunReport report = launcher.prepare(new Job(EXERCISES, 3, engine))
                .start(input, output::append)
                .report()
                .join();

        assertThat(report.ending()).isEqualTo(ending);
        assertThat(report.message()).startsWith(message);
        assertThat(output).isEmpty();
    }

    @Test
    void inputThatBreaksOffIsNotTakenAsComplete() {
        OutsideProgram.require("MPJ Express", EngineKind.MPJ.isInstalled());
        InputStream broken = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("the disk is gone");
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return read();
            }
        };
        InputStream input = new SequenceInputStream(new ByteArrayInputStream("'r' 3".getBytes(UTF_8)), broken);

        RunReport report = launcher.prepare(new Job(EXERCISES, 2, EngineKind.MPJ))
                .run(input, "in", Digits.SEVEN, new ByteArrayOutputStream());

        assertThat(report.message()).isEqualTo("error: cannot read the input: the disk is gone");
    }

    @Test
    void theScriptsTuneARunAsAChildIsTuned() {
        String options = Repository.read(Repository.path("app/run.options"));

        assertThat(options.lines().filter(line -> !line.startsWith("#"))).isEqualTo(JvmOptions.TUNING);
    }

    @Test
    void stopEndsAnEndlessProgram() throws InterruptedException {
        Run run = launcher.prepare(new Job(EXERCISES, 1, EngineKind.EMBEDDED)).start("'x' 0", text -> {});
        ProcessHandle child = childOf(ProcessHandle.current());

        run.stop();

        assertThat(run.report().join().message()).isEqualTo("error: the run was stopped");
        assertThat(child.isAlive()).isFalse();
    }

    @Test
    void stopWorksAtAnyStageAndSpoilsNoLaterRun(@TempDir Path emptyCache) throws InterruptedException {
        Launcher fresh = new Launcher(new ProgramCache(emptyCache));
        Job job = new Job(EXERCISES, 1, EngineKind.EMBEDDED);
        for (int millis = 0; millis < 200; millis = 2 * millis + 1) {
            Run run = fresh.prepare(job).start("'x' 0", text -> {});
            Thread.sleep(millis);
            run.stop();
            assertThat(run.report().join().message()).isEqualTo("error: the run was stopped");
        }

        assertThat(fresh.prepare(job).start("'r' 1", text -> {}).report().join().message())
                .isEmpty();
        assertThat(ProcessHandle.current().children().filter(LauncherTest::isChildJvm))
                .isEmpty();
    }

    @Test
    void aKilledChildIsReported() throws InterruptedException {
        Run run = launcher.prepare(new Job(EXERCISES, 1, EngineKind.EMBEDDED)).start("'x' 0", text -> {});

        childOf(ProcessHandle.current()).destroyForcibly();

        assertThat(run.report().join().message()).startsWith("error: the program's JVM ended unexpectedly");
    }

    @Test
    void theChildHaltsWhenItsParentIsKilled() throws IOException, InterruptedException {
        Process parent = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-Dropewalk.root=" + Repository.path(""),
                        Parent.class.getName(),
                        cache.resolve("with a space").toString())
                .start();
        ProcessHandle child = childOf(parent.toHandle());

        parent.destroyForcibly();

        // Where nothing collects orphans, an ended process stays listed, but with no command.
        while (child.info().command().isPresent()) {
            Thread.sleep(50);
        }
        assertThat(parent.waitFor()).isNotZero();
    }

    static final class Parent {
        private Parent() {}

        public static void main(String[] arguments) {
            new Launcher(new ProgramCache(Path.of(arguments[0])))
                    .prepare(new Job(EXERCISES, 1, EngineKind.EMBEDDED))
                    .start("'x' 0", text -> {})
                    .report()
                    .join();
        }
    }

    private static boolean isChildJvm(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains("ChildMain");
    }

    private static ProcessHandle childOf(ProcessHandle parent) throws InterruptedException {
        while (true) {
            Optional<ProcessHandle> child =
                    parent.children().filter(LauncherTest::isChildJvm).findAny();
            if (child.isPresent()) {
                return child.get();
            }
            Thread.sleep(20);
        }
    }
}
