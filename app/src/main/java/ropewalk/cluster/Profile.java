package ropewalk.cluster;

import java.util.HashMap;
import java.util.Map;
import ropewalk.cost.CostModel;
import ropewalk.export.Nodes;
import ropewalk.export.Site;
import ropewalk.export.Target;

/**
 * One cluster. It holds no secret.
 *
 * @param login how ssh reaches the first host or Slurm's login node; if empty, by the first host's name, or for Slurm
 *     not at all, as this computer is the login node
 * @param scratch where each run gets a folder; a relative path is in the home folder
 * @param measured what a test of the cluster found, for Java and for C
 */
public record Profile(String name, String login, String scratch, Site site, Map<Target, CostModel> measured) {
    public static final String USUAL_SCRATCH = "~/.ropewalk/runs";

    /** Throws {@link IllegalArgumentException}, with a message for the user. */
    public Profile {
        checkName(name);
        if (!login.matches("|\\w[\\w.@:/%\\[\\]-]*")) {
            throw new IllegalArgumentException("login is HOST, USER@HOST or ssh://USER@HOST:PORT, not '" + login + "'");
        }
        if (site.nodes() instanceof Nodes.Hosts hosts && hosts.entries().isEmpty()) {
            throw new IllegalArgumentException("a cluster of SSH hosts needs at least one host");
        }
        // Search paths are split at colons, and Slurm rewrites a log's path at the other two.
        if (!scratch.matches(site.nodes() instanceof Nodes.Slurm ? "[^:%\\\\\\p{Cntrl}]+" : "[^:\\p{Cntrl}]+")) {
            throw new IllegalArgumentException(
                    "scratch is a folder with no colon in its path, and for Slurm no % or \\, not '" + scratch + "'");
        }
        measured = Map.copyOf(measured);
    }

    static void checkName(String name) {
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,63}")) {
            throw new IllegalArgumentException(
                    "a cluster's name has letters, digits, spaces, '.', '_' and '-', so '" + name + "' will not do");
        }
    }

    /** Where ssh goes, or empty for this computer. */
    public String destination() {
        return login.isEmpty() && site.nodes() instanceof Nodes.Hosts hosts
                ? hosts.names().get(0)
                : login;
    }

    /** The costs to plan with: the measured ones, if there are any. */
    public CostModel costModel(Target target) {
        return measured.getOrDefault(target.runsAs(), CostModel.DEFAULT);
    }

    /** This profile with newer measurements for some targets. */
    public Profile with(Map<Target, CostModel> newer) {
        Map<Target, CostModel> all = new HashMap<>(measured);
        all.putAll(newer);
        return new Profile(name, login, scratch, site, all);
    }
}
