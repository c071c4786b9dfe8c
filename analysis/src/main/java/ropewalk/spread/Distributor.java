package ropewalk.spread;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.affine.Extents;
import ropewalk.choice.Pins;
import ropewalk.choice.UnfitChoice;
import ropewalk.dependence.Dependences;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Partition;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Strategy;
import ropewalk.scheduler.Scheduler;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Allowance;
import ropewalk.sets.BudgetExceeded;

/** The distribution of one region, with the others that were weighed and the reason for the choice. Several threads may ask. */
public final class Distributor {
    /** A later schedule must promise to take no more than this share of the time. */
    private static final double MARGIN = 0.9;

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
    private final Pins pins;
    private final int ranks;
    private final Map<String, Long> sizes;
    private final boolean scheduleAsked;
    private final IdentityHashMap<Scop, DataFlow> flows = new IdentityHashMap<>();
    private final IdentityHashMap<Scheduled, Map<Variant, Option>> derived = new IdentityHashMap<>();
    private final Map<Matrix, Option> decomposed = new HashMap<>();
    private final List<Option> options;
    private final Optional<Option.Spread> chosen;
    private final String reason;

    private Distributor(
            Scheduler scheduler,
            Dependences dependences,
            Pins pins,
            int ranks,
            Map<String, Long> sizes,
            boolean scheduleAsked) {
        this.scheduler = scheduler;
        this.dependences = dependences;
        this.pins = pins;
        this.ranks = Math.max(2, ranks);
        this.sizes = Extents.of(dependences.scop(), sizes).values();
        this.scheduleAsked = scheduleAsked;
        Matrix c = pins.matrix();
        if (c != null && c.isZero()) {
            this.options = List.of();
            this.chosen = Optional.empty();
            this.reason = "C = " + c + " asks for that";
            return;
        }
        this.options = c == null ? weighed() : List.of(under(c));
        if (c != null && options.get(0) instanceof Option.Refused refused) {
            throw new UnfitChoice("C = " + c + " cannot be used for " + scop().id() + ": " + refused.reason());
        }
        Optional<Option.Spread> best = bestOf(options);
        boolean insisted = scheduleAsked || c != null || pins.mapping() != null || pins.grid() != null;
        this.chosen = best.filter(spread -> insisted || pays(spread));
        this.reason = best.map(this::explanation).orElseGet(() -> ((Option.Refused) options.get(0)).reason());
    }

    /**
     * Throws {@link UnfitChoice} if the pins give a C that a dependence forbids.
     *
     * @param ranks with the sizes, it only ranks the options
     * @param scheduleAsked whether the user has named the schedule, which is then spread whatever that costs
     */
    public static Distributor of(
            Scheduler scheduler,
            Dependences dependences,
            Pins pins,
            int ranks,
            Map<String, Long> sizes,
            boolean scheduleAsked) {
        return new Distributor(scheduler, dependences, pins, ranks, sizes, scheduleAsked);
    }

    public Scop scop() {
        return dependences.scop();
    }

    /** Empty if the region stays on rank 0. */
    public Optional<Distribution> distribution() {
        return chosen.map(Option.Spread::distribution);
    }

    public Optional<Cost> cost() {
        return chosen.map(Option.Spread::cost);
    }

    /** How the chosen distribution's templates are cut for the ranks and at the sizes that ranked it. */
    public List<Partition> partitions() {
        return distribution().stream()
                .flatMap(distribution -> distribution.templates().stream()
                        .map(template -> template.at(sizesFor(distribution, 0), ranks)))
                .toList();
    }

    /** One for each schedule that was weighed. */
    public List<Option> options() {
        return options;
    }

    /** A sentence on the choice. */
    public String why() {
        return (chosen.isPresent() ? "It is spread as " : "It stays on rank 0, as ") + reason + ".";
    }

    /** The same as a clause. */
    public String reason() {
        return reason;
    }

    /** The estimate for rank 0 alone. */
    public double sequentialSeconds() {
        return secondsOf(scheduler.chosen());
    }

    /** The schedule for rank 0 alone, if it promises to be quicker there than the loops as they are written. */
    public Optional<Scheduled> quickerAlone() {
        double asWritten = secondsOf((Scheduled) scheduler.attempt(Strategy.ORIGINAL));
        return Optional.of(scheduler.chosen()).filter(scheduled -> secondsOf(scheduled) < MARGIN * asWritten);
    }

