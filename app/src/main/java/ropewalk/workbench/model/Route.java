package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ropewalk.cluster.Clusters;
import ropewalk.cluster.Progress;
import ropewalk.cluster.Submission;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.export.Export;
import ropewalk.export.Nodes;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.launch.Execution;
import ropewalk.launch.Launcher;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** The language and the place of a run, fixed at one moment so that a background thread can work on it. */
record Route(Target target, Place place, List<Path> cFiles, Launcher launcher, Clusters clusters) {
    /** Slow. The listener is told of stages and of printed lines, on a background thread. */
    Execution prepare(Compiled compilation, List<String> options, Consumer<Progress> listener) {
        export(target, false, cFiles, Site.HERE).check(compilation);
        if (place instanceof Place.Cluster cluster) {
            Export export = export(target, false, cFiles, cluster.profile().site());
            return clusters.prepare(cluster.profile(), Submission.of(compilation, export, options), listener);
        }
        return launcher.prepare(
                compilation,
                export(target, false, cFiles, Site.HERE),
                ((Place.Local) place).engine(),
                options,
                line -> listener.accept(new Progress(Progress.Stage.OUTPUT, line)));
    }

    /** Slow. Present if the run is of the user's own main program with its drop-ins, and not of one kernel. */
    Optional<ImperativeCompilation> wholeProgram(Compiled compilation) {
        return Export.of(target, Site.HERE).wholeProgram(compilation).filter(program -> !isRemote());
    }

    /** Reads the C files, which only the target C uses. */
    static Export export(Target target, boolean library, List<Path> cFiles, Site site) {
        List<Source> sources = new ArrayList<>();
        for (Path file : target == Target.C ? cFiles : List.<Path>of()) {
            try {
                sources.add(Source.read(file));
            } catch (IOException e) {
                throw new CompileError(Span.NONE, "cannot read " + file + ": " + Failures.describe(e));
            }
        }
        return new Export(target, library, sources, site);
    }

    boolean isRemote() {
        return place instanceof Place.Cluster;
    }

    boolean isQueued() {
        return place instanceof Place.Cluster cluster
                && cluster.profile().site().nodes() instanceof Nodes.Slurm;
    }

    /** The stages that such a run goes through; none on this computer. */
    List<Progress.Stage> stages() {
        if (!(place instanceof Place.Cluster cluster)) {
            return List.of();
        }
        return Stream.of(Progress.Stage.values())
                .filter(stage -> switch (stage) {
                    case CONNECTING -> !cluster.profile().destination().isEmpty();
                    case QUEUED -> isQueued();
                    case OUTPUT -> false;
                    default -> true;
                })
                .toList();
    }

    /** Such as {@code " of hpc, in C"}, to follow a number of ranks. */
    String describe() {
        return (isRemote() ? " of " + place.title() : "") + (target == Target.JAVA ? "" : ", in " + target.title());
    }
}
