package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.export.Export;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.export.Words;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Run;
import ropewalk.source.Source;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** Exports and the other targets, on this computer. */
class ExportCommandTest {
    private static final Path JACOBI = Repository.path("sample-programs/thesis/jacobi.sis");
    private static final String INPUT = Repository.read(Repository.sibling(JACOBI, ".in"));

    @TempDir
    Path folder;

    private static void requireMpi() {
        OutsideProgram.require("Open MPI", Finished.canRun("bash", "mpicc", "mpirun"));
    }

    private static String expected() {
        return Call.withInput(INPUT, "run", JACOBI).result();
    }

    private static Finished run(String input, Object... words) {
        return Finished.run(
                Stream.concat(Stream.of("env"), Stream.of(words).map(String::valueOf))
                        .toList(),
                input);
    }

    private Path export(Object... options) {
        Path export = folder.resolve("it's an \"export\" $x");
        Call.of(Stream.concat(Stream.of("export", JACOBI, "-o", export), Stream.of(options))
                        .toArray())
                .result();
        return export;
    }

    @Test
    void whereSlurmIsInstalledOnlyABuildAheadOfAJobIsForAnyProcessor() throws IOException {
        requireMpi();
        Path export = export("--target", "c");
        Path tools = Files.createDirectory(folder.resolve("tools"));
        Path calls = folder.resolve("calls");
        Files.writeString(tools.resolve("sbatch"), "#!/bin/sh\n").toFile().setExecutable(true);
        // It notes each call, and fails before any long work.
        Files.writeString(tools.resolve("noting"), "#!/bin/sh\necho \"$@\" >>\"$CALLS\"\nexit 1\n")
                .toFile()
                .setExecutable(true);
        String path = "PATH=" + tools + ":" + System.getenv("PATH");
        run("", path, "MPICC=noting", "CALLS=" + calls, export.resolve("run.sh"), "--build");
        assertThat(calls).content().contains("-O3").doesNotContain("=native");
        run("", path, "MPICC=noting", "CALLS=" + calls, export.resolve("run.sh"), 2);
        assertThat(calls).content().contains("-march=native");
    }

    @Test
    void javaRunsWithMpjAndWithout() {
        OutsideProgram.require("MPJ Express", EngineKind.MPJ.isInstalled() && Finished.canRun("bash"));
        Path script = export().resolve("run.sh");

        assertThat(run(INPUT, "ROPEWALK_ENGINE=mpj", script, 3).result()).isEqualTo(expected());
        assertThat(run(INPUT, "MPJ_HOME=" + folder, script, 7).result()).isEqualTo(expected());
        assertThat(run("6 x", "MPJ_HOME=" + folder, script, 2))
                .extracting(Finished::status, Finished::out)
                .containsExactly(1, "");
        assertThat(run("", "MPJ_HOME=" + folder, script, 2, "--input", folder.resolve("none"))
                        .err())
                .startsWith("error: ")
                .hasLineCount(1);
        assertThat(run("", script, "many").status()).isEqualTo(2);
    }

