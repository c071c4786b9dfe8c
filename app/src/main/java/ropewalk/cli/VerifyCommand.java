package ropewalk.cli;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.interpret.Value;
import ropewalk.runtime.ArrayFiles;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Signature;
import ropewalk.verify.FileValues;
import ropewalk.verify.Reference;
import ropewalk.verify.ScheduleAudit;
import ropewalk.verify.Verdict;
import ropewalk.verify.Verifier;

@Command(
        name = "verify",
        description = "Run a program, and compare its results with the reference interpreter's.",
        footer = {
            "  ropewalk verify jacobi.sis --generate",
            "  ropewalk verify jacobi.sis --input jacobi.in --np 6 --decompose '1 -1' --mapping cyclic"
        })
final class VerifyCommand implements Runnable {
    private final Terminal terminal;
    private final Places places;

    @Mixin
    private RunOptions options = new RunOptions();

    VerifyCommand(Places places) {
        this.terminal = places.terminal();
        this.places = places;
    }

    @Override
    public void run() {
        Compiled compilation = options.compile(terminal, places.clusters());
        List<Verdict> verdicts = new ArrayList<>();
        verdicts.add(options.wholeProgram(compilation)
                .map(program -> ProgramComparison.of(
                        program,
                        options.target(),
                        places.launcher(),
                        options.input().readPlain()))
                .orElseGet(() -> againstInterpreter(compilation)));
        if (compilation instanceof ImperativeCompilation program
                && !program.regions().isEmpty()) {
            verdicts.add(ScheduleAudit.of(
                    program.regions().stream()
                            .map(region ->
                                    options.target().sharesMemory() ? region.scheduled() : region.scheduledForRanks())
                            .toList(),
                    program.regions().stream().anyMatch(region -> region.pins().regroup())));
        }
        verdicts.stream().filter(verdict -> !verdict.agrees()).findFirst().ifPresent(verdict -> {
            throw Failure.fault(verdict.message());
        });
        int ranks = compilation.settings().ranks();
        terminal.result("verified on " + ranks + (options.target().sharesMemory() ? " thread" : " rank")
                + (ranks == 1 ? ": " : "s: ")
                + verdicts.stream().map(Verdict::message).collect(Collectors.joining("\n")));
    }

    private Verdict againstInterpreter(Compiled compilation) {
        Signature signature = Reference.signature(compilation);
        InputOptions input = options.input();
        ArrayFiles files = options.arrays();
        byte[] fibre = input.read(compilation, terminal);
        List<Value> arguments = FileValues.arguments(signature, files, new ByteArrayInputStream(fibre), input.name());

        // Files are written by a second run, once the first has shown that the results are right.
        Outcome run = evaluate(
                compilation,
                files.outputs().isEmpty() ? options.programOptions() : input.programOptions(),
                signature,
                fibre);
        Verifier verifier = Verifier.of(compilation, arguments);
        Verdict verdict = verifier.judge(run, options.roundsOtherwise(compilation));
        boolean saves = run.succeeded() && verdict.agrees() && !files.outputs().isEmpty();
        if (saves) {
            Outcome saving = evaluate(compilation, options.programOptions(), files.inText(signature), fibre);
            run = saving.succeeded() ? FileValues.results(saving, files, run) : saving;
            verdict = verifier.judge(run, options.roundsOtherwise(compilation));
        }
        if (run.succeeded() && (saves || files.outputs().isEmpty())) {
            options.writeRecord(compilation, run.measurements(), terminal);
        }
        return verdict;
    }

    private Outcome evaluate(Compiled compilation, List<String> words, Signature printed, byte[] fibre) {
        Outcome run = options.prepare(compilation, words, places)
                .evaluate(
                        printed,
                        new ByteArrayInputStream(fibre),
                        options.input().name());
        if (run.ending() == Outcome.Ending.ABORTED) {
            throw new Failure(Failure.FAULT, run.message());
        }
        return run;
    }
}
