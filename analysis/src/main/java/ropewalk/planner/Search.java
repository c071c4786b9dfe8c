package ropewalk.planner;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import ropewalk.plan.Spread;

/** Keeps the cheapest of the assignments of spreads to nests that it is shown. On a tie the earlier one stays. */
final class Search {
    /** Estimates that differ by less than this are the same but for rounding. */
    private static final double TIE = 1e-9;

    private final Prices prices;
    private int budget;
    private Map<String, Spread> best;
    private double bestSeconds;

    /** Starts from one assignment, and weighs at most {@code budget} more. */
    Search(Prices prices, Map<String, Spread> start, int budget) {
        this.prices = prices;
        this.budget = budget;
        this.best = start;
        this.bestSeconds = prices.of(start, Double.POSITIVE_INFINITY);
    }

    Map<String, Spread> best() {
        return best;
    }

    /** Tries the best assignment with some nests changed, and says whether that is better. */
    boolean attempt(Map<String, Spread> changes) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        if (best.entrySet().containsAll(changes.entrySet()) || budget-- <= 0) {
            return false;
        }
        Map<String, Spread> changed = new HashMap<>(best);
        changed.putAll(changes);
        double toBeat = bestSeconds * (1 - TIE);
        double seconds = prices.of(changed, toBeat);
        if (seconds < toBeat) {
            best = changed;
            bestSeconds = seconds;
        }
        return seconds < toBeat;
    }

    /** Descends from another assignment, which may itself be worse than the best, and keeps the outcome if it is better. */
    void descendFrom(Map<String, Spread> changes, Map<String, List<Spread>> options) {
        if (budget > 0) {
            Map<String, Spread> start = new HashMap<>(best);
            start.putAll(changes);
            Search other = new Search(prices, start, budget);
            other.descend(options);
            budget = Math.max(1, other.budget);
            attempt(other.best);
        }
    }

    /** Tries every combination. */
    void exhaust(List<Map.Entry<String, List<Spread>>> undecided, Map<String, Spread> decided) {
        if (undecided.isEmpty()) {
            attempt(decided);
            return;
        }
        for (Spread spread : undecided.get(0).getValue()) {
            decided.put(undecided.get(0).getKey(), spread);
            exhaust(undecided.subList(1, undecided.size()), decided);
        }
    }

    /** Changes one nest at a time for as long as that helps. */
    void descend(Map<String, List<Spread>> options) {
        boolean improved = true;
        while (improved) {
            improved = false;
            for (Map.Entry<String, List<Spread>> nest : options.entrySet()) {
                for (Spread spread : nest.getValue()) {
                    improved |= attempt(Map.of(nest.getKey(), spread));
                }
            }
            improved &= options.size() > 1;
        }
    }
}
