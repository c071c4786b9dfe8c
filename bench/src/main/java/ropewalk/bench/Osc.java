package ropewalk.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The Optimising SISAL Compiler, installed under the prefix in {@code ROPEWALK_OSC}. */
record Osc(Path compiler, Path folder) {
    private static final List<String> FLAGS = List.of("-O2", "-O3 -march=native");

    static Optional<Osc> find(Path folder) {
        return Optional.ofNullable(System.getenv("ROPEWALK_OSC"))
                .map(prefix -> new Osc(Path.of(prefix, "bin", "sisalc").toAbsolutePath(), folder));
    }

    /** The command that runs the program on two workers, with no checks of bounds, for each way of building it. */
    List<List<String>> build(Path source) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        Files.copy(source, folder.resolve("kernel.sis"), StandardCopyOption.REPLACE_EXISTING);
        List<List<String>> commands = new ArrayList<>();
        for (String flags : FLAGS) {
            String name = "kernel" + commands.size();
            int status = new ProcessBuilder(
                            compiler.toString(), "-no-bounds", "CFLAGS=" + flags, "kernel.sis", "-o", name)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("build.log").toFile())
                    .start()
                    .waitFor();
            if (status != 0) {
                throw new IOException("OSC cannot build " + source + ": see " + folder.resolve("build.log"));
            }
            commands.add(List.of(folder.resolve(name).toString(), "-w2", "-ds2000000000"));
        }
        return commands;
    }
}
