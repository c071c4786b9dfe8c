package ropewalk.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.c.CReader;
import ropewalk.c.Preprocessing;
import ropewalk.closure.ClosureSchedules;
import ropewalk.codegen.dropin.DropIn;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Scops;
import ropewalk.source.Source;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** Nussinov's corrected tiles, as OpenMP, fill the table as the original does. */
class CorrectedTilesRunTest {
    private static final String DRIVER = """
            #include <omp.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            int main(void) {
              int sizes[] = {1, 2, 3, 17, 97, 270}, same = 0;
              for (int threads = 1; threads <= 4; threads++)
                for (int s = 0; s < 6; s++) {
                  int n = sizes[s], base[n], *expected = malloc(sizeof(int[n][n])), *actual = malloc(sizeof(int[n][n]));
                  for (int i = 0; i < n; i++) base[i] = rand() % 4;
                  for (int i = 0; i < n * n; i++) expected[i] = actual[i] = rand() % 3;
                  omp_set_num_threads(threads);
                  original(n, base, (void *) expected);
                  kernel(n, base, (void *) actual);
                  same += !memcmp(expected, actual, sizeof(int[n][n]));
                }
              printf("%d", same);
            }
            """;

    @ParameterizedTest
    @ValueSource(strings = {"1,96,8", "16,16,16", "1,1,8", "8,1,1", "32,256"})
    void onOneToFourThreads(String sizes, @TempDir Path folder) throws IOException {
        OutsideProgram.require("gcc", Finished.canRun("gcc"));
        Source source = Source.read(Repository.path("test-support/data/loops/nussinov.c"));
        List<Integer> tile = Stream.of(sizes.split(",")).map(Integer::valueOf).toList();
        Attempt attempt = ClosureSchedules.correctedTiles(
                Dependences.of(
                        Scops.of(CReader.read(source, Preprocessing.NONE)).get(0)),
                new Wishes(Strategy.TILES, tile, List.of(), false));
        String tiled = DropIn.OPENMP
                .of(CReader.text(source, Preprocessing.NONE), List.of((Attempt.Scheduled) attempt), false)
                .text();
        assertThat(tiled).contains("#pragma omp parallel");

        Path file = Files.writeString(
                folder.resolve("both.c"), tiled + source.text().replace("kernel", "original") + DRIVER);
        String program = folder.resolve("both").toString();
        Finished.run(List.of("gcc", "-O1", "-fopenmp", "-DRW_GRAIN=0", file.toString(), "-o", program), "")
                .result();
        assertThat(Finished.run(List.of("env", "OMP_WAIT_POLICY=passive", program), "")
                        .result())
                .isEqualTo("24");
    }
}
