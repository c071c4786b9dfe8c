package ropewalk.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.source.Source;

/** The files of a program, which every command takes. */
final class SourceFiles {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "SISAL sources (.sis) or IF1 files (.if1); for --target c, also C files (.c, .h).")
    private List<Path> paths = new ArrayList<>();

    List<Path> paths() {
        return paths;
    }

    Compilation compile(Settings settings) {
        List<Source> sources =
                paths.stream().filter(path -> !isC(path)).map(UserFiles::source).toList();
        if (sources.isEmpty()) {
            throw Failure.wrongCall("C files only supply a program's %$c= functions: give its .sis or .if1 file too");
        }
        return new Compilation(sources, settings);
    }

    List<Source> cFiles() {
        return paths.stream().filter(SourceFiles::isC).map(UserFiles::source).toList();
    }

    private static boolean isC(Path path) {
        return path.toString().endsWith(".c") || path.toString().endsWith(".h");
    }
}
