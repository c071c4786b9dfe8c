package ropewalk.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.cluster.Progress;
import ropewalk.codegen.sisal.SisalProgram;
import ropewalk.compile.Compiled;
import ropewalk.source.Diagnostic;

/**
 * A command's standard streams. Text is UTF-8 whatever the locale, as sources are.
 *
 * @param out unlike {@code System.out}, it tells when it cannot be written
 * @param interactive whether a person types the input, which the launcher script can tell and Java 17 cannot
 */
public record Terminal(InputStream in, OutputStream out, PrintStream err, boolean interactive) {
    public static Terminal ofProcess() {
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8),
                Boolean.getBoolean("ropewalk.interactive"));
    }

    /** Plans a program, and shows the plan's warnings. */
    void warnings(Compiled compilation) {
        err.print(remarksOn(compilation, Optional.empty()));
    }

    /** The plan's warnings, and the notes of the target SISAL, each on its lines. */
    static String remarksOn(Compiled compilation, Optional<SisalProgram> sisal) {
        return Stream.concat(
                        compilation.notes().stream().filter(note -> note.severity() == Diagnostic.Severity.WARNING),
                        sisal.stream().flatMap(program -> program.notes().stream()))
                .map(note -> note.render() + System.lineSeparator())
                .collect(Collectors.joining());
    }

    void tell(Progress progress) {
        err.println(progress.text());
    }

    /** Prints a command's result, with a line end if it lacks one. */
    void result(String text) {
        try {
            out.write((text.endsWith("\n") ? text : text + "\n").getBytes(StandardCharsets.UTF_8));
            out.flush();
        } catch (IOException e) {
            throw Failure.fault("cannot write the output: " + e.getMessage());
        }
    }
}
