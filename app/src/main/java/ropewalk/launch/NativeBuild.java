package ropewalk.launch;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ropewalk.export.NativeProject;
import ropewalk.export.Words;

/** Builds a project with the user's own compiler, unless the cache has the very same program. */
public final class NativeBuild {
    public static final String EXECUTABLE_SUFFIX = File.separatorChar == '\\' ? ".exe" : "";

    /** With contraction off, results are the interpreter's bit for bit. */
    private static final List<String> OPTIMISATION = List.of("-O3", "-ffp-contract=off");

    /** Compilers for other processors differ in what they call this, and Apple's refuse it. */
    private static final List<String> THIS_PROCESSOR =
            List.of("amd64", "x86_64").contains(System.getProperty("os.arch")) ? List.of("-march=native") : List.of();

    private static final String OPENMP_TRIAL = "#include <omp.h>\nint main(void) { return !omp_get_max_threads(); }\n";

    private NativeBuild() {}

    /** The executable. A failure's message is for the user. */
    static Path of(NativeProject project, ProgramCache cache, Consumer<String> log) throws IOException {
        Path folder = cache.folderOf(project.files());
        NativeProject.Compiler compiler = project.compiler();
        List<String> command = new ArrayList<>(wordsOf(compiler.variable, List.of(compiler.command)));
        command.addAll(project.units().stream().map(unit -> "./" + unit).toList());
        command.addAll(OPTIMISATION);
        command.addAll(THIS_PROCESSOR);
        command.addAll(project.flags());
        command.addAll(wordsOf(compiler.flagsVariable, List.of()));

        // What the preprocessor makes of the files takes in every header.
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        key.writeBytes(command.toString().getBytes(StandardCharsets.UTF_8));
        if (compiler != NativeProject.Compiler.FORTRAN) {
            compile(with(command, "-E"), folder, key, log);
        }
        Path program = folder.resolve("program-" + UUID.nameUUIDFromBytes(key.toByteArray()) + EXECUTABLE_SUFFIX);
        if (!Files.isExecutable(program)) {
            Path partial = Files.createTempFile(folder, "partial", EXECUTABLE_SUFFIX);
            try {
                compile(with(command, "-lm", "-o", partial.toString()), folder, OutputStream.nullOutputStream(), log);
                Files.move(partial, program, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        }
        return program;
    }

    /** Whether the user's C compiler builds a program that uses OpenMP. */
    public static boolean hasOpenMp() {
        NativeProject.Compiler compiler = NativeProject.Compiler.C;
        try {
            Path program = Files.createTempFile("ropewalk", EXECUTABLE_SUFFIX);
            try {
                List<String> command = with(
                        wordsOf(compiler.variable, List.of(compiler.command)),
                        "-fopenmp",
                        "-x",
                        "c",
                        "-",
                        "-o",
                        program.toString());
                InputStream source = new ByteArrayInputStream(OPENMP_TRIAL.getBytes(StandardCharsets.UTF_8));
                return Child.run(new ProcessBuilder(command), source, OutputStream.nullOutputStream(), line -> {}) == 0;
            } finally {
                Files.deleteIfExists(program);
            }
        } catch (IOException e) {
            return false;
        }
    }

    static List<String> wordsOf(String variable, List<String> otherwise) {
        String given = System.getenv(variable);
        return given == null || given.isBlank() ? otherwise : Words.split(given);
    }

    private static List<String> with(List<String> command, String... more) {
        return Stream.concat(command.stream(), Stream.of(more)).toList();
    }

    private static void compile(List<String> command, Path folder, OutputStream output, Consumer<String> log)
            throws IOException {
        List<String> said = new ArrayList<>();
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        if (Child.run(builder, InputStream.nullInputStream(), output, said::add) != 0) {
            said.forEach(log);
            throw new IOException("the program does not compile or link with " + command.get(0));
        }
    }
}
