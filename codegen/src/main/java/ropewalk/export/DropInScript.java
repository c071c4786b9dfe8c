package ropewalk.export;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ropewalk.compile.ImperativeCompilation;

/** The run.sh of an export that is the user's own files. */
final class DropInScript {
    private DropInScript() {}

    static String of(ImperativeCompilation compilation, NativeProject project) {
        NativeProject.Compiler compiler = project.compiler();
        List<String> flags = Stream.concat(
                        project.portableFlags().stream(),
                        project.flags().stream().filter(flag -> flag.startsWith("-I")))
                .toList();
        return Resources.filled(
                "dropin/run.sh",
                Map.of(
                        "units",
                        Words.join(project.units()),
                        "flags",
                        Words.join(flags),
                        "main",
                        compilation.hasMain() ? "yes" : "no",
                        "parallel",
                        workersOf(project),
                        "compiler",
                        compiler.command,
                        "variable",
                        compiler.variable,
                        "flagsVariable",
                        compiler.flagsVariable));
    }

    static String workersOf(NativeProject project) {
        return project.compiler() == NativeProject.Compiler.MPI ? "ranks" : "threads";
    }
}
