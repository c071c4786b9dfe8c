package ropewalk.export;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ropewalk.codegen.c.CSupport;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;

/** An export's README. */
final class Readme {
    private Readme() {}

    /** The command is the one that makes the export again. */
    static String of(Export export, Compiled compilation, Bundle code, String command) {
        String ranks = Integer.toString(compilation.settings().ranks());
        String file = find(code, "src/[^/]*");
        Map<String, String> blanks = new HashMap<>(Map.of(
                "name", new File(compilation.sources().get(0).name()).getName(),
                "entry", compilation.entryName(),
                "language", export.target().title(),
                "ranks", ranks,
                "file", file,
                "origin",
                        Resources.filled("origin.md", Map.of("command", command))
                                .strip()));
        if (export.library()) {
            blanks.put("header", find(code, "src/.*\\.h"));
            blanks.put("program", file.substring("src/".length(), file.lastIndexOf('.')));
            blanks.put("flags", String.join(" ", CSupport.FLAGS));
            return Resources.filled("c/library.md", blanks);
        }
        String spmd = export.target() == Target.SISAL
                ? Resources.filled("java/sisal.md", Map.of("spmd", find(code, "[^/]*\\.sis")))
                : "";
        blanks.put(
                "details",
                spmd + Resources.filled(export.target() == Target.C ? "c/details.md" : "java/details.md", blanks));
        blanks.put(
                "batch",
                code.files().containsKey("job.sbatch")
                        ? "`sbatch job.sbatch --input FILE --output FILE`, from this folder, submits it on " + ranks
                                + " ranks."
                        : "Call it from your batch script as `./run.sh $SLURM_NTASKS`.");
        return Resources.filled("README.md", blanks);
    }

    static String ofDropIn(Target target, ImperativeCompilation compilation, NativeProject project, String command) {
        List<String> build = new ArrayList<>(List.of(project.compiler().command, "-O3"));
        build.addAll(project.portableFlags());
        build.addAll(compilation.hasMain() ? List.of() : List.of("-c"));
        project.units().forEach(unit -> build.add(unit.startsWith("-") ? "./" + unit : unit));
        build.addAll(compilation.hasMain() ? List.of("-lm") : List.of());
        return Resources.filled(
                "dropin/README.md",
                Map.of(
                        "name", new File(compilation.sources().get(0).name()).getName(),
                        "target", target == Target.C ? "MPI" : target.title(),
                        "build", Words.join(build),
                        "script", compilation.hasMain() ? "./run.sh 4" : "./run.sh 4 YOUR-MAIN-FILE",
                        "parallel", DropInScript.workersOf(project),
                        "run",
                                switch (target) {
                                    case C -> "Start it with `mpirun -n RANKS`. Your own code runs once, on rank 0.";
                                    case OPENMP -> "`OMP_NUM_THREADS` sets the number of threads.";
                                    default ->
                                        "It runs on an accelerator if your compiler has one, and otherwise on the host.";
                                },
                        "origin",
                                Resources.filled("origin.md", Map.of("command", command))
                                        .strip()));
    }

    private static String find(Bundle code, String pattern) {
        return code.files().keySet().stream()
                .filter(name -> name.matches(pattern))
                .findFirst()
                .orElseThrow();
    }
}
