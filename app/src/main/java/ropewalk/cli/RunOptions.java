package ropewalk.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.cluster.Clusters;
import ropewalk.codegen.sisal.SisalProgram;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.cost.RunRecord;
import ropewalk.export.NativeProject;
import ropewalk.export.Nodes;
import ropewalk.export.Target;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Execution;
import ropewalk.report.StatsJson;
import ropewalk.runtime.ArrayFiles;
import ropewalk.trace.ChromeTrace;
import ropewalk.trace.Timeline;
import ropewalk.verify.Reference;
import ropewalk.verify.Verifier;

/** What {@code run} and {@code verify} share: the program, its input, its engine and the files that it writes. */
final class RunOptions {
    @Mixin
    private SourceFiles files = new SourceFiles();

    @Mixin
    private InputOptions input = new InputOptions();

    @Option(
            names = "--npy-out",
            paramLabel = "K=FILE",
            description = "Write result K, counted from 1, to a NumPy file and do not print it. Repeatable.")
    private List<String> npyOut = new ArrayList<>();

    @Option(
            names = "--engine",
            paramLabel = "embedded|mpj",
            description = "Ranks are threads (the default), or MPJ Express carries their messages.")
    private @Nullable EngineKind engine;

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Option(names = "--stats", paramLabel = "FILE", description = "Write the predicted and measured traffic as JSON.")
    private @Nullable Path stats;

    @Option(names = "--trace", paramLabel = "FILE", description = "Write the run's timeline as JSON, for Perfetto.")
    private @Nullable Path trace;

    @Mixin
    private PlanOptions plan = new PlanOptions();

    private @Nullable SisalProgram sisal;

    /** Checks the call, plans the program, and shows the plan's warnings. */
    Compiled compile(Terminal terminal, Clusters clusters) {
        List<Path> read = new ArrayList<>(input.check());
        read.addAll(files.paths());
        plan.planFile().ifPresent(read::add);
        List<Path> written = new ArrayList<>();
        arrays().outputs().forEach(array -> written.add(Failure.ifWrong(() -> Path.of(array.file()))));
        Stream.of(stats, trace).filter(Objects::nonNull).forEach(written::add);
        written.forEach(file -> UserFiles.checkWritable(file, read));
        UserFiles.checkDistinct(written);
        Compiled compilation = target.compile(clusters, ranks -> plan.compile(files, ranks));
        target.export(files, false).check(compilation);
        if (target.target().sharesMemory() || wholeProgram(compilation).isPresent()) {
            if (!written.isEmpty() || !input.programOptions().isEmpty()) {
                throw Failure.wrongCall("--stats, --trace and the .npy options need a kernel and --target java or c");
            }
        } else {
            Failure.ifWrong(() -> arrays().check(Reference.signature(compilation)));
        }
        terminal.warnings(compilation);
        sisal = target.export(files, false).sisal(compilation).orElse(null);
        if (sisal != null) {
            terminal.notes(sisal);
        }
        return compilation;
    }

    /** The program, if the call is to run its own main with drop-ins, and not one kernel from FIBRE to FIBRE. */
    Optional<ImperativeCompilation> wholeProgram(Compiled compilation) {
        return compilation instanceof ImperativeCompilation program
                        && program.hasMain()
                        && target.export(files, false).isDropIn(program)
                        && program.settings().entry() == null
                        && target.profile().isEmpty()
                        && (!input.isGenerated()
                                || (target().sharesMemory()
                                        && program.kernel().procedure().main()
                                        && program.kernel().prints()))
                ? Optional.of(program)
                : Optional.empty();
    }

    Target target() {
        return target.target();
    }

    InputOptions input() {
        return input;
    }

    ArrayFiles arrays() {
        return new ArrayFiles(
                input.arrays().inputs(),
                Failure.ifWrong(() -> ArrayFiles.parse(List.of(), npyOut)).outputs());
    }

    /** The tracing and the .npy files, as the generated program takes them. */
    List<String> programOptions() {
        List<String> words = new ArrayList<>(input.programOptions());
        npyOut.forEach(value -> words.addAll(List.of("--npy-out", value)));
        if (trace != null) {
            words.add("--trace");
        }
        return words;
    }

    Execution prepare(Compiled compilation, List<String> words, Places places) {
        EngineKind kind = target.engine(engine);
        return wholeProgram(compilation)
                .map(program -> places.launcher()
                        .prepareProgram(
                                NativeProject.dropIn(program, target()),
                                program.settings().ranks(),
                                places.terminal().err()::println))
                .orElseGet(
                        () -> places.prepare(compilation, target.export(files, false), target.profile(), kind, words));
    }

    /** Whether the code may round otherwise than the interpreter. */
    boolean roundsOtherwise(Compiled program) {
        if (program instanceof ImperativeCompilation imperative) {
            return Verifier.mayRoundOtherwise(imperative);
        }
        return (sisal == null ? ((Compilation) program).plan() : sisal.plan()).regroups();
    }

    /** Whether the run is a job for Slurm, and writes no file that only this call could make. */
    boolean canBeLeft() {
        return stats == null
                && trace == null
                && target.profile()
                        .filter(profile -> profile.site().nodes() instanceof Nodes.Slurm)
                        .isPresent();
    }

    /** Writes the statistics and the trace, where they were asked for. */
    void writeRecord(Compiled compilation, String measurements, Terminal terminal) {
        if (stats == null && trace == null) {
            return;
        }
        RunRecord record = RunRecord.parse(measurements);
        Compiled recorded = sisal == null ? compilation : sisal.compilation();
        if (stats != null) {
            String json = recorded instanceof ImperativeCompilation imperative
                    ? StatsJson.of(imperative, record)
                    : StatsJson.of(((Compilation) recorded).plan(), record);
            UserFiles.write(stats, json.strip() + "\n");
        }
        if (trace != null) {
            Timeline timeline = recorded instanceof ImperativeCompilation imperative
                    ? Timeline.of(imperative.distributions(), record)
                    : Timeline.of(((Compilation) recorded).plan(), record);
            UserFiles.write(
                    trace,
                    ChromeTrace.of(timeline, String.valueOf(files.paths().get(0).getFileName())));
            if (timeline.isCut()) {
                terminal.err()
                        .println(trace
                                + ": note: the trace ends before the run does, since a rank records only its first "
                                + RunRecord.Event.MOST_PER_RANK + " messages");
            }
        }
    }
}
