package ropewalk.cluster;

import java.io.File;
import java.util.List;
import ropewalk.compile.Compiled;
import ropewalk.export.Bundle;
import ropewalk.export.Export;

/**
 * What to run on a cluster.
 *
 * @param title what a list of jobs calls it
 * @param project an export for the cluster's site and this number of ranks
 * @param options further options of the program, such as {@code --trace}; files of {@code --npy} and
 *     {@code --npy-out} are on this computer
 */
public record Submission(String title, Bundle project, int ranks, List<String> options) {
    /** The export must be for the cluster's site. */
    public static Submission of(Compiled compilation, Export export, List<String> options) {
        return new Submission(
                new File(compilation.sources().get(0).name()).getName(),
                export.runnable(compilation),
                compilation.settings().ranks(),
                options);
    }
}
