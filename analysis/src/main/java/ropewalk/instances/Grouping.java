package ropewalk.instances;

import java.util.Locale;

/** What the instances of one colour share. */
public enum Grouping {
    STATEMENT,
    /** A connected component of the dependences. */
    SLICE,
    /** What runs between two barriers. */
    TIME_STEP,
    TILE,
    /** Who runs it: by the distribution, or else with the iterations of each parallel loop dealt in blocks. */
    RANK;

    public String noun() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
