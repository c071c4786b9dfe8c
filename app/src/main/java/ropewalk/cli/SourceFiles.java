package ropewalk.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.Settings;
import ropewalk.source.Language;
import ropewalk.source.Source;

/** The files of a program, which every command takes. */
final class SourceFiles {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "SISAL (.sis), IF1 (.if1), C (.c), Fortran (.f, .f90) or the loop language (.loop).")
    private List<Path> paths = new ArrayList<>();

    List<Path> paths() {
        return paths;
    }

    Compiled compile(Settings settings) {
        return Compiled.of(
                paths.stream()
                        .filter(path -> !isLinked(path))
                        .map(UserFiles::source)
                        .toList(),
                settings);
    }

    /** The C files that supply a SISAL program's {@code %$c=} functions. */
    List<Source> cFiles() {
        return paths.stream().filter(this::isLinked).map(UserFiles::source).toList();
    }

    /** For a command that only SISAL has a use for. */
    static Compilation sisal(Compiled program, String what) {
        if (program instanceof Compilation compilation) {
            return compilation;
        }
        throw Failure.wrongCall(what + " is only for SISAL programs");
    }

    private boolean isLinked(Path path) {
        return languageOf(path) == Language.C
                && paths.stream().anyMatch(other -> !languageOf(other).isImperative());
    }

    private static Language languageOf(Path path) {
        return Language.ofFile(path.toString()).orElse(Language.SISAL);
    }
}
