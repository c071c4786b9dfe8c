package ropewalk.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
        paths.forEach(SourceFiles::refuseIfNoProgram);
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

    /** Any other unknown ending is taken for SISAL, whose errors would only puzzle here. */
    private static void refuseIfNoProgram(Path path) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        String cause = switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".in" -> "is input, not a program: put --input before it";
            case ".toml" -> "is not a program: if it is a plan, put --plan before it";
            case ".cpp", ".cc", ".cxx", ".hpp" -> "is C++, which Ropewalk does not read: put its loops in a .c file";
            default -> "";
        };
        if (!cause.isEmpty()) {
            throw Failure.wrongCall(path + " " + cause);
        }
    }

    private boolean isLinked(Path path) {
        return languageOf(path) == Language.C
                && paths.stream().anyMatch(other -> !languageOf(other).isImperative());
    }

    private static Language languageOf(Path path) {
        return Language.ofFile(path.toString()).orElse(Language.SISAL);
    }
}
