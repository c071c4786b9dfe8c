package ropewalk.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Choices;
import ropewalk.choice.PlanFile;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Settings;
import ropewalk.launch.KernelStopwatch;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.scop.Scop;
import ropewalk.source.Source;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

class TunerTest {
    private static final Duration AMPLE = Duration.ofMinutes(5);

    private static ImperativeCompilation compile(String name, String text) {
        return new ImperativeCompilation(List.of(new Source(name, text)), Settings.DEFAULT);
    }

    private static ImperativeCompilation wavefront() {
        return compile("wavefront.c", Repository.read(Repository.path("test-support/data/loops/wavefront.c")));
    }

    /** A bowl whose lowest point is at 16 by 128, and which a region with no pinned tile lies above. */
    private static double bowl(ImperativeCompilation program) {
        List<Integer> tile = program.regions().get(0).pins().tile();
        return tile.isEmpty()
                ? 9
                : 1 + Math.abs(Math.log(tile.get(0) / 16.0)) + Math.abs(Math.log(tile.get(1) / 128.0));
    }

    @Test
    void findsTheBottomOfABowlAndPinsIt() throws IOException {
        var program = wavefront();
        Scop scop = Tuner.likeliest(program).orElseThrow();
        Tuning tuning = Tuner.tune(program, scop, TunerTest::bowl, AMPLE, progress -> {});
        assertThat(tuning.improvement().orElseThrow().tile()).containsExactly(16, 128);
        assertThat(tuning.trials()).extracting(Tuning.Trial::tile).doesNotHaveDuplicates();

        Choices saved =
                PlanFile.read(new Source("plan", PlanFile.write(Tuner.pinning(program, scop, List.of(16, 128)))));
        assertThat(program.with(program.settings().withChoices(saved))
                        .regions()
                        .get(0)
                        .scheduled()
                        .tile())
                .containsExactly(16, 128);
    }

    @Test
    void aTrialThatNeverEndsIsGivenUpAtTheLimit() throws IOException {
        var program = wavefront();
        Tuning tuning = Tuner.tune(
                program,
                program.scops().get(0),
                each -> {
                    while (!Thread.currentThread().isInterrupted()) {
                        LockSupport.park();
                    }
                    return 0;
                },
                Duration.ofMillis(300),
                progress -> {});
        assertThat(tuning.best()).isEmpty();
    }

    @Test
    void timesRealBuildsOfTheKernel(@TempDir Path cache) throws IOException {
        OutsideProgram.require("gcc", Finished.canRun("cc"));
        var program = wavefront();
        var tiled = program.with(program.settings()
                .withChoices(Tuner.pinning(program, program.scops().get(0), List.of(8, 8))));
        var other = compile("wavefront.c", program.sources().get(0).text().replace("0.5", "0.25"));
        try (KernelStopwatch stopwatch =
                new Launcher(new ProgramCache(cache)).stopwatch(program, Map.of("n", 50L), line -> {})) {
            assertThat(List.of(stopwatch.secondsOf(program), stopwatch.secondsOf(tiled)))
                    .allMatch(seconds -> seconds > 0);
            assertThatThrownBy(() -> stopwatch.secondsOf(other)).hasMessageContaining("different results");
        }
    }

    @Test
    void takesItsSizesFromTheFilesOwnCall() {
        var program = compile("k.c", """
                #include <stdio.h>
                #define N 120
                static double a[N][N + 5];
                static void k(int n, int m, double a[N][N + 5]) {
                  for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) a[i][j] += 1;
                }
                int main(void) { int n = N; printf("%d", n); k(n, 7, a); return 0; }
                """);
        assertThat(TuningSizes.of(program)).isEqualTo(Map.of("n", 120L, "m", 7L));
    }
}
