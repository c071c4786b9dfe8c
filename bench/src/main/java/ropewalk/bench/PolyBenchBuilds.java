package ropewalk.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One PolyBench kernel as each compiler builds it. The peers' programs are kept between runs, and Ropewalk's are not. */
final class PolyBenchBuilds {
    static final String OPENMP = "OpenMP";
    static final String MPI = "MPI";

    record Build(String name, boolean peer, List<String> command) {}

    /** In seconds: the kernel alone, its scatter and gather, and the whole process. */
    record Timing(double kernel, double moving, double whole) {}

    /** With contraction off, a program that keeps the order of operations prints the same digits. */
    private static final List<String> FLAGS = List.of("-O3", "-march=native", "-ffp-contract=off", "-w");

    private static final List<String> MACROS =
            List.of("-DLARGE_DATASET", "-DPOLYBENCH_TIME", "-DPOLYBENCH_DUMP_ARRAYS");
    private static final Pattern PHASES =
            Pattern.compile("scatter ([0-9.e-]+).*compute ([0-9.e-]+).*gather ([0-9.e-]+)");
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");

    private final Path root;
    private final Path utilities;
    private final Path source;
    private final Path folder;
    private Optional<String> expected = Optional.empty();

    PolyBenchBuilds(Path root, Path suite, Path source) throws IOException {
        this.root = root;
        this.utilities = suite.resolve("utilities");
        this.source = source;
        this.folder =
                Files.createDirectories(root.resolve("bench/target/polybench").resolve(source.getFileName()));
    }

    /** Those that could be built, gcc's first. */
    List<Build> all() throws IOException, InterruptedException {
        List<Build> builds = new ArrayList<>();
        peer("gcc", source, List.of("gcc"), builds);
        peer("Polly", source, List.of("clang", "-mllvm", "-polly", "-mllvm", "-polly-parallel", "-lgomp"), builds);
        peer("Polly on one thread", source, List.of("clang", "-mllvm", "-polly"), builds);
        Path tiled = folder.resolve("pluto.c");
        String polycc = Objects.requireNonNullElse(System.getenv("POLYCC"), "polycc");
        if (Files.exists(tiled)
                || succeeds(
                        "Pluto",
                        List.of(
                                polycc,
                                source.toString(),
                                "--tile",
                                "--parallel",
                                "--silent",
                                "-o",
                                tiled.toString()))) {
            peer("Pluto and gcc", tiled, List.of("gcc", "-fopenmp"), builds);
            peer("Pluto and clang", tiled, List.of("clang", "-fopenmp"), builds);
        }
        ours(OPENMP, "openmp", List.of("gcc", "-fopenmp"), List.of(), builds);
        ours(MPI, "c", List.of("mpicc"), List.of("mpirun", "--allow-run-as-root", "-n", "2"), builds);
        return builds;
    }

    private void peer(String name, Path file, List<String> compiler, List<Build> builds)
            throws IOException, InterruptedException {
        Path program = folder.resolve(name.replace(' ', '-'));
        if (Files.exists(program) || compiles(name, compiler, List.of(file), program)) {
            builds.add(new Build(name, true, buffered(program).toList()));
        }
    }

    private void ours(String name, String target, List<String> compiler, List<String> launcher, List<Build> builds)
            throws IOException, InterruptedException {
        Path export = folder.resolve(target);
        Path program = export.resolve("program");
        List<String> words = new ArrayList<>(
                List.of(root.resolve("ropewalk").toString(), "export", source.toString(), "-I" + utilities));
        words.addAll(MACROS);
        words.addAll(List.of("--target", target, "--np", "2", "--force", "-o", export.toString()));
        if (succeeds(name, words)) {
            try (Stream<Path> files = Files.list(export)) {
                if (compiles(
                        name,
                        compiler,
                        files.filter(file -> file.toString().endsWith(".c")).toList(),
                        program)) {
                    builds.add(new Build(
                            name,
                            false,
                            Stream.concat(launcher.stream(), buffered(program)).toList()));
                }
            }
        }
    }

