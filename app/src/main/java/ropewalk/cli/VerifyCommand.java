package ropewalk.cli;

import java.io.ByteArrayInputStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ropewalk.compile.Compilation;
import ropewalk.interpret.Value;
import ropewalk.runtime.ArrayFiles;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Signature;
import ropewalk.verify.FileValues;
import ropewalk.verify.Reference;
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
        Compilation compilation = options.compile(terminal, places.clusters());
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
        Verifier verifier =
                new Verifier(compilation.module(), compilation.entry().name(), arguments);
        Verdict verdict = verifier.judge(run, options.plan(compilation).regroups());
        boolean saves = run.succeeded() && verdict.agrees() && !files.outputs().isEmpty();
        if (saves) {
            Outcome saving = evaluate(compilation, options.programOptions(), files.inText(signature), fibre);
            run = saving.succeeded() ? FileValues.results(saving, files, run) : saving;
            verdict = verifier.judge(run, options.plan(compilation).regroups());
        }
        if (run.succeeded() && (saves || files.outputs().isEmpty())) {
            options.writeRecord(compilation, run.measurements(), terminal);
        }
        if (!verdict.agrees()) {
            throw Failure.fault(verdict.message());
        }
        int ranks = compilation.settings().ranks();
        terminal.result("verified on " + ranks + (ranks == 1 ? " rank: " : " ranks: ") + verdict.message());
    }

    private Outcome evaluate(Compilation compilation, List<String> words, Signature printed, byte[] fibre) {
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
