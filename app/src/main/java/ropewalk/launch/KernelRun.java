package ropewalk.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import ropewalk.execute.KernelMemory;
import ropewalk.interpret.ProgramFault;
import ropewalk.procedure.Kernel;
import ropewalk.runtime.Fault;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Signature;
import ropewalk.verify.Conversion;
import ropewalk.verify.Reference;

/** One kernel of a drop-in, from FIBRE to FIBRE. The program is a project that is {@link NativeProject#driving} it. */
record KernelRun(ProgramRun program, Kernel kernel, Signature signature) implements Execution {
    @Override
    public RunReport run(InputStream input, String inputName, Digits digits, OutputStream output) {
        Outcome outcome = outcomeOf(input, inputName);
        try {
            outcome.print(digits, output);
            return RunReport.of(outcome);
        } catch (UncheckedIOException e) {
            return RunReport.of(Objects.requireNonNull(e.getCause()));
        }
    }

    /** Values are wanted for checking, which should try the parallel code. */
    @Override
    public Outcome evaluate(Signature printed, InputStream input, String inputName) {
        ProgramRun forking =
                new ProgramRun(program.cache(), program.project().alwaysForking(), program.workers(), program.log());
        return new KernelRun(forking, kernel, signature).outcomeOf(input, inputName);
    }

    private Outcome outcomeOf(InputStream input, String inputName) {
        try {
            return evaluate(new KernelMemory(kernel, Reference.arguments(signature, input, inputName)));
        } catch (Fault e) {
            return Outcome.failed(Outcome.Ending.BAD_INPUT, String.valueOf(e.getMessage()));
        } catch (ProgramFault e) {
            return Outcome.failed(Outcome.Ending.FAULT, e.span().position() + ": error: " + e.getMessage());
        } catch (Crash e) {
            return Outcome.failed(Outcome.Ending.FAULT, "error: " + e.getMessage());
        } catch (IOException e) {
            return Outcome.failed(Outcome.Ending.ABORTED, RunReport.of(e).message());
        }
    }

    /** The kernel did not get to its end. */
    private static final class Crash extends IOException {
        Crash(String cause) {
            super(cause);
        }
    }

    private Outcome evaluate(KernelMemory memory) throws IOException {
        Path arguments = saved(memory);
        try {
            ByteBuffer bytes = results(program, arguments);
            List<Object> values = Conversion.toRuntime(memory.readResults(bytes), signature.results());
            return Outcome.finished(values, signature.results(), ProgramRun.record((long) (secondsIn(bytes) * 1e9)));
        } finally {
            Files.deleteIfExists(arguments);
        }
    }

    /** A temporary file that holds the arguments. */
    static Path saved(KernelMemory memory) throws IOException {
        Path arguments = Files.createTempFile("ropewalk", ".in");
        arguments.toFile().deleteOnExit();
        try (OutputStream file = Files.newOutputStream(arguments)) {
            memory.writeInputs(file);
        }
        return arguments;
    }

    static ByteBuffer results(ProgramRun program, Path arguments) throws IOException {
        Path executable = NativeBuild.of(program.project(), program.cache(), program.log());
        Path results = Files.createTempFile("ropewalk", ".out");
        try {
            int status = program.execute(
                    executable,
                    List.of(arguments.toString(), results.toString()),
                    InputStream.nullInputStream(),
                    OutputStream.nullOutputStream());
            if (status != 0 || Files.size(results) == 0) {
                throw new Crash(status == 0 ? "the program stops inside the kernel" : ProgramRun.failure(status));
            }
            return ByteBuffer.wrap(Files.readAllBytes(results)).order(ByteOrder.nativeOrder());
        } finally {
            Files.deleteIfExists(results);
        }
    }

    static double secondsIn(ByteBuffer results) {
        return results.getDouble(results.limit() - Double.BYTES);
    }
}
