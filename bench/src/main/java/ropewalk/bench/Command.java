package ropewalk.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** What a program printed, and how long it took from start to end. */
record Command(String output, double seconds) {
    /** Runs a program on two OpenMP threads; throws if it fails. */
    static Command run(Path input, List<String> words) throws IOException, InterruptedException {
        return run(input, words, ProcessBuilder.Redirect.INHERIT);
    }

    static Command run(Path input, List<String> words, ProcessBuilder.Redirect errors)
            throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectInput(input.toFile()).redirectError(errors);
        builder.environment().put("OMP_NUM_THREADS", "2");
        long start = System.nanoTime();
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", words) + " failed");
        }
        return new Command(output.strip(), (System.nanoTime() - start) / 1e9);
    }

    static double geometricMean(List<Double> ratios) {
        return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElse(Double.NaN));
    }

    static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
