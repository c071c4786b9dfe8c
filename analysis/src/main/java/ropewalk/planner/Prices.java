package ropewalk.planner;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import ropewalk.cost.Estimator;
import ropewalk.nest.Site;
import ropewalk.plan.Assembler;
import ropewalk.plan.Spread;

/** The model's seconds for assignments of spreads to nests. Searches meet the same ones often, so it remembers them. */
final class Prices {
    private final Assembler assembler;
    private final Estimator estimator;
    private final Predicate<Site> waits;
    private final Map<Map<String, Spread>, Double> atLeast = new HashMap<>();

    /** Latency counts at the sites {@code waits}. */
    Prices(Assembler assembler, Estimator estimator, Predicate<Site> waits) {
        this.assembler = assembler;
        this.estimator = estimator;
        this.waits = waits;
    }

    /** Exact if it is less than {@code enough}. The assignment must not be changed afterwards. */
    double of(Map<String, Spread> spreads, double enough) {
        double known = atLeast.getOrDefault(spreads, 0.0);
        if (known >= enough) {
            return known;
        }
        double seconds = estimator.seconds(assembler.assemble(spreads), waits, enough);
        atLeast.put(spreads, seconds);
        return seconds;
    }
}
