package ropewalk.cli;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ropewalk.compile.Compilation;
import ropewalk.interpret.Value;
import ropewalk.launch.Launcher;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Signature;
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
        String entry = compilation.entry().name();
        Signature signature = Reference.signature(compilation.module(), entry);
        byte[] fibre = readInput(compilation);
        List<Value> arguments = Reference.arguments(signature, new ByteArrayInputStream(fibre), options.inputName());
        Outcome run = launcher.evaluate(
                options.job(compilation), signature, new ByteArrayInputStream(fibre), options.inputName());
        if (run.ending() == Outcome.Ending.ABORTED) {
            throw new Failure(Failure.FAULT, run.message());
        }
        if (run.succeeded()) {
            options.writeStats(compilation, run.measurements());
        }
        Verdict verdict = new Verifier(compilation.module(), entry, arguments)
                .judge(run, compilation.plan().regroups());
        if (!verdict.agrees()) {
            throw Failure.fault(verdict.message());
        }
        int ranks = compilation.settings().ranks();
        terminal.result("verified on " + ranks + (ranks == 1 ? " rank: " : " ranks: ") + verdict.message());
    }

    private byte[] readInput(Compilation compilation) {
        try (InputStream input = options.openInput(compilation, terminal)) {
            return input.readAllBytes();
        } catch (IOException e) {
            throw options.unreadable(e);
        }
    }
}
