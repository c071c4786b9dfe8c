package ropewalk.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Times Nussinov's folding at n = 2500 as it is written and as an OpenMP drop-in, both built by plain {@code gcc -O3}. */
final class Nussinov {
    private static final int ROUNDS = 3;

    private Nussinov() {}

    static void print(Path root) throws IOException, InterruptedException {
        Path kernel = root.resolve("test-support/data/loops/nussinov.c");
        Path folder = root.resolve("bench/target/nussinov");
        String main = root.resolve("bench/fold.c").toString();
        String original = folder.resolve("original").toString();
        String tiled = folder.resolve("tiled").toString();
        Command.run(
                kernel,
                List.of(
                        root.resolve("ropewalk").toString(),
                        "export",
                        kernel.toString(),
                        "--target",
                        "openmp",
                        "--force",
                        "-o",
                        folder.toString()));
        Command.run(kernel, List.of("gcc", "-O3", main, kernel.toString(), "-o", original));
        Command.run(
                kernel,
                List.of(
                        "gcc",
                        "-O3",
                        "-fopenmp",
                        main,
                        folder.resolve("nussinov.c").toString(),
                        "-o",
                        tiled));
        List<List<String>> programs =
                List.of(List.of(original), List.of("env", "OMP_NUM_THREADS=1", tiled), List.of(tiled));
        double[][] seconds = new double[programs.size()][ROUNDS];
        Set<String> checksums = new HashSet<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (int k = 0; k < programs.size(); k++) {
                String[] printed = Command.run(kernel, programs.get(k)).output().split(" ", 2);
                seconds[k][round] = Double.parseDouble(printed[0]);
                checksums.add(printed[1]);
            }
        }
        if (checksums.size() > 1) {
            throw new IllegalStateException("the tables differ: " + checksums);
        }
        double baseline = Command.median(seconds[0]);
        System.out.printf(Locale.ROOT, "| The original | %.2f |%n", baseline);
        for (int threads = 1; threads <= 2; threads++) {
            double time = Command.median(seconds[threads]);
            System.out.printf(
                    Locale.ROOT, "| The drop-in on %d of 2 cores | %.3f (%.1f×) |%n", threads, time, baseline / time);
        }
    }
}
