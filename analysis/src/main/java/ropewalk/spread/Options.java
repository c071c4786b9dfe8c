package ropewalk.spread;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ropewalk.choice.Pins;
import ropewalk.dependence.Dependences;
import ropewalk.mapping.Partition;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Schedule;
import ropewalk.scheduler.Scheduler;
import ropewalk.scop.Scop;
import ropewalk.sets.Allowance;
import ropewalk.sets.BudgetExceeded;

/** Works out and prices the ways to spread one region's schedules, each once. It is for one thread at a time. */
final class Options {
    /** A later schedule must promise to take no more than this share of the time. */
    static final double MARGIN = 0.9;
    /** Each convex piece of a transfer gets loops of its own, and thousands would take minutes to generate. */
    private static final int MOST_PIECES = 500;

    /** Sweeps that fetch their arrays from memory each time take about so much longer. */
    private static final double FROM_MEMORY = 2;

    /** Generated code serves every size, so a region stays on rank 0 only if it would lose at this one too. */
    private static final long LARGE = 1000;

    private record Variant(Pins pins, boolean across) {}

    private final Allowance weighing = new Allowance(2 * Allowance.STAGE);
    private final Scheduler scheduler;
    private final Dependences dependences;
    private final int ranks;
    private final Map<String, Long> sizes;
    private final IdentityHashMap<Scop, DataFlow> flows = new IdentityHashMap<>();
    private final IdentityHashMap<Scheduled, Map<Variant, Option>> derived = new IdentityHashMap<>();

    private final IdentityHashMap<Option.Spread, Optional<Handover>> handovers = new IdentityHashMap<>();

    Options(Scheduler scheduler, Dependences dependences, int ranks, Map<String, Long> sizes) {
        this.scheduler = scheduler;
        this.dependences = dependences;
        this.ranks = ranks;
        this.sizes = sizes;
    }

    /** A wavefront is cut whichever way is cheaper. */
    Option of(Scheduled scheduled, Pins under) {
        Option straight = of(scheduled, under, false);
        return under.matrix() == null
                        && straight instanceof Option.Spread one
                        && MARGIN * one.cost().seconds() > secondsOf(scheduled) / ranks
                        && one.distribution().phases().stream().anyMatch(Phase::isWavefront)
                        && of(scheduled, under, true) instanceof Option.Spread other
                        && other.cost().seconds() < one.cost().seconds()
                ? other
                : straight;
    }

    Option of(Scheduled scheduled, Pins under, boolean across) {
        // All the options that nobody asked for share one allowance.
        Allowance allowance = under.matrix() == null ? weighing : new Allowance(2 * Allowance.STAGE);
        return derived.computeIfAbsent(scheduled, key -> new HashMap<>())
                .computeIfAbsent(
                        new Variant(under, across), key -> allowance.pay(() -> derive(scheduled, under, across)));
    }

    private Option derive(Scheduled scheduled, Pins under, boolean across) {
        try {
            DataFlow flow = flows.computeIfAbsent(scheduled.scop(), scop -> new DataFlow(scop, dependences));
            Distribution blocks = Derivation.of(scheduled, flow, under, across);
            if (piecesSent(blocks) > MOST_PIECES) {
                return new Option.Refused("its ranks would have too many different things to send");
            }
            Estimator estimator = new Estimator(blocks, sizesFor(blocks, 0), ranks, secondsOf(scheduled));
            Distribution mapped = under.mapping() == null
                    ? estimator.mapped(blocks, () -> under.matrix() == null || mayCycle(blocks, flow))
                    : blocks;
            return new Option.Spread(mapped, estimator.costOf(mapped));
        } catch (Unspreadable refusal) {
            return new Option.Refused(String.valueOf(refusal.getMessage()));
        } catch (BudgetExceeded tooHard) {
            return new Option.Refused("what its ranks must send each other is too hard to work out");
        }
    }

    private static boolean mayCycle(Distribution distribution, DataFlow flow) {
        return distribution.phases().stream()
                .filter(Phase::isSpread)
                .allMatch(phase -> new Rounds(flow, phase.placements(), phase.depth(), phase.dimensions())
                        .obstacle()
                        .isEmpty());
    }

    private static int piecesSent(Distribution distribution) {
        return distribution.phases().stream()
                .flatMap(phase -> distribution.stepOf(phase).exchange().parts().stream())
                .mapToInt(part -> part.scanned().pieceCount())
                .sum();
    }

    /** On one rank. The scheduler's estimate does not tell tiles in space from tiles through time. */
    double secondsOf(Scheduled scheduled) {
        boolean losesReuse = isTiledThroughTime(scheduler.chosen()) && !isTiledThroughTime(scheduled);
        return scheduler.secondsOf(scheduled) * (losesReuse && !scheduled.tile().isEmpty() ? FROM_MEMORY : 1);
    }

    private static boolean isTiledThroughTime(Scheduled scheduled) {
        return !scheduled.tile().isEmpty()
                && scheduled
                        .tree()
                        .subtrees()
                        .anyMatch(tree -> tree instanceof Schedule.Loop loop && loop.role() == Schedule.Role.TIME_STEP);
    }

    /** A bound of an array that is only a parameter here is taken to cut nothing off. */
    private Map<String, Long> sizesFor(Distribution distribution, long least) {
        long largest = sizes.values().stream().reduce(LARGE, Math::max);
        Map<String, Long> all = new HashMap<>();
        distribution
                .scop()
                .parameters()
                .keySet()
                .forEach(name -> all.put(name, Math.max(least, sizes.getOrDefault(name, largest))));
        return all;
    }

    List<Partition> partitionsOf(Distribution distribution) {
        return distribution.templates().stream()
                .map(template -> template.at(sizesFor(distribution, 0), ranks))
                .toList();
    }

    Optional<Handover> handoverOf(Option.Spread spread) {
        return handovers.computeIfAbsent(
                spread,
                key -> Handover.of(spread, sizesFor(spread.distribution(), 0), ranks, secondsOf(scheduler.chosen())));
    }

    /** Whether it is quicker than rank 0 alone. */
    boolean pays(Option.Spread spread) {
        double alone = secondsOf(scheduler.chosen());
        if (spread.cost().seconds() < alone) {
            return true;
        }
        Distribution distribution = spread.distribution();
        try {
            Estimator now =
                    new Estimator(distribution, sizesFor(distribution, 0), ranks, secondsOf(spread.scheduled()));
            Estimator large = now.at(distribution, sizesFor(distribution, LARGE));
            return large.costOf(distribution).seconds() * now.sequentialSeconds() < large.sequentialSeconds() * alone;
        } catch (BudgetExceeded tooHard) {
            return false;
        }
    }
}
