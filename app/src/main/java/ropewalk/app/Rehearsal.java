package ropewalk.app;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import ropewalk.cli.Cli;
import ropewalk.cli.Terminal;
import ropewalk.cluster.Clusters;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.launch.shell.Connector;

/** Makes the usual calls in one JVM, so that the launcher can archive the classes that they load. */
public final class Rehearsal {
    private Rehearsal() {}

    /** Takes a folder to work in. */
    public static void main(String[] arguments) throws IOException {
        System.exit(failures(Files.createDirectories(Path.of(arguments[0]))).size());
    }

    /** Makes every call, and gives those that failed. */
    static List<List<String>> failures(Path folder) throws IOException {
        String sisal = copy("/ropewalk/samples/thesis/jacobi.sis", folder);
        String c = copy("rehearsal.c", folder);
        String fortran = copy("rehearsal.f90", folder);
        List<List<String>> calls = new ArrayList<>();
        for (String file : List.of(sisal, c, fortran, copy("rehearsal.f", folder), copy("rehearsal.loop", folder))) {
            calls.add(List.of("check", file));
            calls.add(List.of("analyze", file));
        }
        calls.add(List.of("--help"));
        calls.add(List.of("analyze", "--json", copy("/ropewalk/samples/thesis/matmul.sis", folder)));
        // The second reads what the first has cached.
        calls.addAll(Collections.nCopies(2, List.of("run", "--generate", sisal)));
        calls.add(List.of("verify", "--generate", "--np", "2", sisal));
        calls.add(List.of("verify", "--generate", "--target", "java", fortran));
        calls.add(List.of(
                "export", "--target", "openmp", "-o", folder.resolve("openmp").toString(), c));

        Cli cli = new Cli(
                new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false),
                new Launcher(new ProgramCache(folder)),
                new Clusters(folder, Connector.TERMINAL),
                file -> {});
        return calls.stream().filter(call -> cli.run(call) != 0).toList();
    }

    private static String copy(String resource, Path folder) throws IOException {
        Path file = folder.resolve(resource.substring(resource.lastIndexOf('/') + 1));
        try (InputStream text = Objects.requireNonNull(Rehearsal.class.getResourceAsStream(resource), resource)) {
            Files.copy(text, file, StandardCopyOption.REPLACE_EXISTING);
        }
        return file.toString();
    }
}
