package ropewalk.cluster;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import ropewalk.launch.ExportedRun;
import ropewalk.launch.RunReport;
import ropewalk.launch.shell.Shell;
import ropewalk.launch.shell.Workspace;

/** Brings home what a run made. */
final class Results {
    private Results() {}

    /** What the cluster calls a run's .npy result, counted from 0 in the order of the options. */
    static String npyName(int index) {
        return "result-" + index + ".npy";
    }

    static RunReport fetch(
            Workspace workspace,
            ExportedRun run,
            int status,
            List<Path> npyOutputs,
            OutputStream output,
            Consumer<Progress> listener)
            throws IOException {
        if (status == 0) {
            listener.accept(new Progress(Progress.Stage.FETCHING, "fetching the results"));
            for (int k = 0; k < npyOutputs.size(); k++) {
                download(workspace.shell(), npyName(k), npyOutputs.get(k));
            }
        }
        return run.collect(workspace, status, output);
    }

    /** A transfer that breaks off leaves an earlier file as it was. */
    private static void download(Shell shell, String name, Path file) throws IOException {
        Path partial = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID() + ".partial");
        try {
            try (OutputStream content = new FileOutputStream(partial.toFile())) {
                shell.download(name, content);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
