package ropewalk.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An outside program that has been run to its end. */
public record Finished(int status, String out, String err) {
    public static Finished run(List<String> command, String input) {
        try {
            Path folder = Files.createTempDirectory("finished");
            Path in = Files.writeString(folder.resolve("in"), input);
            Path out = folder.resolve("out");
            Path err = folder.resolve("err");
            Process process = new ProcessBuilder(command)
                    .redirectInput(in.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                assertTrue(process.waitFor(5, TimeUnit.MINUTES), () -> command + " hangs");
                return new Finished(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.descendants().forEach(ProcessHandle::destroy);
                process.destroy();
                for (Path made : List.of(in, out, err, folder)) {
                    Files.delete(made);
                }
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The command that runs a class's main in another JVM, with the tests' class path. */
    public static List<String> java(List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dropewalk.root=" + Repository.path("").toAbsolutePath(),
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return command;
    }

    /** Whether all these commands are on the path, or in the system's own folders. */
    public static boolean canRun(String... commands) {
        String script = "PATH=$PATH:/usr/sbin:/sbin; for c; do command -v \"$c\" || exit; done";
        return File.separatorChar == '/'
                && run(
                                        Stream.concat(Stream.of("sh", "-c", script, "sh"), Stream.of(commands))
                                                .toList(),
                                        "")
                                .status()
                        == 0;
    }

    /** The output of a program that must have succeeded. */
    public String result() {
        assertEquals(0, status, err);
        return out;
    }
}
