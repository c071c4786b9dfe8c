package ropewalk.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times each kernel as handwritten C on two threads and as generated code on two ranks, in turns, checking each result. */
final class Kernels {
    private static final int ROUNDS = 3;
    private static final double TOLERANCE = 2e-6;

    private record Target(String title, List<String> options) {}

    private static final List<Target> TARGETS = List.of(
            new Target("Java, embedded", List.of()),
            new Target("Java, MPJ", List.of("--engine", "mpj")),
            new Target("C + MPI", List.of("--target", "c")));

    private final Path root;
    private final Path programs;
    private final Path source;
    private final Path handwritten;
    private final Path stats;
    private final double[] speedProducts =
            TARGETS.stream().mapToDouble(target -> 1).toArray();

    /** The programs are a folder of {@code bench}, and the baseline a C file there. */
    Kernels(Path root, String programs, String baseline) {
        this.root = root;
        this.programs = root.resolve("bench").resolve(programs);
        this.source = root.resolve("bench").resolve(baseline);
        this.handwritten = root.resolve("bench/target/handwritten");
        this.stats = root.resolve("bench/target/stats.json");
    }

    void print(List<String> named) throws IOException, InterruptedException {
        Command.run(
                source,
                List.of(
                        "cc",
                        "-O3",
                        "-march=native",
                        "-mprefer-vector-width=512",
                        "-ffp-contract=off",
                        "-fopenmp",
                        source.toString(),
                        "-o",
                        handwritten.toString()));
        System.out.println("Median seconds of " + ROUNDS + " runs, and speed as a multiple of the handwritten C's.\n");
        System.out.println("| Kernel | Handwritten C | "
                + String.join(" | ", TARGETS.stream().map(Target::title).toList()) + " |");
        System.out.println("|---|---|" + "---|".repeat(TARGETS.size()));
        List<String> kernels = named.isEmpty() ? all() : named;
        for (String kernel : kernels) {
            System.out.println(row(kernel));
        }
        System.out.println("| Geometric mean | |"
                + Arrays.stream(speedProducts)
                        .mapToObj(product ->
                                String.format(Locale.ROOT, " %.2f× |", Math.pow(product, 1.0 / kernels.size())))
                        .collect(Collectors.joining()));
    }

    private List<String> all() throws IOException {
        try (Stream<Path> files = Files.list(programs)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".sis"))
                    .map(name -> name.replace(".sis", ""))
                    .sorted()
                    .toList();
        }
    }

    private String row(String kernel) throws IOException, InterruptedException {
        double[] baseline = new double[ROUNDS];
        double[][] generated = new double[TARGETS.size()][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            baseline[round] =
                    checked(kernel, List.of(handwritten.toString(), kernel)).seconds();
            for (int target = 0; target < TARGETS.size(); target++) {
                generated[target][round] = seconds(kernel, TARGETS.get(target));
            }
        }
        StringBuilder row =
                new StringBuilder(String.format(Locale.ROOT, "| %s | %.2f |", kernel, Command.median(baseline)));
        for (int target = 0; target < TARGETS.size(); target++) {
            double seconds = Command.median(generated[target]);
            double speed = Command.median(baseline) / seconds;
            speedProducts[target] *= speed;
            row.append(String.format(Locale.ROOT, " %.2f (%.2f×) |", seconds, speed));
        }
        return row.toString();
    }

    /** The slowest rank's time, which leaves out compiling and starting. Not a number if the target cannot run here. */
    private double seconds(String kernel, Target target) throws InterruptedException {
        List<String> words = new ArrayList<>(List.of(
                root.resolve("ropewalk").toString(),
                "run",
                programs.resolve(kernel + ".sis").toString(),
                "--np",
                "2",
                "--stats",
                stats.toString()));
        words.addAll(target.options());
        try {
            checked(kernel, words);
            return new ObjectMapper()
                    .readTree(stats.toFile())
                    .get("ranks")
                    .valueStream()
                    .mapToDouble(rank -> rank.get("seconds").asDouble())
                    .max()
                    .orElseThrow();
        } catch (IOException e) {
            System.err.println(e.getMessage());
            return Double.NaN;
        }
    }

    private Command checked(String kernel, List<String> words) throws IOException, InterruptedException {
        Command run = Command.run(programs.resolve(kernel + ".in"), words);
        String expected = Files.readString(programs.resolve(kernel + ".out")).strip();
        double allowed = expected.contains(".") ? TOLERANCE * Math.abs(Double.parseDouble(expected)) : 0;
        if (!(Math.abs(Double.parseDouble(run.output()) - Double.parseDouble(expected)) <= allowed)) {
            throw new IllegalStateException(words + " printed " + run.output() + ", not " + expected);
        }
        return run;
    }
}
