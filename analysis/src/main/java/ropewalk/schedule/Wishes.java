package ropewalk.schedule;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/**
 * What the user asks of a region's schedule.
 *
 * @param tile the size of a tile along each loop, outermost first. A size of 1 keeps its loop outside the tiles, and
 *     loops past the last size stay whole inside them. Empty leaves it to the scheduler.
 * @param tileOrder the loops within a tile, by the names of their counters; empty leaves it to the scheduler
 * @param regroup whether floating-point sums and products may be regrouped
 * @param plain whether to do without tiles and other aids to locality, unless the strategy names them
 */
public record Wishes(Strategy strategy, List<Integer> tile, List<String> tileOrder, boolean regroup, boolean plain) {
    public static final Wishes NONE = new Wishes(Strategy.AUTO, List.of(), List.of(), false);

    /** Keeps a tile's bounds far from the limits of a 32-bit counter. */
    private static final int LARGEST_TILE = 1 << 20;

    public Wishes(Strategy strategy, List<Integer> tile, List<String> tileOrder, boolean regroup) {
        this(strategy, tile, tileOrder, regroup, false);
    }

    /** What makes these nonsense for any region, as a clause. */
    public Optional<String> problem() {
        if (new HashSet<>(tileOrder).size() < tileOrder.size()) {
            return Optional.of("the order " + String.join(", ", tileOrder) + " names a loop twice");
        }
        return tile.stream()
                .filter(size -> size < 1 || size > LARGEST_TILE)
                .findFirst()
                .map(size -> "a tile size must be from 1 to " + LARGEST_TILE + ", and " + size + " is not");
    }
}
