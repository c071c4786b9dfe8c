package ropewalk.schedule;

import java.util.List;
import ropewalk.scop.Scop;

/** What came of trying one method on a region. */
public sealed interface Attempt {
    Strategy strategy();

    /** A few words, such as "wavefronts of skewed tiles". */
    String method();

    /**
     * A schedule.
     *
     * @param scop the region that was asked about, or one that does the same with its temporaries expanded
     * @param tile the sizes that were used, if it is tiled
     * @param explanation sentences on how it was found, which say so if they rest on an approximation
     */
    record Scheduled(
            Strategy strategy, String method, Scop scop, Schedule tree, List<Integer> tile, List<String> explanation)
            implements Attempt {}

    /** The reason is a clause in the user's terms. */
    record Refused(Strategy strategy, String method, String reason) implements Attempt {}
}
