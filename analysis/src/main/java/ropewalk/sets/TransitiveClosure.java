package ropewalk.sets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Computes R⁺. The ends of the pieces fall into groups that share no point, such as the statements of a loop nest, and
 * Floyd–Warshall over those groups leaves only paths from a group to itself to be closed (Kelly, Pugh, Rosser and
 * Shpeisman, 1996). These are sums of distances if that is provably exact, or else compositions if those come to rest,
 * or else the sums as an approximation.
 */
final class TransitiveClosure {
    private static final long STEPS = 4_000_000;
    private static final long STEPS_FOR_EXACTNESS = 1_500_000;
    private static final int SQUARINGS = 4;
    private static final int MOST_PIECES = 16;

    record Result(List<Piece> pieces, boolean exact) {}

    private final PairAlgebra algebra;

    /** Pays for what only makes a result exact, or shows that it is, so that running out loses nothing else. */
    private final PairAlgebra spare;

    TransitiveClosure(int parameters, int length) {
        algebra = new PairAlgebra(parameters, length, new Budget(STEPS));
        spare = new PairAlgebra(parameters, length, new Budget(STEPS_FOR_EXACTNESS));
    }

    Result close(List<Piece> steps) {
        PairAlgebra fresh = new PairAlgebra(algebra.parameters(), algebra.length(), new Budget());
        List<Piece> forwards = fresh.forwards();
        boolean runsForwards = fresh.isSubset(steps, forwards);
        try {
            Result result = byGroups(algebra.coalesce(steps));
            if (result.exact) {
                return result;
            }
            List<Piece> pieces = runsForwards ? algebra.intersect(result.pieces, forwards) : result.pieces;
            return new Result(pieces, isExact(steps, pieces));
        } catch (BudgetExceeded tooHard) {
            return new Result(runsForwards ? forwards : List.of(Piece.universe(fresh.free())), false);
        }
    }

    private Result byGroups(List<Piece> steps) {
        int[] group = groups(steps);
        int size = group.length;
        Map<Integer, List<Piece>> paths = new TreeMap<>();
        for (int index = 0; index < steps.size(); index++) {
            paths.computeIfAbsent(group[2 * index] * size + group[2 * index + 1], unused -> new ArrayList<>())
                    .add(steps.get(index));
        }
        int[] names = Arrays.stream(group).distinct().toArray();
        boolean exact = true;
        for (int via : names) {
            Result loops = closeGroup(paths.getOrDefault(via * size + via, List.of()));
            exact &= loops.exact;
            paths.put(via * size + via, loops.pieces);
            Map<Integer, List<Piece>> known = new TreeMap<>(paths);
            for (int from : names) {
                List<Piece> arriving = known.getOrDefault(from * size + via, List.of());
                if (from != via) {
                    arriving = algebra.union(arriving, algebra.andThen(arriving, loops.pieces));
                    paths.put(from * size + via, arriving);
                }
                for (int to : names) {
                    if (to != via) {
                        List<Piece> leaving = known.getOrDefault(via * size + to, List.of());
                        paths.merge(from * size + to, algebra.andThen(arriving, leaving), algebra::union);
                    }
                }
            }
        }
        return new Result(paths.values().stream().flatMap(List::stream).toList(), exact);
    }

    /** Numbers the domain of piece p at 2p and its range at 2p + 1, alike where they are linked by overlaps. */
    private int[] groups(List<Piece> steps) {
        List<Piece> ends = new ArrayList<>();
        for (Piece step : steps) {
            ends.add(algebra.end(step, false, false));
            ends.add(algebra.end(step, true, false));
        }
        int[] group = Rows.shift(ends.size(), 0, 0);
        for (int later = 0; later < group.length; later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                int kept = group[earlier];
                int merged = group[later];
                if (kept != merged
                        && !ends.get(earlier).intersect(ends.get(later)).isEmpty(algebra.budget())) {
                    Arrays.setAll(group, index -> group[index] == merged ? kept : group[index]);
                }
            }
        }
        return group;
    }

    private Result closeGroup(List<Piece> steps) {
        if (ifAffordable(() -> spare.isSubset(spare.andThen(steps, steps), steps))
                .orElse(false)) {
            return new Result(steps, true);
        }
        List<Piece> sums = DistanceSums.paths(steps, algebra);
        if (isExact(steps, sums)) {
            return new Result(sums, true);
        }
        return ifAffordable(() -> composed(steps)).flatMap(result -> result).orElse(new Result(sums, false));
    }

    /** Closes each piece alone where that is exact, then doubles the length of the paths until nothing is new. */
    private Optional<Result> composed(List<Piece> steps) {
        List<Piece> paths = steps;
        for (Piece step : steps) {
            List<Piece> sums = DistanceSums.paths(List.of(step), spare);
            if (isExact(List.of(step), sums)) {
                paths = spare.union(paths, sums);
            }
        }
        for (int round = 0; round < SQUARINGS && paths.size() <= MOST_PIECES; round++) {
            List<Piece> longer = spare.andThen(paths, paths);
            if (spare.isSubset(longer, paths)) {
                return Optional.of(new Result(paths, true));
            }
            paths = spare.union(paths, longer);
        }
        return Optional.empty();
    }

    /** If T ⊇ R⁺ and T ⊆ R ∪ T·R, each pair of T unwinds step by step into a path, provided that the unwinding ends. */
    private boolean isExact(List<Piece> steps, List<Piece> closure) {
        return ifAffordable(() -> spare.isSubset(closure, spare.union(steps, spare.andThen(closure, steps)))
                        && spare.hasFinitePaths(steps, closure))
                .orElse(false);
    }

    private static <T> Optional<T> ifAffordable(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (BudgetExceeded tooHard) {
            return Optional.empty();
        }
    }
}
