package ropewalk.codegen.spread;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Pins;
import ropewalk.codegen.c.CFile;
import ropewalk.codegen.c.CSupport;
import ropewalk.codegen.c.CTarget;
import ropewalk.codegen.c.Mpi;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;
import ropewalk.interpret.Value;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.runtime.Outcome;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.verify.Conversion;
import ropewalk.verify.InProcess;

class SpreadLoopsTest {
    private static final Wishes AS_WRITTEN = Spread.wishing(Strategy.ORIGINAL);

    private static final String JACOBI = """
            void kernel(int steps, int n, double a[n][n], double b[n][n]) {
              for (int t = 0; t < steps; t++) {
                for (int i = 1; i < n - 1; i++)
                  for (int j = 1; j < n - 1; j++)
                    b[i][j] = 0.25 * (a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1]);
                for (int i = 1; i < n - 1; i++)
                  for (int j = 1; j < n - 1; j++)
                    a[i][j] = b[i][j];
              }
            }
            """;

    private static Source loop(String name) {
        return new Source(name, Repository.read(Repository.path("test-support/data/loops/" + name)));
    }

    private static RunRecord run(Spread spread, int ranks, Map<String, Long> sizes) {
        assertThat(spread.distributions()).isNotEmpty();
        return spread.check(InProcess.compile(spread.java()), ranks, sizes);
    }

    private static Stream<Long> iterations(RunRecord record) {
        return record.ranks().stream().map(RunRecord.RankRecord::iterations);
    }

    @Test
    void everySampleLoopOnOneAndThreeRanks() {
        List<Spread> all = Repository.files("test-support/data/loops", "").stream()
                .map(file -> Spread.of(loop(file.getFileName().toString()), AS_WRITTEN, Pins.NONE))
                .toList();
        List<InProcess> programs =
                InProcess.compileAll(all.stream().map(Spread::java).toList());
        for (int k = 0; k < all.size(); k++) {
            all.get(k).check(programs.get(k), 1, Map.of());
            all.get(k).check(programs.get(k), 3, Map.of());
        }
        assertThat(all).filteredOn(spread -> !spread.distributions().isEmpty()).hasSizeGreaterThan(10);
    }

    @Test
    void aStencilSendsOnlyItsBordersAndWhatIsLive() {
        RunRecord record =
                run(Spread.of(new Source("jacobi.c", JACOBI), AS_WRITTEN, Pins.NONE), 3, Map.of("n", 14L, "steps", 5L));
        // After all but the last step, 12 elements cross each of two cuts in each direction.
        assertThat(record.measured()).isEqualTo(new Traffic(4 * 4 * 12 * 8, 4 * 4));
        // Each of two ranks reads its four rows whole and the inside of two more; b is written before it is read.
        assertThat(record.scatterBytes()).isEqualTo(2 * (4 * 14 + 2 * 12) * 8);
        assertThat(record.gatherBytes()).isEqualTo(2 * 2 * 4 * 12 * 8);
        assertThat(record.ranks().get(1).peakArrayBytes()).isEqualTo((6 + 4) * 14 * 8);
        assertThat(iterations(record)).containsOnly(5 * 2 * 4 * 12L);
    }

    @Test
    void aGridCutsBothWays() {
        Pins pins = Pins.NONE.withMatrix(Matrix.parse("0 1 0; 0 0 1")).withGrid(Grid.parse("2x3"));
        RunRecord record =
                run(Spread.of(new Source("jacobi.c", JACOBI), Wishes.NONE, pins), 6, Map.of("n", 14L, "steps", 2L));
        assertThat(record.measured()).isEqualTo(new Traffic(2 * 3 * 12 * 8, 2 * 7));
        assertThat(iterations(record)).containsOnly(2 * 2 * 6 * 4L);
    }

    @Test
    void roundsDoNotOvertakeAnOverwriting() {
        Source countdown = new Source("down.c", """
                void kernel(int n, double a[n + 1], double b[n]) {
                  for (int i = n - 1; i >= 0; i--) {
                    double twice = 2 * a[i + 1];
                    b[i] = twice + a[i];
                  }
                }
                """);
        Source shifting = new Source(
                "shift.c", countdown.text().replace("b[i] =", "a[i + 1] =").replace("a[i + 1];", "b[i];"));
        Pins blocks = Pins.NONE.withMatrix(Matrix.parse("1"));
        Pins cyclic = blocks.withMapping(Mapping.parse("cyclic"));
        run(Spread.of(countdown, Wishes.NONE, cyclic), 2, Map.of("n", 9L));
        run(Spread.of(shifting, Wishes.NONE, blocks), 2, Map.of("n", 9L));
        assertThatThrownBy(() -> Spread.of(shifting, Wishes.NONE, cyclic))
                .hasMessageContaining("a[i+1] on line 4 overwrites what a[i] on line 4 has just read");
    }

