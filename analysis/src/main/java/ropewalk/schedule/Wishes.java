package ropewalk.schedule;

import java.util.List;

/**
 * What the user asks of a region's schedule.
 *
 * @param tile the size of a tile along each tiled loop, outermost first; empty leaves it to the scheduler
 * @param tileOrder the loops within a tile, by the names of their counters; empty leaves it to the scheduler
 * @param regroup whether floating-point sums and products may be regrouped
 */
public record Wishes(Strategy strategy, List<Integer> tile, List<String> tileOrder, boolean regroup) {
    public static final Wishes NONE = new Wishes(Strategy.AUTO, List.of(), List.of(), false);
}
