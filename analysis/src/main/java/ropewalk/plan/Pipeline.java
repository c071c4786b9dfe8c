package ropewalk.plan;

import java.util.List;
import java.util.Set;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.nest.Site;

/**
 * A sequential loop that is tiled through time. Its nests are put off, and each row then goes through several of their
 * runs while it is in the cache. A row that a message carries is computed before it is sent, so the messages are just
 * those of the loop as it was written.
 *
 * @param stages the nests that are put off, which all have the same rows on each rank
 * @param readings the other statements that need only a few rows of what is put off
 * @param deferred the variables that may hold an array with rows yet to be computed
 */
public record Pipeline(Statement.While loop, List<Stage> stages, List<Reading> readings, Set<Variable> deferred) {
    /** A nest, with what it reads of the deferred arrays. */
    public record Stage(Site.OfNest site, RowsRead rows) {}

    public record Reading(Site.Reading site, RowsRead rows) {}

    /** How far from its own index a row of any stage reads. */
    public int reach() {
        return stages.stream().mapToInt(stage -> stage.rows().reach()).max().orElseThrow();
    }
}