    @Test
    void slicesThatAreWalkedAreDealtOut() {
        Spread spread = Spread.of(
                loop("doubling-slices.c"),
                Spread.wishing(Strategy.SLICES),
                Pins.NONE.withMapping(Mapping.parse("block-cyclic:4")));
        RunRecord record = run(spread, 3, Map.of("n", 40L));
        assertThat(iterations(record)).allMatch(count -> count > 0);
        assertThat(iterations(record).mapToLong(count -> count).sum()).isEqualTo(40);
    }

    @Test
    void reductionsAndPossibleWrites() {
        Spread spread = Spread.of(new Source("totals.c", """
                int kernel(int n, int x[n][n], int most[n], double kept[n]) {
                  int total = 3;
                  for (int i = 1; i < n; i++) {
                    for (int j = 0; j < n; j++)
                      if (x[i][j] > most[i - 1]) kept[j] = kept[j] + i;
                    for (int j = 0; j < i - 2; j++)
                      most[i] = x[i][j] + most[i - 1] > most[i] ? x[i][j] + most[i - 1] : most[i];
                    for (int j = 0; j < n; j++)
                      total += x[j][i] * most[i];
                    most[i] = most[i] + total % 3;
                  }
                  return total;
                }
                """), AS_WRITTEN, Pins.NONE);
        assertThat(spread.distributions().get(0).phases())
                .anyMatch(phase -> !phase.reductions().isEmpty());
        run(spread, 4, Map.of("n", 9L));
    }

    @Test
    void aMessageInSeveralChunksCountsOnce() {
        Spread spread = Spread.of(new Source("turn.c", """
                void kernel(int n, double sums[n]) {
                  double a[n][n];
                  for (int i = 0; i < n; i++)
                    for (int j = 0; j < n; j++)
                      a[i][j] = i * 0.5 + j;
                  for (int i = 0; i < n; i++)
                    for (int j = 0; j < n; j++)
                      sums[i] = 0.999 * sums[i] + a[j][i];
                }
                """), AS_WRITTEN, Pins.NONE);
        InProcess program = InProcess.compile(spread.java());
        String input = spread.fibre(spread.arguments(Map.of("n", 1600L)));
        Outcome onTwo = program.run(2, input);
        assertThat(Conversion.results(onTwo)).isEqualTo(Conversion.results(program.run(1, input)));
        RunRecord record = RunRecord.parse(onTwo.measurements());
        assertThat(record.measured()).isEqualTo(new Traffic(2 * 800 * 800 * 8, 2));
    }

    @Test
    void tiledNussinovInJavaAndC(@TempDir Path folder) {
        Spread spread = Spread.of(loop("nussinov.c"), Spread.wishing(Strategy.TILES, 4, 5, 3), Pins.NONE);
        RunRecord inJava = run(spread, 3, Map.of("n", 30L));
        assertThat(iterations(inJava)).allMatch(count -> count > 0);

        List<Value> arguments = spread.arguments(Map.of("n", 30L));
        Mpi.OPEN_MPI.build(folder, List.of(CTarget.generate(spread.program(), spread.options())), CSupport.program());
        Mpi.write(folder, List.of(new CFile("input", spread.fibre(arguments))));
        Mpi.Ended ended = Mpi.OPEN_MPI.run(folder, 3, "", List.of("--input", "input", "--record", "record"));
        assertThat(ended.errors()).isEmpty();
        Outcome outcome = Outcome.read(
                new ByteArrayInputStream(ended.output().getBytes(StandardCharsets.US_ASCII)),
                spread.signature().results(),
                Repository.read(folder.resolve("record")));
        RunRecord inC = spread.check(outcome, arguments, "C");
        assertThat(iterations(inC)).containsExactlyElementsOf(iterations(inJava).toList());
        assertThat(inC.ranks().get(1).peakArrayBytes())
                .isEqualTo(inJava.ranks().get(1).peakArrayBytes());
        assertThat(inC.scatterBytes()).isEqualTo(inJava.scatterBytes());
    }
}
