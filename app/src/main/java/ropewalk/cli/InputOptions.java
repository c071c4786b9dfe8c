package ropewalk.cli;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import ropewalk.compile.Compiled;
import ropewalk.runtime.ArrayFiles;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.Signature;
import ropewalk.verify.InputGenerator;
import ropewalk.verify.Reference;

/** The options that say where a program's arguments come from. */
final class InputOptions {
    private static final String END_OF_INPUT = File.separatorChar == '\\' ? "Ctrl-Z and Enter" : "Ctrl-D";

    @Option(names = "--input", paramLabel = "FILE", description = "Read FIBRE from this file, not from standard input.")
    private @Nullable Path input;

    @Option(names = "--generate", description = "Make seeded input of the shape that the program reads.")
    private boolean generate;

    @Option(names = "--seed", paramLabel = "N", description = "The seed for --generate (default 1).")
    private @Nullable Long seed;

    @Option(
            names = "--npy",
            paramLabel = "NAME=FILE[@LOW,...]",
            description = "Read this argument from a NumPy file, with these lower bounds (default 1). Repeatable.")
    private List<String> npy = new ArrayList<>();

    /** Checks the call, and returns the files that it reads. */
    List<Path> check() {
        if (generate && input != null) {
            throw Failure.wrongCall("give either --input or --generate, not both");
        }
        if (!generate && seed != null) {
            throw Failure.wrongCall("--seed needs --generate");
        }
        Stream<Path> arrays = arrays().inputs().stream().map(array -> Failure.ifWrong(() -> Path.of(array.file())));
        return Stream.concat(Optional.ofNullable(input).stream(), arrays).toList();
    }

    ArrayFiles arrays() {
        return Failure.ifWrong(() -> ArrayFiles.parse(npy, List.of()));
    }

    /** The options as the generated program takes them. */
    List<String> programOptions() {
        return npy.stream().flatMap(value -> Stream.of("--npy", value)).toList();
    }

    boolean isGenerated() {
        return generate;
    }

    /** What a user's own main program is to read. */
    InputStream openPlain(Terminal terminal) {
        return input != null ? UserFiles.open(input) : generate ? InputStream.nullInputStream() : terminal.in();
    }

    /** The same, for two runs. Standard input is not waited for. */
    byte[] readPlain() {
        try (InputStream plain = input != null ? UserFiles.open(input) : InputStream.nullInputStream()) {
            return plain.readAllBytes();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    String name() {
        return input != null ? input.toString() : generate ? "generated input" : "stdin";
    }

    /** The FIBRE for the arguments that are not in .npy files. */
    InputStream open(Compiled compilation, Terminal terminal) {
        if (input != null) {
            return UserFiles.open(input);
        }
        Signature inText = arrays().inText(Reference.signature(compilation));
        if (generate) {
            String text = InputGenerator.generate(
                    compilation, inText, compilation.settings().parameters(), seed == null ? 1 : seed);
            return new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
        }
        List<String> wanted =
                inText.parameters().stream().map(FibreType.Part::name).toList();
        if (wanted.isEmpty()) {
            // Nobody expects to have to end the input of a program that reads none.
            return InputStream.nullInputStream();
        }
        if (terminal.interactive()) {
            terminal.err()
                    .println("Type " + String.join(", ", wanted) + ", then " + END_OF_INPUT
                            + ". Or use --input or --generate.");
        }
        return terminal.in();
    }

    byte[] read(Compiled compilation, Terminal terminal) {
        try (InputStream fibre = open(compilation, terminal)) {
            return fibre.readAllBytes();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    Failure unreadable(IOException cause) {
        return new Failure(Failure.FAULT, name() + ": error: cannot read the input: " + cause.getMessage());
    }
}
