package ropewalk.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;

/** The files of a program, which every command takes. */
final class SourceFiles {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "SISAL sources (.sis) or IF1 files (.if1).")
    private List<Path> paths = new ArrayList<>();

    List<Path> paths() {
        return paths;
    }

    Compilation compile(Settings settings) {
        return new Compilation(paths.stream().map(UserFiles::source).toList(), settings);
    }
}
