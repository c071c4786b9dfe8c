package ropewalk.codegen.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** An MPI on this machine, which builds with every warning as an error, and runs over shared memory and loopback alone. */
public enum Mpi {
    /** Its programs run under the sanitizers, with chunks so small that most messages take several. */
    OPEN_MPI(
            "mpicc",
            "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -DRW_CHUNK=24",
            "mpirun -q --oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader --mca osc sm --mca oob_tcp_if_include lo --mca odls_base_sigkill_timeout 0"
                    + (System.getProperty("user.name").equals("root") ? " --allow-run-as-root" : "")),
    /** Its programs are built as a user's are. */
    MPICH("mpicc.mpich", "", "mpirun.mpich -launcher fork -localhost 127.0.0.1 -genv UCX_TLS self,sm");

    /** How a command ended. */
    public record Ended(int status, String output, String errors) {}

    private static final List<String> WARNINGS = List.of("-Wall", "-Wextra", "-pedantic", "-Werror");

    /** A leak is MPI's if one of these called malloc. The support library's own calls are from the executable. */
    private static final String NOT_OURS = "libmpi libopen- libpmix libevent libhwloc mca_ libc.so ld-linux";

    /** The sanitizer cannot name a caller in a library that has been unloaded. */
    private static final CFile KEEP_LOADED =
            new CFile("keep_loaded.c", "int dlclose(void *library) { return library == 0; }\n");

    private final String compiler;
    private final String flags;
    private final String launcher;

    Mpi(String compiler, String flags, String launcher) {
        this.compiler = compiler;
        this.flags = flags;
        this.launcher = launcher;
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }

    public void require() {
        for (String program : List.of(compiler, words(launcher).get(0))) {
            OutsideProgram.require(
                    program,
                    Pattern.compile(File.pathSeparator)
                            .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))));
        }
    }

    /** Builds {@code program} in a folder. */
    public void build(Path folder, List<CFile> files, List<CFile> support) {
        Path built = support();
        List<String> arguments = new ArrayList<>(List.of("-I" + built, "-o", "program"));
        arguments.addAll(write(folder, files));
        Stream.concat(support.stream(), Stream.of(KEEP_LOADED))
                .map(CFile::name)
                .filter(name -> name.endsWith(".c"))
                .forEach(name ->
                        arguments.add(built.resolve(name.replace(".c", ".o")).toString()));
        arguments.add("-lm");
        compile(folder, arguments);
    }

    /** The folder of the support library, which is compiled only when it has changed. */
    private synchronized Path support() {
        require();
        List<CFile> files = Stream.of(CSupport.program(), CSupport.library(), List.of(KEEP_LOADED))
                .flatMap(List::stream)
                .distinct()
                .toList();
        Path folder = Repository.path(
                        "codegen/target/c-support/" + this + Objects.hash(files, flags, CSupport.FLAGS, NOT_OURS))
                .toAbsolutePath();
        if (!Files.exists(folder.resolve("leaks"))) {
            compile(
                    folder,
                    Stream.concat(Stream.of("-c"), write(folder, files).stream())
                            .toList());
            write(folder, List.of(new CFile("leaks", "leak:" + NOT_OURS.replace(" ", "\nleak:") + "\n")));
        }
        return folder;
    }

    private void compile(Path folder, List<String> arguments) {
        List<String> command = Stream.of(List.of(compiler), CSupport.FLAGS, WARNINGS, words(flags), arguments)
                .flatMap(List::stream)
                .toList();
        assertThat(execute(folder, command, "", Map.of()))
                .as("the build in %s", folder)
                .isEqualTo(new Ended(0, "", ""));
    }

    public Ended run(Path folder, int ranks, String input, List<String> options) {
        return run(folder, ranks, input, options, Map.of());
    }

    public Ended run(Path folder, int ranks, String input, List<String> options, Map<String, String> variables) {
        List<String> command = Stream.of(words(launcher), List.of("-np", Integer.toString(ranks), "./program"), options)
                .flatMap(List::stream)
                .toList();
        String leaks = "print_suppressions=0:malloc_context_size=2:symbolize=0:suppressions='"
                + support().resolve("leaks") + "'";
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("LSAN_OPTIONS", leaks);
        return execute(folder, command, input, environment);
    }

    /** Returns the names of those that are sources. */
    public static List<String> write(Path folder, List<CFile> files) {
        try {
            Files.createDirectories(folder);
            for (CFile file : files) {
                Files.writeString(folder.resolve(file.name()), file.text());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files.stream()
                .map(CFile::name)
                .filter(name -> name.endsWith(".c"))
                .toList();
    }

    public static Ended execute(Path folder, List<String> command, String input, Map<String, String> environment) {
        write(folder, List.of(new CFile("stdin", input)));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(folder.resolve("stdin").toFile())
                .redirectOutput(folder.resolve("stdout").toFile())
                .redirectError(folder.resolve("stderr").toFile());
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            if (!process.waitFor(5, TimeUnit.MINUTES)) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                throw new AssertionError(command + " hangs in " + folder);
            }
            return new Ended(
                    process.exitValue(),
                    Repository.read(folder.resolve("stdout")),
                    Repository.read(folder.resolve("stderr")));
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(command + " did not run", e);
        }
    }
}