    @Test
    void sisalCarriesItsTextAndItsIf1() {
        OutsideProgram.require("bash", Finished.canRun("bash"));
        Path export = export("--target", "sisal");

        assertThat(run(INPUT, "ROPEWALK_ENGINE=embedded", export.resolve("run.sh"), 3)
                        .result())
                .isEqualTo(expected());
        assertThat(export.resolve("jacobi-spmd.sis")).content().contains("sm_rank");
        assertThat(Call.withInput(INPUT, "run", export.resolve("jacobi-spmd.if1"))
                        .result())
                .isEqualTo(expected());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".mpich"})
    void cRunsWithEitherMpi(String mpi) {
        OutsideProgram.require("mpicc" + mpi, Finished.canRun("bash", "mpicc" + mpi, "mpirun" + mpi));
        Path script = export("--target", "c").resolve("run.sh");

        assertThat(run(INPUT, "CFLAGS=-O0", "MPICC=mpicc" + mpi, "MPIRUN=mpirun" + mpi, script, 3)
                        .result())
                .isEqualTo(expected());
    }

    @Test
    void aLibraryLinksWithAnApplication() throws IOException {
        requireMpi();
        Path source = Files.writeString(folder.resolve("squares.sis"), """
                define main
                function main(n: integer returns integer) for i in 1, n returns value of sum i * i end for end function
                """);
        Path application = Files.writeString(folder.resolve("application.c"), """
                #include <stdio.h>
                #include "squares.h"
                int main(int count, char **words) {
                    int32_t total;
                    MPI_Init(&count, &words);
                    int failed = squares_run(MPI_COMM_WORLD, 10, &total);
                    printf("%s %d\\n", words[1], total);
                    MPI_Finalize();
                    return failed;
                }
                """);
        Call.of("export", source, "-o", folder, "--target", "c", "--library").result();

        assertThat(run("", "CFLAGS=-O0", folder.resolve("run.sh"), 2, application, "sum")
                        .result())
                .isEqualTo("sum 385\nsum 385\n");
    }

    @Test
    void theReadmesCommandMakesTheSameCode() {
        Path export = folder;
        Call.of("export", JACOBI, "-o", export, "--decompose", "1 -1", "--mapping", "cyclic", "--np", 6, "--plain")
                .result();
        String command = Repository.read(export.resolve("README.md"))
                .lines()
                .filter(line -> line.startsWith("ropewalk export"))
                .findFirst()
                .orElseThrow();
        Call.of(Words.split(command).stream()
                        .skip(1)
                        .map(word -> word.matches("source/.*|again") ? export.resolve(word) : word)
                        .toArray())
                .result();

        String program = "src/JacobiProgram.java";
        assertThat(export.resolve("again").resolve(program))
                .content()
                .isEqualTo(Repository.read(export.resolve(program))
                        .replace(
                                JACOBI.toString(),
                                export.resolve("source/jacobi.sis").toString()));
    }

    @Test
    void aUsersFileIsReplacedOnlyByForce() throws IOException {
        Path readme = Files.writeString(folder.resolve("README.md"), "mine");

        assertThat(Call.of("export", JACOBI, "-o", folder).failure(2)).contains("README.md", "--force");
        assertThat(readme).hasContent("mine");
        assertThat(Call.of("export", JACOBI, "-o", readme).failure(1)).contains("README.md: error: cannot write there");
        Call.of("export", JACOBI, "-o", folder, "--force").result();
        assertThat(readme).content().startsWith("# jacobi.sis");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c", "sisal"})
    void eachTargetVerifiesAndReportsItsTraffic(String target) {
        requireMpi();
        Path stats = folder.resolve("stats.json");
        Path trace = folder.resolve("trace.json");

        assertThat(Call.withInput(
                                INPUT,
                                "verify",
                                JACOBI,
                                "--target",
                                target,
                                "--np",
                                3,
                                "--stats",
                                stats,
                                "--trace",
                                trace)
                        .result())
                .startsWith("verified on 3 ranks");
        assertThat(stats).content().contains("\"measured\"");
        assertThat(trace).content().contains("traceEvents");
    }

    @Test
    void cLinksTheUsersFunctionsAndTellsFaultsAsJavaDoes() throws IOException {
        requireMpi();
        Path source = Files.writeString(folder.resolve("foreign.sis"), """
                %$c=twice
                define main
                global twice(x: integer returns integer)
                function main(n: integer returns integer) for i in 1, 4 returns value of sum twice(i) / n end for end function
                """);
        Path twice = Files.writeString(folder.resolve("twice.c"), "int twice(int x) { return 2 * x; }\n");

        assertThat(Call.withInput("1", "run", source, twice, "--target", "c")
                        .result()
                        .strip())
                .isEqualTo("20");
        assertThat(Call.withInput("0", "run", source, twice, "--target", "c").failure(1))
                .startsWith(source + ":4:")
                .contains("division by zero")
                .hasLineCount(1);
        assertThat(Call.withInput("x", "run", source, twice, "--target", "c").failure(1))
                .startsWith("stdin:1:1: error: ");
        assertThat(Call.withInput("1", "run", source, "--target", "c").failure(1))
                .contains("does not compile or link", "twice");
        assertThat(Call.withInput("1", "run", source, twice).failure(2)).contains("only for the target c");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            export,FILE,-o,DIR,--library           | only for the target c
            run,FILE,--cluster,nowhere             | there is no cluster 'nowhere'
            run,FILE,--target,c,--engine,mpj       | --engine is for Java on this computer
            run,FILE,--detach                      | --detach needs a --cluster with Slurm
            jobs,--fetch,hpc-1                     | there is no job 'hpc-1'
            """)
    void aWrongCallIsNamed(String words, String message) {
        Map<String, Object> places = Map.of("FILE", JACOBI, "DIR", folder);

        assertThat(Call.of(Stream.of(words.split(","))
                                .map(word -> places.getOrDefault(word, word))
                                .toArray())
                        .failure(2))
                .contains(message);
    }

    @Test
    void stopKillsTheRanksOfC() throws IOException {
        requireMpi();
        Path source = Files.writeString(folder.resolve("endless.sis"), """
        %$c=spin
        define main
        global spin(x: integer returns integer)
        function main(n: integer returns integer) spin(n) end function
        """);
        Source spin = new Source("spin.c", """
        #include <stdio.h>
        #include <unistd.h>
        int spin(int x) { printf("%d\\n", (int) getpid()); fflush(stdout); for (;;) sleep(x); }
        """);
        CompletableFuture<String> pid = new CompletableFuture<>();
        Run run = Call.LAUNCHER
                .prepare(
                        new Compilation(List.of(Source.read(source)), Settings.DEFAULT.withRanks(2)),
                        new Export(Target.C, false, List.of(spin), Site.HERE),
                        EngineKind.EMBEDDED,
                        List.of(),
                        pid::complete)
                .start("1", chunk -> {});
        CompletableFuture.anyOf(pid, run.report())
                .orTimeout(5, TimeUnit.MINUTES)
                .join();
        ProcessHandle rank =
                ProcessHandle.of(Long.parseLong(pid.getNow("").strip())).orElseThrow();
        run.stop();

        assertThat(run.report().join().message()).isEqualTo("error: the run was stopped");
        assertThat(rank.info().command()).isEmpty();
    }

    @Test
    void theDoctorFindsThisJdk() {
        assertThat(Call.of("doctor").result()).startsWith("ok       this computer: a JDK");
    }
}
