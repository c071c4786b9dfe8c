package ropewalk.runtime;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Runs a generated program from a command line, without Ropewalk. */
public final class Standalone {
    private static final int FAULT = 1;
    private static final int WRONG_CALL = 2;

    private Standalone() {}

    /** Runs all ranks in this JVM. Takes the engine's class, the number of ranks, the program's class and its options. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        // An engine's chatter must not mix with the results.
        System.setOut(System.err);
        Engine engine = Class.forName(arguments[0])
                .asSubclass(Engine.class)
                .getConstructor(int.class)
                .newInstance(Integer.parseInt(arguments[1]));
        Runtime.getRuntime().halt(run(engine, List.of(arguments).subList(2, arguments.length)));
    }

    /** Takes the program's class and its options, runs the engine's local ranks, and returns the exit status. */
    public static int run(Engine engine, List<String> arguments) throws ClassNotFoundException {
        Class<? extends SpmdProgram> program = Class.forName(arguments.get(0)).asSubclass(SpmdProgram.class);
        ProgramOptions options;
        try {
            options = ProgramOptions.parse(arguments.subList(1, arguments.size()));
        } catch (IllegalArgumentException e) {
            return fail(WRONG_CALL, "error: " + e.getMessage());
        }
        Integer wanted = options.ranks();
        if (wanted != null && wanted != engine.size()) {
            return fail(
                    FAULT, "error: " + wanted + " ranks were asked for, but they formed a world of " + engine.size());
        }
        try {
            Outcome outcome = engine.localRanks().contains(0)
                    ? lead(program, engine, options)
                    : Harness.run(program, engine, InputStream.nullInputStream(), "", options);
            return outcome.succeeded() ? 0 : fail(outcome.status(), outcome.message());
        } catch (IOException e) {
            return fail(FAULT, "error: cannot use " + e.getMessage());
        } catch (UncheckedIOException e) {
            return fail(FAULT, "error: cannot write the output: " + e.getMessage());
        }
    }

    private static Outcome lead(Class<? extends SpmdProgram> program, Engine engine, ProgramOptions options)
            throws IOException {
        String name = options.input();
        Outcome outcome;
        try (InputStream input = name == null ? standardInput(program, options) : new FileInputStream(name)) {
            outcome = Harness.run(program, engine, input, name == null ? "stdin" : name, options);
        }
        if (outcome.succeeded()) {
            if (options.output() == null) {
                outcome.print(options.digits(), new FileOutputStream(FileDescriptor.out));
            } else {
                try (OutputStream output = new FileOutputStream(options.output())) {
                    outcome.print(options.digits(), output);
                }
            }
            if (options.record() != null) {
                try (OutputStream record = new FileOutputStream(options.record())) {
                    record.write(outcome.measurements().getBytes(StandardCharsets.UTF_8));
                }
            }
        }
        return outcome;
    }

    /** Nobody expects to have to end the input of a program that reads none. */
    private static InputStream standardInput(Class<? extends SpmdProgram> type, ProgramOptions options) {
        try {
            SpmdProgram program = type.getConstructor(Rank.class).newInstance(new Rank(new EmbeddedEngine(1).join(0)));
            return options.arrays()
                            .inText(Signature.parse(program.signature()))
                            .parameters()
                            .isEmpty()
                    ? InputStream.nullInputStream()
                    : System.in;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int fail(int status, String message) {
        System.err.println(message);
        return status;
    }
}
