package ropewalk.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times each kernel as handwritten C on two threads and as generated code on two ranks, in turns, checking each result. */
final class Kernels {
    private static final int ROUNDS = 3;
    private static final double TOLERANCE = 2e-6;

    private interface Contender {
        double seconds() throws IOException, InterruptedException;
    }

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
    private final Optional<Osc> osc;

    /** The programs are a folder of {@code bench}, and the baseline a C file there. */
    Kernels(Path root, String programs, String baseline) {
        this.root = root;
        this.programs = root.resolve("bench").resolve(programs);
        this.source = root.resolve("bench").resolve(baseline);
        this.handwritten = root.resolve("bench/target/handwritten");
        this.osc = Osc.find(root.resolve("bench/target/osc"));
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
                        "-fno-math-errno",
                        "-fopenmp",
                        source.toString(),
                        "-lm",
                        "-o",
                        handwritten.toString()));
        System.out.println("Median seconds of " + ROUNDS + " runs, and speed as a multiple of the handwritten C's.");
        System.out.println(osc.isEmpty() ? "OSC is absent: set ROPEWALK_OSC to where it is installed.\n" : "");
        List<String> titles = Stream.concat(
                        osc.stream().map(any -> "OSC"), TARGETS.stream().map(Target::title))
                .toList();
        System.out.println("| Kernel | Handwritten C | " + String.join(" | ", titles) + " |");
        System.out.println("|---|---|" + "---|".repeat(titles.size()));
        List<List<Double>> speeds = new ArrayList<>();
        for (String kernel : named.isEmpty() ? all() : named) {
            List<Double> seconds = medians(kernel);
            speeds.add(seconds.stream().skip(1).map(own -> seconds.get(0) / own).toList());
            System.out.println(row(kernel, seconds));
        }
        List<Double> means = IntStream.range(0, titles.size())
                .mapToObj(column -> Command.geometricMean(
                        speeds.stream().map(row -> row.get(column)).toList()))
                .toList();
        System.out.println(ratios("Geometric mean", means, 1));
        if (osc.isPresent()) {
            System.out.println(ratios("As a multiple of OSC's", means, means.get(0)));
        }
    }

    private static String row(String kernel, List<Double> seconds) {
        return String.format(Locale.ROOT, "| %s | %.2f |", kernel, seconds.get(0))
                + seconds.stream()
                        .skip(1)
                        .map(own -> String.format(Locale.ROOT, " %.2f (%.2f×) |", own, seconds.get(0) / own))
                        .collect(Collectors.joining());
    }

    private static String ratios(String title, List<Double> speeds, double unit) {
        return "| " + title + " | |"
                + speeds.stream()
                        .map(speed -> String.format(Locale.ROOT, " %.2f× |", speed / unit))
                        .collect(Collectors.joining());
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

    /** The handwritten C's seconds, then those of each column. */
    private List<Double> medians(String kernel) throws IOException, InterruptedException {
        List<Contender> contenders = new ArrayList<>();
        contenders.add(
                () -> checked(kernel, List.of(handwritten.toString(), kernel)).seconds());
        if (osc.isPresent()) {
            contenders.add(atItsBest(osc.get(), kernel));
        }
        TARGETS.forEach(target -> contenders.add(() -> seconds(kernel, target)));
        double[][] seconds = new double[contenders.size()][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int k = 0; k < seconds.length; k++) {
                seconds[k][round] = contenders.get(k).seconds();
            }
        }
        return Arrays.stream(seconds).map(Command::median).toList();
    }

    /** The faster of OSC's builds in one run of each. Its time is not a number if it cannot build or run the kernel. */
    private Contender atItsBest(Osc compiler, String kernel) throws InterruptedException {
        try {
            // OSC's programs announce themselves on standard error.
            NavigableMap<Double, List<String>> builds = new TreeMap<>();
            for (List<String> words : compiler.build(programs.resolve(kernel + ".sis"))) {
                builds.put(checked(kernel, words, Redirect.DISCARD).seconds(), words);
            }
            return () -> checked(kernel, builds.firstEntry().getValue(), Redirect.DISCARD)
                    .seconds();
        } catch (IOException | IllegalStateException e) {
            System.err.println(e.getMessage());
            return () -> Double.NaN;
        }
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
        return checked(kernel, words, Redirect.INHERIT);
    }

    private Command checked(String kernel, List<String> words, Redirect errors)
            throws IOException, InterruptedException {
        Command run = Command.run(programs.resolve(kernel + ".in"), words, errors);
        String expected = Files.readString(programs.resolve(kernel + ".out")).strip();
        double allowed = expected.contains(".") ? TOLERANCE * Math.abs(Double.parseDouble(expected)) : 0;
        if (!(Math.abs(Double.parseDouble(run.output()) - Double.parseDouble(expected)) <= allowed)) {
            throw new IllegalStateException(words + " printed " + run.output() + ", not " + expected);
        }
        return run;
    }
}
