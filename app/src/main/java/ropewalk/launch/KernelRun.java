package ropewalk.launch;

/** One kernel of a drop-in, from FIBRE to FIBRE. The program is a project that is {@link NativeProject#driving} it. */
record KernelRun(ProgramRun program, Kernel kernel, Signature signature) implements Execution {
    @Override
    public RunReport run(InputStream input, String inputName, Digits digits, OutputStream output) {
        Outcome outcome = evaluate(signature, input, inputName);
        try {
            outcome.print(digits, output);
            return RunReport.of(outcome);
        } catch (UncheckedIOException e) {
            return RunReport.of(e.getCause());
        }
    }

    @Override
    public Outcome evaluate(Signature printed, InputStream input, String inputName) {
        try {
            return evaluate(new KernelMemory(kernel, Reference.arguments(signature, input, inputName)));
        } catch (Fault e) {
            return Outcome.failed(Outcome.Ending.BAD_INPUT, String.valueOf(e.getMessage()));
        } catch (ProgramFault e) {
            return Outcome.failed(Outcome.Ending.FAULT, e.span().position() + ": error: " + e.getMessage());
        } catch (IOException e) {
            return Outcome.failed(Outcome.Ending.ABORTED, RunReport.of(e).message());
        }
    }

    private Outcome evaluate(KernelMemory memory) throws IOException {
        Path executable = NativeBuild.of(program.project(), program.cache(), program.log());
        Path arguments = Files.createTempFile("ropewalk", ".in");
        Path results = Files.createTempFile("ropewalk", ".out");
        try {
            try (OutputStream file = Files.newOutputStream(arguments)) {
                memory.writeInputs(file);
            }
            int status = program.execute(
                    executable,
                    List.of(arguments.toString(), results.toString()),
                    InputStream.nullInputStream(),
                    OutputStream.nullOutputStream());
            if (status != 0 || Files.size(results) == 0) {
                return Outcome.failed(
                        Outcome.Ending.FAULT,
                        status == 0 ? "error: the program stops inside the kernel" : ProgramRun.ended(status, 0).message());
            }
            ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(results));
            List<Object> values = Conversion.toRuntime(memory.readResults(bytes), signature.results());
            long nanoseconds = (long) (bytes.order(ByteOrder.nativeOrder()).getDouble() * 1e9);
            return Outcome.finished(values, signature.results(), ProgramRun.ended(0, nanoseconds).measurements());
        } finally {
            Files.deleteIfExists(arguments);
            Files.deleteIfExists(results);
        }
    }
}
