package ropewalk.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.cost.RunRecord;
import ropewalk.export.Export;
import ropewalk.export.Nodes;
import ropewalk.export.Target;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Job;
import ropewalk.launch.Launcher;
import ropewalk.launch.Translation;
import ropewalk.runtime.ArrayFiles;
import ropewalk.verify.Reference;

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

    @Mixin
    private RecordOptions records = new RecordOptions();

    @Mixin
    private PlanOptions plan = new PlanOptions();

    /** Checks the call, plans the program, and shows the plan's warnings. */
    PlannedRun plan(Places places) {
        List<Path> written = checkFiles();
        Compiled compilation = target.compile(places.clusters(), ranks -> plan.compile(files, ranks));
        Export export = target.export(files, false).check(compilation);
        Optional<ImperativeCompilation> whole = export.wholeProgram(compilation)
                .filter(program ->
                        target.profile().isEmpty() && !(input.isGenerated() && export.runsKernelOf(program)));
        if (!target().sharesMemory() && whole.isEmpty()) {
            Failure.ifWrong(() -> arrays().check(Reference.signature(compilation)));
        } else if (!written.isEmpty() || !input.programOptions().isEmpty()) {
            throw Failure.wrongCall("--stats, --trace and the .npy options need a kernel and --target java or c");
        }
        EngineKind kind = target.engine(engine);
        Terminal terminal = places.terminal();
        if (target.isLocalJava()) {
            Translation java = translation(compilation, export, places.launcher());
            terminal.err().print(java.remarks());
            int ranks = compilation.settings().ranks();
            return new PlannedRun(
                    compilation,
                    export,
                    whole,
                    words -> places.launcher().prepare(new Job(java.program(), ranks, kind, words)));
        }
        terminal.err().print(Terminal.remarksOn(compilation, export.sisal(compilation)));
        if (whole.isPresent()
                && input.isGenerated()
                && !compilation.inputNames().isEmpty()) {
            terminal.err()
                    .println("note: " + compilation.entryName() + " prints, so the whole program runs, on no input");
        }
        return new PlannedRun(
                compilation,
                export,
                whole,
                words -> whole.map(
                                program -> places.launcher().prepareWhole(program, target(), terminal.err()::println))
                        .orElseGet(() -> places.prepare(compilation, export, target.profile(), kind, words)));
    }

    /** Gives those that are to be written. */
    private List<Path> checkFiles() {
        List<Path> read = new ArrayList<>(input.check());
        read.addAll(files.paths());
        plan.planFile().ifPresent(read::add);
        List<Path> written = new ArrayList<>();
        arrays().outputs().forEach(array -> written.add(Failure.ifWrong(() -> Path.of(array.file()))));
        written.addAll(records.files());
        written.forEach(file -> UserFiles.checkWritable(file, read));
        UserFiles.checkDistinct(written);
        return written;
    }

    /** A repeated call neither plans nor generates code. */
    private Translation translation(Compiled compilation, Export export, Launcher launcher) {
        List<String> words = Stream.of(Stream.of(target().name()), plan.wording(), compilation.wording().stream())
                .flatMap(part -> part)
                .toList();
        try {
            return launcher.translation(words, () -> {
                String remarks = Terminal.remarksOn(compilation, export.sisal(compilation));
                return new Translation(export.java(compilation), remarks);
            });
        } catch (IOException e) {
            throw Failure.fault("cannot read the cache of compiled programs, which can be deleted: " + e.getMessage());
        }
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
        if (records.traces()) {
            words.add("--trace");
        }
        return words;
    }

    /** Whether the run is a job for Slurm, and writes no file that only this call could make. */
    boolean canBeLeft() {
        return records.files().isEmpty()
                && target.profile()
                        .filter(profile -> profile.site().nodes() instanceof Nodes.Slurm)
                        .isPresent();
    }

    /** Writes the statistics and the trace, where they were asked for. */
    void writeRecord(PlannedRun run, String measurements, Terminal terminal) {
        if (!records.files().isEmpty()) {
            String title = String.valueOf(files.paths().get(0).getFileName());
            records.write(run.running(), title, RunRecord.parse(measurements), terminal);
        }
    }
}
