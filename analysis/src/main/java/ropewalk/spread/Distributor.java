package ropewalk.spread;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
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

/** The distribution of one region, with the others that were weighed and the reason for the choice. Several threads may ask. */
public final class Distributor {
    private final Scheduler scheduler;
    private final Scop scop;
    private final Pins pins;
    private final int ranks;

    private final boolean scheduleAsked;
    private final Map<Matrix, Option> decomposed = new HashMap<>();
    private final Options options;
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
        this.scop = dependences.scop();
        this.pins = pins;
        this.ranks = Math.max(2, ranks);
        this.options = new Options(
                scheduler, dependences, this.ranks, Extents.of(scop, sizes).values());
        this.scheduleAsked = scheduleAsked;
        Matrix c = pins.matrix();
        if (c != null && c.isZero()) {

            this.chosen = Optional.empty();
            this.reason = "C = " + c + " asks for that";
            return;
        }
        List<Option> tried = c == null ? weighed() : List.of(under(c));
        if (c != null && tried.get(0) instanceof Option.Refused refused) {
            throw new UnfitChoice("C = " + c + " cannot be used for " + scop.id() + ": " + refused.reason());
        }
        Optional<Option.Spread> best = bestOf(tried);
        boolean insisted = scheduleAsked || c != null || pins.mapping() != null || pins.grid() != null;
        this.chosen = best.filter(spread -> insisted || options.pays(spread));
        this.reason = best.map(this::explanation).orElseGet(() -> ((Option.Refused) tried.get(0)).reason());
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
        return scop;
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
        return distribution().map(options::partitionsOf).orElse(List.of());
    }

    /** The choice, and then the whole cost if the region is spread. */
    public List<String> sentences() {
        return chosen.isEmpty()
                ? List.of("It stays on rank 0, as " + reason + ".")
                : List.of(
                        "It is spread as " + reason + ".",
                        handover()
                                .map(Handover::verdict)
                                .orElse("That leaves out the scatter and the gather, which are too hard to count."));
    }

    /** The same as one text. */
    public String why() {
        return String.join(" ", sentences());
    }

    /** What the chosen distribution's scatter and gather add to its cost. Empty if they are too hard to count. */
    public synchronized Optional<Handover> handover() {
        return chosen.flatMap(options::handoverOf);
    }

    /** Why it is spread as it is, or stays on rank 0, as a clause. */
    public String reason() {
        return reason;
    }

    /** The estimate for rank 0 alone. */
    public double sequentialSeconds() {
        return options.secondsOf(scheduler.chosen());
    }

    /** The schedule for rank 0 alone, if it promises to be quicker there than the loops as they are written. */
    public Optional<Scheduled> quickerAlone() {
        double asWritten = options.secondsOf((Scheduled) scheduler.attempt(Strategy.ORIGINAL));
        return Optional.of(scheduler.chosen())
                .filter(scheduled -> options.secondsOf(scheduled) < Options.MARGIN * asWritten);
    }

    /** The best that can be done with a C, whose columns go with each statement's loops, outermost first. */
    public synchronized Option under(Matrix c) {
        return decomposed.computeIfAbsent(c, key -> {
            // The loops as they are written come first, so that a refusal speaks of them.
            Attempt first = scheduleAsked ? scheduler.chosen() : scheduler.attempt(Strategy.ORIGINAL);
            List<Option> tried = new ArrayList<>(List.of(options.of((Scheduled) first, pins.withMatrix(c))));
            boolean neverWaits = tried.get(0) instanceof Option.Spread spread
                    && spread.distribution().phases().stream().allMatch(phase -> phase.depth() == 0);
            if (!scheduleAsked && !neverWaits && scheduler.decomposed(c.numerators(0)) instanceof Scheduled turned) {
                tried.add(options.of(turned, pins.withMatrix(c)));
            }
            return bestOf(tried)
                    .or(() -> alongWavefront(c))
                    .map(Option.class::cast)
                    .orElse(tried.get(0));
        });
    }

    /** A C that no loop can keep to may still be that of the tiles in the scheduler's wavefronts. */
    public synchronized Optional<Option.Spread> alongWavefront(Matrix c) {
        Instruction deepest = Collections.max(scop.instructions(), Comparator.comparingInt(Instruction::depth));
        Pins free = pins.withMatrix(null);
        return Stream.of(false, true)
                .map(across -> options.of(scheduler.chosen(), free, across))
                .filter(Option.Spread.class::isInstance)
                .map(Option.Spread.class::cast)
                .filter(spread -> spread.distribution().matrixOf(deepest).equals(c))
                .findFirst();
    }

    private List<Option> weighed() {
        List<Option> weighed = new ArrayList<>();
        for (Scheduled scheduled : scheduler.forRanks()) {
            // Even with no traffic and no waiting, it could not win.
            double ideal = options.secondsOf(scheduled) / ranks;
            if (bestOf(weighed).stream()
                    .noneMatch(best -> ideal > Options.MARGIN * best.cost().seconds())) {
                weighed.add(options.of(scheduled, pins));
            }
        }
        return List.copyOf(weighed);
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
                        next.cost().seconds() < Options.MARGIN * best.cost().seconds() ? next : best);
    }
}
