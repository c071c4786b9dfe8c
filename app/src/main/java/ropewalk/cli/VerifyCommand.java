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
        PlannedRun planned = options.plan(places);
        Compiled compilation = planned.compilation();
        List<Verdict> verdicts = new ArrayList<>();
        verdicts.add(planned.whole()
                .map(program -> ProgramComparison.of(
                        program,
                        options.target(),
                        places.launcher(),
                        options.input().readPlain()))
                .orElseGet(() -> againstInterpreter(planned)));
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

    private Verdict againstInterpreter(PlannedRun planned) {
        Compiled compilation = planned.compilation();
        Signature signature = Reference.signature(compilation);
        InputOptions input = options.input();
        ArrayFiles files = options.arrays();
        byte[] fibre = input.read(compilation, terminal);
        List<Value> arguments = FileValues.arguments(signature, files, new ByteArrayInputStream(fibre), input.name());

        // Files are written by a second run, once the first has shown that the results are right.
        Outcome run = evaluate(
                planned,
                files.outputs().isEmpty() ? options.programOptions() : input.programOptions(),
                signature,
                fibre);
        Verifier verifier = Verifier.of(compilation, arguments);
        boolean roundsOtherwise = planned.roundsOtherwise();
        Verdict verdict = verifier.judge(run, roundsOtherwise);
        boolean saves = run.succeeded() && verdict.agrees() && !files.outputs().isEmpty();
        if (saves) {
            Outcome saving = evaluate(planned, options.programOptions(), files.inText(signature), fibre);
            run = saving.succeeded() ? FileValues.results(saving, files, run) : saving;
            verdict = verifier.judge(run, roundsOtherwise);
        }
        if (run.succeeded() && (saves || files.outputs().isEmpty())) {
            options.writeRecord(planned, run.measurements(), terminal);
        }
        return verdict;
    }

    private Outcome evaluate(PlannedRun planned, List<String> words, Signature printed, byte[] fibre) {
        Outcome run = planned.execution()
                .apply(words)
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