    /** The best that can be done with a C, whose columns go with each statement's loops, outermost first. */
    public synchronized Option under(Matrix c) {
        return decomposed.computeIfAbsent(c, key -> {
            // The loops as they are written come first, so that a refusal speaks of them.
            Attempt first = scheduleAsked ? scheduler.chosen() : scheduler.attempt(Strategy.ORIGINAL);
            List<Option> tried = new ArrayList<>(List.of(option((Scheduled) first, pins.withMatrix(c))));
            boolean neverWaits = tried.get(0) instanceof Option.Spread spread
                    && spread.distribution().phases().stream().allMatch(phase -> phase.depth() == 0);
            if (!scheduleAsked && !neverWaits && scheduler.decomposed(c.numerators(0)) instanceof Scheduled turned) {
                tried.add(option(turned, pins.withMatrix(c)));
            }
            return bestOf(tried)
                    .or(() -> alongWavefront(c))
                    .map(Option.class::cast)
                    .orElse(tried.get(0));
        });
    }

    /** A C that no loop can keep to may still be that of the tiles in the scheduler's wavefronts. */
    public synchronized Optional<Option.Spread> alongWavefront(Matrix c) {
        Instruction deepest = Collections.max(scop().instructions(), Comparator.comparingInt(Instruction::depth));
        Pins free = pins.withMatrix(null);
        return Stream.of(false, true)
                .map(across -> option(scheduler.chosen(), free, across))
                .filter(Option.Spread.class::isInstance)
                .map(Option.Spread.class::cast)
                .filter(spread -> spread.distribution().matrixOf(deepest).equals(c))
                .findFirst();
    }

    private List<Option> weighed() {
        List<Option> weighed = new ArrayList<>();
        for (Scheduled scheduled : scheduler.forRanks()) {
            // Even with no traffic and no waiting, it could not win.
            double ideal = secondsOf(scheduled) / ranks;
            if (bestOf(weighed).stream()
                    .noneMatch(best -> ideal > MARGIN * best.cost().seconds())) {
                weighed.add(option(scheduled, pins));
            }
        }
        return List.copyOf(weighed);
    }

    private Option option(Scheduled scheduled, Pins under) {
        Option straight = option(scheduled, under, false);
        return under.matrix() == null
                        && straight instanceof Option.Spread one
                        && MARGIN * one.cost().seconds() > secondsOf(scheduled) / ranks
                        && one.distribution().phases().stream().anyMatch(Phase::isWavefront)
                        && option(scheduled, under, true) instanceof Option.Spread other
                        && other.cost().seconds() < one.cost().seconds()
                ? other
                : straight;
    }

    private Option option(Scheduled scheduled, Pins under, boolean across) {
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
                return new Option.Refused(scheduled, "its ranks would have too many different things to send");
            }
            Estimator estimator = new Estimator(blocks, sizesFor(blocks, 0), ranks, secondsOf(scheduled));
            Distribution mapped = under.mapping() == null
                    ? estimator.mapped(blocks, () -> under.matrix() == null || mayCycle(blocks, flow))
                    : blocks;
            return new Option.Spread(mapped, estimator.costOf(mapped));
        } catch (Unspreadable refusal) {
            return new Option.Refused(scheduled, String.valueOf(refusal.getMessage()));
        } catch (BudgetExceeded tooHard) {
            return new Option.Refused(scheduled, "what its ranks must send each other is too hard to work out");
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
    private double secondsOf(Scheduled scheduled) {
        boolean losesReuse = isTiledThroughTime(scheduler.chosen()) && !isTiledThroughTime(scheduled);
        return scheduler.secondsOf(scheduled) * (losesReuse && !scheduled.tile().isEmpty() ? FROM_MEMORY : 1);
    }

    private static boolean isTiledThroughTime(Scheduled scheduled) {
        return !scheduled.tile().isEmpty() && Phasing.hasWavefronts(scheduled.tree());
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

    private boolean pays(Option.Spread spread) {
        if (spread.cost().seconds() < sequentialSeconds()) {
            return true;
        }
        Distribution distribution = spread.distribution();
        try {
            Estimator now =
                    new Estimator(distribution, sizesFor(distribution, 0), ranks, secondsOf(spread.scheduled()));
            Estimator large = now.at(distribution, sizesFor(distribution, LARGE));
            return large.costOf(distribution).seconds() * now.sequentialSeconds()
                    < large.sequentialSeconds() * sequentialSeconds();
        } catch (BudgetExceeded tooHard) {
            return false;
        }
    }

    private String explanation(Option.Spread best) {
        Cost cost = best.cost();
        String figures = String.format(
                Locale.ROOT,
                "%s on %d ranks: about %.2g s, of which %.2g s for exchanges, against %.2g s on one",
                best.scheduled().method(),
                ranks,
                cost.seconds(),
                cost.exchanging(),
                sequentialSeconds());
        return chosen.isPresent() ? figures : "spreading it would cost more than it gains (" + figures + ")";
    }

    private static Optional<Option.Spread> bestOf(List<Option> options) {
        return options.stream()
                .filter(Option.Spread.class::isInstance)
                .map(Option.Spread.class::cast)
                .reduce((best, next) ->
                        next.cost().seconds() < MARGIN * best.cost().seconds() ? next : best);
    }
}
