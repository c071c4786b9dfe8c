package ropewalk.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.compile.Compiled;
import ropewalk.export.Export;
import ropewalk.launch.EngineKind;
import ropewalk.scale.Input;
import ropewalk.scale.Runner;
import ropewalk.scale.Scaling;
import ropewalk.scale.ScalingRun;
import ropewalk.verify.Reference;

@Command(
        name = "scale",
        description = "Time a program on several numbers of ranks, and print its speed-up beside the model's.",
        footer = {
            "  ropewalk scale jacobi.sis --np 1,2,4 --generate --param n=1000",
            "  ropewalk scale jacobi.sis --np 2,4,8 --input sizes.in --npy start=grid.npy@0,0"
        })
final class ScaleCommand implements Runnable {
    private final Terminal terminal;
    private final Places places;

    @Mixin
    private SourceFiles files = new SourceFiles();

    @Option(names = "--np", paramLabel = "N", split = ",", description = "The numbers of ranks (default 1,2,4).")
    private List<Integer> ranks = new ArrayList<>(List.of(1, 2, 4));

    @Option(names = "--repeat", paramLabel = "N", description = "Keep the quickest of so many runs (default 3).")
    private int repeats = 3;

    @Mixin
    private InputOptions input = new InputOptions();

    @Option(names = "--engine", paramLabel = "embedded|mpj", description = "As for run.")
    private @Nullable EngineKind engine;

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Mixin
    private ChoiceOptions choices = new ChoiceOptions();

    ScaleCommand(Places places) {
        this.terminal = places.terminal();
        this.places = places;
    }

    @Override
    public void run() {
        input.check();
        ranks.forEach(PlanOptions::checked);
        int most = Collections.max(ranks);
        Compiled compilation =
                target.compile(places.clusters(), usual -> choices.compile(files, most, Optional.empty()));
        Failure.ifWrong(() -> input.arrays().check(Reference.signature(compilation)));
        terminal.warnings(compilation);
        Input arguments = new Input(input.read(compilation, terminal), input.name(), input.programOptions());
        ScalingRun.Request request =
                Failure.ifWrong(() -> new ScalingRun.Request(compilation, arguments, ranks, repeats));
        Scaling scaling =
                ScalingRun.start(request, runner(), this::show).result().join();
        if (!scaling.points().isEmpty()) {
            terminal.result(scaling.table());
        }
        if (!scaling.succeeded()) {
            throw new Failure(Failure.FAULT, scaling.failure());
        }
        int cores = Runtime.getRuntime().availableProcessors();
        if (most > cores && target.profile().isEmpty()) {
            terminal.err().println("note: the model gives each rank a core, and this machine has only " + cores);
        }
    }

    private Runner runner() {
        Export export = target.export(files, false);
        EngineKind kind = target.engine(engine);
        return Runner.of(
                (compilation, options) -> places.prepare(compilation, export, target.profile(), kind, options));
    }

    private void show(ScalingRun.Progress progress) {
        if (terminal.interactive()) {
            terminal.err()
                    .println("run " + (progress.done() + 1) + " of " + progress.total() + ": --np " + progress.ranks());
        }
    }
}
