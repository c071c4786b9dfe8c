package ropewalk.launch;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import ropewalk.export.Bundle;
import ropewalk.launch.shell.Connector;
import ropewalk.launch.shell.Shell;
import ropewalk.launch.shell.Workspace;
import ropewalk.runtime.FibreWriter.Digits;

/** A C project, built in the cache and run with this computer's mpirun. */
record MpiRun(ProgramCache cache, Bundle project, int ranks, List<String> options, Consumer<String> log)
        implements Execution {
    @Override
    public RunReport run(InputStream input, String inputName, Digits digits, OutputStream output) {
        return ExportedRun.withInput(input, file -> {
            Path folder = cache.folderOf(project);
            try (Shell shell = Connector.TERMINAL.open("", 0)) {
                Workspace workspace = Workspace.create(shell, System.getProperty("java.io.tmpdir"), log);
                List<String> command = new ArrayList<>(List.of(
                        "env",
                        "ROPEWALK_HOSTS=",
                        "ROPEWALK_OBJECTS=" + folder.getParent(),
                        "OMPI_MCA_orte_execute_quiet=1",
                        folder.resolve("run.sh").toString(),
                        Integer.toString(ranks)));
                command.addAll(ExportedRun.send(
                        workspace,
                        file,
                        digits,
                        NpyFiles.renamed(
                                options,
                                (path, written) -> path.toAbsolutePath().toString())));
                return new ExportedRun(ranks, inputName).collect(workspace, workspace.execute(command), output);
            }
        });
    }
}
