package ropewalk.cli;

import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import ropewalk.cluster.Clusters;
import ropewalk.cluster.Profile;
import ropewalk.compile.Compiled;
import ropewalk.compile.Settings;
import ropewalk.export.Export;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.launch.EngineKind;

/** The options that decide the language of the generated code, and where it runs. */
final class TargetOptions {
    @Option(
            names = "--target",
            paramLabel = "java|c|openmp|openacc|sisal",
            description = "Java (the default), C with MPI, OpenMP, OpenACC, or SPMD SISAL.")
    private Target target = Target.JAVA;

    @Option(names = "--cluster", paramLabel = "NAME", description = "For this cluster, and with its measured costs.")
    private @Nullable String cluster;

    private @Nullable Profile profile;

    Target target() {
        return target;
    }

    /** Known once the program is compiled. */
    Optional<Profile> profile() {
        return Optional.ofNullable(profile);
    }

    /** Compiles with the cluster's costs. The compiler is given the number of ranks to use if the call names none. */
    Compiled compile(Clusters clusters, IntFunction<Compiled> compiler) {
        String name = cluster;
        if (name == null) {
            return compiler.apply(
                    target.sharesMemory() ? Runtime.getRuntime().availableProcessors() : Settings.DEFAULT.ranks());
        } else if (target.sharesMemory()) {
            throw Failure.wrongCall(target.title() + " runs on one machine: for a cluster, use --target c or java");
        }
        Profile loaded = UserFiles.profile(clusters, name);
        profile = loaded;
        Compiled compilation = compiler.apply(loaded.site().nodes().capacity().orElse(Settings.DEFAULT.ranks()));
        return compilation.with(compilation.settings().withCostModel(loaded.costModel(target)));
    }

    /** Whether the program runs as Java on this computer, which is where an engine can be chosen. */
    boolean isLocalJava() {
        return target.runsAs() == Target.JAVA && cluster == null;
    }

    EngineKind engine(@Nullable EngineKind given) {
        if (given != null && !isLocalJava()) {
            throw Failure.wrongCall("--engine is for Java on this computer: C uses MPI, and a cluster MPJ Express");
        }
        return Objects.requireNonNullElse(given, EngineKind.EMBEDDED);
    }

    Export export(SourceFiles files, boolean library) {
        return new Export(
                target, library, files.cFiles(), profile().map(Profile::site).orElse(Site.HERE));
    }
}
