package ropewalk.cli;

import java.util.List;
import java.util.Optional;
import ropewalk.cluster.Clusters;
import ropewalk.cluster.Profile;
import ropewalk.cluster.Submission;
import ropewalk.compile.Compiled;
import ropewalk.export.Export;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Execution;
import ropewalk.launch.Launcher;

/** Where a command can run a program: on this computer, or on a cluster. Progress goes to standard error. */
record Places(Terminal terminal, Launcher launcher, Clusters clusters) {
    Execution prepare(
            Compiled compilation, Export export, Optional<Profile> cluster, EngineKind engine, List<String> options) {
        return cluster.isPresent()
                ? clusters.prepare(cluster.get(), Submission.of(compilation, export, options), terminal::tell)
                : launcher.prepare(compilation, export, engine, options, terminal.err()::println);
    }
}
