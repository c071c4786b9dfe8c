package ropewalk.tune;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Proposes tile sizes: long strides along one loop at a time from the best so far, then short ones, then two loops at once. */
final class Neighbourhood {
    private static final List<Integer> LADDER =
            List.of(1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024, 4096);
    private static final List<Integer> STRIDES = List.of(4, -4, 2, -2, 1, -1, LADDER.size(), -LADDER.size());

    private Neighbourhood() {}

    /** A loop with no size is whole within its tile, which the largest size comes close to. */
    static List<Integer> padded(List<Integer> tile, int loops) {
        return Stream.concat(tile.stream(), Stream.generate(() -> LADDER.get(LADDER.size() - 1)))
                .limit(Math.max(loops, tile.size()))
                .toList();
    }

    /** The most promising sizes that have not been tried, if any are left. */
    static Optional<List<Integer>> next(List<Integer> best, Set<List<Integer>> tried) {
        Stream<List<Integer>> twoAway = around(best).flatMap(Neighbourhood::around);
        return Stream.concat(around(best), twoAway)
                .filter(tile -> !tried.contains(tile))
                .findFirst();
    }

    private static Stream<List<Integer>> around(List<Integer> tile) {
        return STRIDES.stream()
                .flatMap(stride -> IntStream.range(0, tile.size()).mapToObj(loop -> {
                    List<Integer> moved = new ArrayList<>(tile);
                    int found = Collections.binarySearch(LADDER, tile.get(loop));
                    int rung = (found < 0 ? -found - 1 : found) + stride;
                    moved.set(loop, LADDER.get(Math.max(0, Math.min(rung, LADDER.size() - 1))));
                    return List.copyOf(moved);
                }));
    }
}
