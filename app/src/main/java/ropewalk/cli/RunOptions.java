package ropewalk.cli;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.codegen.JavaTarget;
import ropewalk.codegen.Options;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.compile.Compilation;
import ropewalk.cost.RunRecord;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Job;
import ropewalk.report.StatsJson;
import ropewalk.source.Diagnostic;
import ropewalk.verify.InputGenerator;

/** What {@code run} and {@code verify} share: the program, its input, its engine and its statistics. */
final class RunOptions {
    @Mixin
    private SourceFiles files = new SourceFiles();

    @Option(names = "--input", paramLabel = "FILE", description = "Read FIBRE from this file, not from standard input.")
    private @Nullable Path input;

    @Option(names = "--generate", description = "Make seeded input of the shape that the program reads.")
    private boolean generate;

    @Option(names = "--seed", paramLabel = "N", description = "The seed for --generate (default 1).")
    private @Nullable Long seed;

    @Option(
            names = "--engine",
            paramLabel = "embedded|mpj",
            description = "Ranks are threads (the default), or MPJ Express carries their messages.")
    private EngineKind engine = EngineKind.EMBEDDED;

    @Option(names = "--stats", paramLabel = "FILE", description = "Write the predicted and measured traffic as JSON.")
    private @Nullable Path stats;

    @Mixin
    private PlanOptions plan = new PlanOptions();

    /** Checks the call, plans the program, and shows the plan's warnings. */
    Compilation compile(Terminal terminal) {
        if (generate && input != null) {
            throw Failure.wrongCall("give either --input or --generate, not both");
        }
        if (!generate && seed != null) {
            throw Failure.wrongCall("--seed needs --generate");
        }
        if (stats != null) {
            List<Path> read = new ArrayList<>(files.paths());
            plan.planFile().ifPresent(read::add);
            Optional.ofNullable(input).ifPresent(read::add);
            UserFiles.checkWritable(stats, read);
        }
        Compilation compilation = plan.compile(files);
        compilation.notes().stream()
                .filter(note -> note.severity() == Diagnostic.Severity.WARNING)
                .forEach(warning -> terminal.err().println(warning.render()));
        return compilation;
    }

    Job job(Compilation compilation) {
        String name = String.valueOf(files.paths().get(0).getFileName());
        Options options = new Options(compilation.settings().plain(), name);
        return new Job(
                JavaTarget.generate(Spmd.lower(compilation.plan()), options),
                compilation.settings().ranks(),
                engine);
    }

    String inputName() {
        return input != null ? input.toString() : generate ? "generated input" : "stdin";
    }

    InputStream openInput(Compilation compilation, Terminal terminal) {
        if (input != null) {
            return UserFiles.open(input);
        }
        if (generate) {
            String text =
                    InputGenerator.generate(compilation, compilation.settings().parameters(), seed == null ? 1 : seed);
            return new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
        }
        List<String> wanted = compilation.entry().parameterNames();
        if (wanted.isEmpty()) {
            // Nobody expects to have to end the input of a program that reads none.
            return InputStream.nullInputStream();
        }
        if (terminal.interactive()) {
            terminal.err()
                    .println("Type " + String.join(", ", wanted) + ", then Ctrl-D. Or use --input or --generate.");
        }
        return terminal.in();
    }

    Failure unreadable(IOException cause) {
        return new Failure(Failure.FAULT, inputName() + ": error: cannot read the input: " + cause.getMessage());
    }

    void writeStats(Compilation compilation, String measurements) {
        if (stats != null) {
            UserFiles.write(
                    stats,
                    StatsJson.of(compilation.plan(), RunRecord.parse(measurements))
                                    .strip() + "\n");
        }
    }
}