    /** PolyBench prints its arrays on standard error, a number at a time. */
    private static Stream<String> buffered(Path program) {
        return Stream.of("stdbuf", "-e1M", program.toString());
    }

    private boolean compiles(String name, List<String> compiler, List<Path> files, Path program)
            throws InterruptedException {
        List<String> words = new ArrayList<>(
                List.of(compiler.get(0), "-I" + utilities, "-I" + source.getParent(), "-o", program.toString()));
        files.forEach(file -> words.add(file.toString()));
        words.add(utilities.resolve("polybench.c").toString());
        Stream.of(FLAGS, MACROS, compiler.subList(1, compiler.size()), List.of("-lm"))
                .forEach(words::addAll);
        return succeeds(name, words);
    }

    private boolean succeeds(String name, List<String> words) throws InterruptedException {
        try {
            Process process = new ProcessBuilder(words)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("build.log").toFile())
                    .start();
            return process.waitFor() == 0 || failed(name, "cannot build it");
        } catch (IOException e) {
            return failed(name, "is absent");
        }
    }

    private boolean failed(String name, String how) {
        System.err.println(source.getFileName() + ": " + name + " " + how);
        return false;
    }

    /** Nothing, if the program fails, outlasts the limit in seconds, or prints other arrays than the first that was timed. */
    Optional<Timing> time(Build build, double limit) throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        ProcessBuilder builder = new ProcessBuilder(build.command())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile());
        // As mpirun binds its ranks. Two unbound threads may start on one core, and spin there at each barrier.
        builder.environment().putAll(Map.of("OMP_NUM_THREADS", "2", "OMP_PROC_BIND", "true", "ROPEWALK_TIMES", "1"));
        long start = System.nanoTime();
        Process process = builder.start();
        if (!process.waitFor((long) (1000 * limit), TimeUnit.MILLISECONDS)) {
            process.destroy();
            process.waitFor();
            failed(build.name(), "is stopped after " + Math.round(limit) + " s");
            return Optional.empty();
        } else if (process.exitValue() != 0) {
            failed(build.name(), "fails");
            return Optional.empty();
        }
        double whole = (System.nanoTime() - start) / 1e9;
        String printed = Files.readString(errors);
        Files.delete(errors);
        int from = printed.indexOf("==BEGIN");
        int to = printed.indexOf("==END");
        String arrays = printed.substring(from, to);
        expected = expected.or(() -> Optional.of(arrays));
        if (!expected.get().equals(arrays) && !(build.peer() && roundsAlike(expected.get(), arrays))) {
            failed(build.name(), "prints wrong results");
            return Optional.empty();
        }
        double moving = PHASES.matcher(printed.substring(0, from) + printed.substring(to))
                .results()
                .mapToDouble(phases -> Double.parseDouble(phases.group(1)) + Double.parseDouble(phases.group(3)))
                .sum();
        return Optional.of(
                new Timing(Double.parseDouble(Files.readString(output).strip()) - moving, moving, whole));
    }

    /** A peer may regroup or fuse operations, and so change the last printed digit. Ropewalk may not. */
    private static boolean roundsAlike(String expected, String printed) {
        String[] wanted = expected.split("\\s+", -1);
        String[] got = printed.split("\\s+", -1);
        return wanted.length == got.length
                && IntStream.range(0, got.length)
                        .allMatch(k -> wanted[k].equals(got[k])
                                || (NUMBER.matcher(wanted[k]).matches()
                                        && NUMBER.matcher(got[k]).matches()
                                        && Math.abs(Double.parseDouble(wanted[k]) - Double.parseDouble(got[k]))
                                                <= 0.011 + 1e-6 * Math.abs(Double.parseDouble(wanted[k]))));
    }
}
