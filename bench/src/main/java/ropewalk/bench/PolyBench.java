package ropewalk.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import ropewalk.c.Preprocessing;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.compile.Settings;
import ropewalk.source.Source;

/**
 * Times PolyBench's kernels at the LARGE size on two cores: Ropewalk's OpenMP beside the best of gcc, Polly and Pluto, and
 * its MPI beside its OpenMP. A time counts only if the program prints the arrays that gcc's does.
 */
final class PolyBench {
    private static final int WARMING_ROUNDS = 3;
    private final Path root;
    private final Path suite;
    private final List<Double> againstPeers = new ArrayList<>();
    private final List<Double> againstOpenMp = new ArrayList<>();

    PolyBench(Path root) {
        this.root = root;
        this.suite = Path.of(Objects.requireNonNullElse(System.getenv("POLYBENCH"), ""))
                .toAbsolutePath();
    }

    void print(List<String> named) throws IOException, InterruptedException {
        Path list = suite.resolve("utilities/benchmark_list");
        if (!Files.exists(list)) {
            System.out.println("PolyBench is absent: set POLYBENCH to the folder of PolyBench/C 4.2.1.");
            return;
        }
        List<String> lines = Files.readAllLines(list).stream()
                .filter(line -> named.isEmpty() || named.contains(nameOf(line)))
                .sorted(Comparator.comparing(PolyBench::nameOf))
                .toList();
        scheduling(lines);
        System.out.println("| Kernel | Best peer | OpenMP | MPI | Scatter and gather |\n|---|---|---|---|---|");
        for (String line : lines) {
            row(
                    PolyBenchRace.of(
                            new PolyBenchBuilds(root, suite, suite.resolve(line).normalize())),
                    nameOf(line));
        }
        System.out.printf(
                Locale.ROOT,
                "| Geometric mean | | %.2f× | %.2f× | |%n",
                Command.geometricMean(againstPeers),
                Command.geometricMean(againstOpenMp));
    }

    /** From a kernel that has been read to its regions, their dependences and the schedule that is chosen. */
    private void scheduling(List<String> lines) throws IOException {
        Settings settings =
                Settings.DEFAULT.withPreprocessing(new Preprocessing(List.of(suite.resolve("utilities")), Map.of()));
        double[] millis = new double[lines.size()];
        // Only the last round counts, in which the code is warm.
        for (int round = 0; round < WARMING_ROUNDS; round++) {
            for (int k = 0; k < lines.size(); k++) {
                ImperativeCompilation program =
                        new ImperativeCompilation(List.of(Source.read(suite.resolve(lines.get(k)))), settings);
                program.units();
                long start = System.nanoTime();
                program.regions().forEach(RegionPlan::scheduled);
                millis[k] = (System.nanoTime() - start) / 1e6;
            }
        }
        System.out.printf(
                Locale.ROOT,
                "Dependences and scheduling, warm: median %.0f ms, at most %.0f ms.%n%n",
                Command.median(millis),
                Arrays.stream(millis).max().orElse(0));
    }

    private static String nameOf(String path) {
        return path.replaceFirst(".*/", "").replace(".c", "");
    }

    private void row(PolyBenchRace race, String kernel) {
        String best = race.bestPeer();
        double peer = race.seconds(best);
        double openMp = race.seconds(PolyBenchBuilds.OPENMP);
        double mpi = race.seconds(PolyBenchBuilds.MPI);
        againstPeers.add(peer / openMp);
        againstOpenMp.add(openMp / mpi);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.3g, %s | %.3g (%.2f×) | %.3g (%.2f×) | %.2g |%n",
                kernel,
                peer,
                best,
                openMp,
                peer / openMp,
                mpi,
                openMp / mpi,
                race.median(PolyBenchBuilds.MPI, PolyBenchBuilds.Timing::moving));
    }
}
