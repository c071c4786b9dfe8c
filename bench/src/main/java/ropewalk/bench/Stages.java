package ropewalk.bench;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.source.Source;

/** Times Ropewalk's own stages. */
final class Stages {
    private static final int NUMBERS = 10_000_000;
    private static final int COLD_ROUNDS = 5;
    private static final int WARM_ROUNDS = 31;

    private final Path root;

    Stages(Path root) {
        this.root = root;
    }

    void print(List<String> words) throws IOException, InterruptedException {
        if (words.isEmpty()) {
            starting();
            planning();
            reading();
        }
        if (words.stream().anyMatch(word -> word.endsWith(".sis"))) {
            translating(words);
        } else {
            new CommandTimes(root, new Growth(words)).print();
        }
    }

    private static void translating(List<String> files) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (String file : files) {
            sources.add(Source.read(Path.of(file)));
        }
        double[] times = Stream.generate(() -> seconds(() -> new Compilation(sources, Settings.DEFAULT).module()))
                .limit(WARM_ROUNDS)
                .mapToDouble(Double::doubleValue)
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "Source to IF1, median of %d in one process: %.0f ms%n",
                WARM_ROUNDS,
                1000 * Command.median(times));
    }

    private void starting() throws IOException, InterruptedException {
        System.out.println("Whole commands, each in a new JVM, median of " + COLD_ROUNDS + ":");
        Path nothing = Files.writeString(root.resolve("bench/target/empty.in"), "");
        for (String file : List.of(
                "sample-programs/stencils/five-point.sis",
                "sample-programs/recurrences/wavefront.c",
                "sample-programs/recurrences/nussinov.c",
                "test-support/data/loops/split-pivot.f")) {
            System.out.printf(Locale.ROOT, "  %-45s", file);
            for (List<String> call : List.of(List.of("check"), List.of("analyze"), List.of("run", "--generate"))) {
                List<String> words =
                        new ArrayList<>(List.of(root.resolve("ropewalk").toString()));
                words.addAll(call);
                words.add(root.resolve(file).toString());
                // The first call fills the caches.
                Command.run(nothing, words, ProcessBuilder.Redirect.DISCARD);
                double[] times = new double[COLD_ROUNDS];
                for (int round = 0; round < times.length; round++) {
                    times[round] = Command.run(nothing, words, ProcessBuilder.Redirect.DISCARD)
                            .seconds();
                }
                System.out.printf(Locale.ROOT, "  %s %.2f s", call.get(0), Command.median(times));
            }
            System.out.println();
        }
    }

    private void planning() throws IOException {
        Settings large = Settings.DEFAULT.withRanks(1024).withParameters(Map.of("n", 100_000L));
        System.out.println("Planning for 1,024 ranks at n = 100,000, once each; the first is cold:");
        for (String folder : List.of("bench/programs", "sample-programs/thesis")) {
            try (Stream<Path> files = Files.list(root.resolve(folder))) {
                for (Path file : files.filter(one -> one.toString().endsWith(".sis"))
                        .sorted()
                        .toList()) {
                    Compilation compilation = new Compilation(List.of(Source.read(file)), large);
                    compilation.optimised();
                    System.out.printf(
                            Locale.ROOT,
                            "  %-45s %4.0f ms%n",
                            root.relativize(file),
                            1000 * seconds(compilation::plan));
                }
            }
        }
    }

    private void reading() throws IOException, InterruptedException {
        Path program = Files.writeString(
                root.resolve("bench/target/size.sis"),
                "define main function main(v: array[double_real] returns integer) array_size(v) end function");
        Path input = root.resolve("bench/target/numbers.in");
        try (BufferedWriter out = Files.newBufferedWriter(input)) {
            Random random = new Random(1);
            out.write("[1:");
            for (int k = 0; k < NUMBERS; k++) {
                out.write(" " + (1 + random.nextInt(9)) + "." + (100_000 + random.nextInt(900_000)) + "e-0"
                        + random.nextInt(10));
            }
            out.write("]");
        }
        double[] times = new double[3];
        for (int round = 0; round < times.length; round++) {
            Command run = Command.run(input, List.of(root.resolve("ropewalk").toString(), "run", program.toString()));
            if (Integer.parseInt(run.output()) != NUMBERS) {
                throw new IllegalStateException("read " + run.output() + " numbers");
            }
            times[round] = run.seconds();
        }
        Files.delete(input);
        System.out.printf(
                Locale.ROOT,
                "A whole run that reads %,d numbers of FIBRE, median of 3: %.2f s%n",
                NUMBERS,
                Command.median(times));
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
