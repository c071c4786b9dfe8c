package ropewalk.cli;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.cluster.Clusters;
import ropewalk.compile.Compiled;
import ropewalk.export.Bundle;
import ropewalk.export.Export;

@Command(
        name = "export",
        description = "Write the SPMD program as a project that builds and runs without Ropewalk.",
        footer = {
            "  ropewalk export jacobi.sis -o jacobi-java && jacobi-java/run.sh 4 < jacobi.in",
            "  ropewalk export jacobi.sis -o jacobi-c --target c --cluster hpc",
            "  ropewalk export jacobi.sis -o solver --target c --library"
        })
final class ExportCommand implements Runnable {
    private final Terminal terminal;
    private final Clusters clusters;

    @Mixin
    private SourceFiles files = new SourceFiles();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            required = true,
            description = "The folder to write to.")
    private Path folder = Path.of("");

    @Option(names = "--library", description = "For C: a header and no main, to call from your own MPI program.")
    private boolean library;

    @Option(names = "--force", description = "Replace files that are in the way.")
    private boolean force;

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Mixin
    private PlanOptions plan = new PlanOptions();

    ExportCommand(Terminal terminal, Clusters clusters) {
        this.terminal = terminal;
        this.clusters = clusters;
    }

    @Override
    public void run() {
        Compiled compilation = target.compile(clusters, ranks -> plan.compile(files, ranks));
        Export export = target.export(files, library).check(compilation);
        terminal.err().print(Terminal.remarksOn(compilation, export.sisal(compilation)));
        try {
            export.project(compilation).writeTo(folder, force);
        } catch (Bundle.Occupied e) {
            throw Failure.wrongCall(e.getMessage() + ". Nothing was written: choose another folder, or add --force.");
        } catch (IOException e) {
            throw UserFiles.unwritable(folder, e);
        }
        terminal.err().println("exported to " + folder + ": see its README.md");
    }
}
