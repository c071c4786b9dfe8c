package ropewalk.cli;

import java.io.ByteArrayInputStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ropewalk.compile.Compilation;
import ropewalk.interpret.Value;
import ropewalk.launch.Job;
import ropewalk.launch.Launcher;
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
    private final Launcher launcher;

    @Mixin
    private RunOptions options = new RunOptions();

    VerifyCommand(Terminal terminal, Launcher launcher) {
        this.terminal = terminal;
        this.launcher = launcher;
    }

    @Override
    public void run() {
        Compilation compilation = options.compile(terminal);
        Signature signature = Reference.signature(compilation);
        InputOptions input = options.input();
        ArrayFiles files = options.arrays();
        byte[] fibre = input.read(compilation, terminal);
        List<Value> arguments = FileValues.arguments(signature, files, new ByteArrayInputStream(fibre), input.name());
        Job job = options.job(compilation);
        // Files are written by a second run, once the first has shown that the results are right.
        Outcome run =
                evaluate(files.outputs().isEmpty() ? job : job.withOptions(input.programOptions()), signature, fibre);
        Verifier verifier =
                new Verifier(compilation.module(), compilation.entry().name(), arguments);
        Verdict verdict = verifier.judge(run, compilation.plan().regroups());
        if (run.succeeded() && verdict.agrees() && !files.outputs().isEmpty()) {
            Outcome saving = evaluate(job, files.inText(signature), fibre);
            run = saving.succeeded() ? FileValues.results(saving, files, run) : saving;
            verdict = verifier.judge(run, compilation.plan().regroups());
        }
        if (run.succeeded()) {
            options.writeRecord(compilation, run.measurements(), terminal);
        }
        if (!verdict.agrees()) {
            throw Failure.fault(verdict.message());
        }
        int ranks = compilation.settings().ranks();
        terminal.result("verified on " + ranks + (ranks == 1 ? " rank: " : " ranks: ") + verdict.message());
    }

    private Outcome evaluate(Job job, Signature printed, byte[] fibre) {
        Outcome run = launcher.evaluate(
                job, printed, new ByteArrayInputStream(fibre), options.input().name());
        if (run.ending() == Outcome.Ending.ABORTED) {
            throw new Failure(Failure.FAULT, run.message());
        }
        return run;
    }
}
