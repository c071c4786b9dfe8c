package ropewalk.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.choice.PlanFile;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.launch.KernelStopwatch;
import ropewalk.launch.Launcher;
import ropewalk.scop.Scop;
import ropewalk.tune.Tuner;
import ropewalk.tune.Tuning;
import ropewalk.tune.TuningSizes;

@Command(
        name = "tune",
        description =
                "Search for the tile sizes with which a loop region runs fastest under OpenMP, and save them in the plan.",
        footer = {
            "  ropewalk tune nussinov.c --param n=1500 --seconds 60",
            "  ropewalk run nussinov.c --plan nussinov.plan.toml --target openmp --generate"
        })
final class TuneCommand implements Runnable {
    private static final int LONGEST_SECONDS = 86_400;

    private final Terminal terminal;
    private final Launcher launcher;

    @Mixin
    private SourceFiles files = new SourceFiles();

    @Option(names = "--seconds", paramLabel = "N", description = "The time limit (default 30).")
    private int seconds = 30;

    @Option(names = "--nest", paramLabel = "ID", description = "The region to tune (default: the deepest).")
    private @Nullable String nest;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The plan to write (default: that of --plan, or else FILE.plan.toml).")
    private @Nullable Path output;

    @Mixin
    private PlanOptions plan = new PlanOptions();

    TuneCommand(Terminal terminal, Launcher launcher) {
        this.terminal = terminal;
        this.launcher = launcher;
    }

    @Override
    public void run() {
        if (seconds < 1 || seconds > LONGEST_SECONDS) {
            throw Failure.wrongCall("--seconds is from 1 to " + LONGEST_SECONDS + ", not " + seconds);
        }
        Path file = output != null
                ? output
                : plan.planFile().orElse(PlanFile.beside(files.paths().get(0)));
        UserFiles.checkWritable(file, files.paths());
        plan.keepChoicesOf(file);
        if (!(plan.compile(files, Runtime.getRuntime().availableProcessors()) instanceof ImperativeCompilation given)) {
            throw Failure.wrongCall("tune is for C, Fortran and the loop language");
        } else if (given.language().isFortran()) {
            throw Failure.wrongCall("tune needs C or the loop language, since OpenMP leaves Fortran's loops untiled");
        }
        Map<String, Long> sizes = TuningSizes.of(given);
        Scop scop = regionOf(given);
        terminal.warnings(given);
        terminal.err().println("tuning " + scop.id() + " at " + sizes + " for " + seconds + " s");
        try (KernelStopwatch stopwatch = launcher.stopwatch(given, sizes, terminal.err()::println)) {
            report(
                    Tuner.tune(given, scop, stopwatch::secondsOf, Duration.ofSeconds(seconds), this::show),
                    given,
                    scop,
                    file);
        } catch (IOException e) {
            throw Failure.fault(String.valueOf(e.getMessage()));
        }
    }

    private Scop regionOf(ImperativeCompilation program) {
        String id = nest;
        List<Scop> reached =
                program.kernelRegions().stream().map(RegionPlan::scop).toList();
        return (id == null
                        ? Tuner.likeliest(program)
                        : reached.stream()
                                .filter(scop -> scop.id().equalsIgnoreCase(id))
                                .findFirst())
                .orElseThrow(() -> Failure.wrongCall(program.entryName() + " reaches "
                        + (reached.isEmpty()
                                ? "no loop region"
                                : "only " + reached.stream().map(Scop::id).collect(Collectors.joining(", ")))));
    }

    private void show(Tuning tuning) {
        tuning.trials().stream()
                .reduce((earlier, later) -> later)
                .ifPresent(last ->
                        terminal.err().printf(Locale.ROOT, "%3.0f%%  %s%n", 100 * tuning.progress(), row(last)));
    }

    private static String row(Tuning.Trial trial) {
        return String.format(Locale.ROOT, "%-20s", trial.sizes())
                + (Double.isFinite(trial.seconds())
                        ? String.format(Locale.ROOT, "%.4f s", trial.seconds())
                        : "too slow, or not possible");
    }

    private void report(Tuning tuning, ImperativeCompilation program, Scop scop, Path file) {
        if (tuning.best().isEmpty()) {
            throw Failure.fault("no tiled run ended within the time limit: give more --seconds, or a smaller --param");
        }
        List<String> lines = new ArrayList<>();
        tuning.trials().stream()
                .sorted(Comparator.comparingDouble(Tuning.Trial::seconds))
                .map(TuneCommand::row)
                .forEach(lines::add);
        tuning.untuned().ifPresent(time -> lines.add(String.format(Locale.ROOT, "%-20s%.4f s", "untuned", time)));
        tuning.improvement()
                .ifPresentOrElse(
                        best -> {
                            UserFiles.write(file, PlanFile.write(Tuner.pinning(program, scop, best.tile())));
                            lines.add("saved --tile " + best.sizes() + " in " + file + ": use it with --plan");
                        },
                        () -> lines.add(
                                "no tiles are clearly faster than the untuned schedule, so the plan is unchanged"));
        terminal.result(String.join("\n", lines));
    }
}
