package ropewalk.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The call with no command, and the help for all of them. */
@Command(
        name = "ropewalk",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = OpenCommand.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Shows how the loops of SISAL, C and Fortran are spread over processors, and runs the result."
                + "%nWith no command, opens the workbench.",
        commandListHeading = "%nCommands:%n",
        footerHeading = "%nExamples:%n",
        footer = {
            "  ropewalk jacobi.sis                              open a file in the workbench",
            "  ropewalk analyze jacobi.sis                      see how its loops are distributed, and why",
            "  ropewalk run jacobi.sis --np 4 < jacobi.in       run it on four ranks",
            "  ropewalk verify jacobi.sis --generate            check a run against the interpreter",
            "  ropewalk analyze heat.c                          see dependences and schedules in C",
            "  ropewalk verify heat.f90 --generate              check a parallel version of Fortran",
            "  ropewalk export heat.c --target openmp -o omp    write the C again, with OpenMP",
            "  ropewalk tune heat.c --param n=2000              time schedules, and keep the fastest",
            "  ropewalk run --help                              the options of one command",
            "%nExit status: 0 success, 1 a fault in the program, its input or its run, 2 a wrong call."
        })
final class OpenCommand implements Runnable {
    private final Consumer<@Nullable Path> workbench;

    /** Several are taken, so that a mistyped command is named, and not the file after it. */
    @Parameters(paramLabel = "FILE", description = "The file to open in the workbench.", hideParamSyntax = true)
    private List<Path> files = new ArrayList<>();

    OpenCommand(Consumer<@Nullable Path> workbench) {
        this.workbench = workbench;
    }

    @Override
    public void run() {
        Path file = files.isEmpty() ? null : files.get(0);
        if (file != null && !Files.exists(file)) {
            throw Failure.wrongCall(
                    "there is no command or file '" + file + "'. The commands are listed by 'ropewalk --help'.");
        }
        if (files.size() > 1) {
            throw Failure.wrongCall("the workbench opens one file. A command goes before its files.");
        }
        if (file != null) {
            UserFiles.source(file);
        }
        try {
            workbench.accept(file);
        } catch (UnsupportedOperationException e) {
            // This is how JavaFX says that it finds no display, or no toolkit to draw with.
            throw Failure.fault("cannot open the workbench, which needs a display (" + e.getMessage()
                    + "). The commands work without one: see 'ropewalk --help'.");
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = OpenCommand.class.getPackage().getImplementationVersion();
            return new String[] {"Ropewalk " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
