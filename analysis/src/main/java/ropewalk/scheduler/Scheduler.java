package ropewalk.scheduler;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.affine.Extents;
import ropewalk.affine.Partition;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Attempt.Refused;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;

/** The schedule of one region, with the others that were tried and the reasons for the choice. Several threads may ask. */
public final class Scheduler {
    /** A less plain schedule must promise to take no more than this share of the time. */
    private static final double MARGIN = 0.9;

    /** Closures grow costly with the size of a region, so a larger one gets them only when it is asked to. */
    private static final int MOST_FOR_CLOSURE = 8;

    private final Wishes wishes;
    private final Extents extents;
    private final Candidates candidates;
    private final IdentityHashMap<Scheduled, Estimate> estimates = new IdentityHashMap<>();
    private final List<Attempt> attempts = new ArrayList<>();
    private final List<String> why = new ArrayList<>();
    private final Scheduled chosen;

    private Scheduler(Dependences dependences, Wishes wishes, Map<String, Long> sizes) {
        this.wishes = wishes;
        this.extents = Extents.of(dependences.scop(), sizes);
        this.candidates = new Candidates(dependences, wishes, extents);
        this.chosen = asked().orElseGet(this::weighed);
    }

    /** The sizes are the values that some of the region's parameters are expected to have when it runs. */
    public static Scheduler of(Dependences dependences, Wishes wishes, Map<String, Long> sizes) {
        return new Scheduler(dependences, wishes, sizes);
    }

    public Scheduled chosen() {
        return chosen;
    }

    /** All that were made on the way to the choice. */
    public List<Attempt> attempts() {
        return List.copyOf(attempts);
    }

    /** Sentences on why the chosen schedule was preferred, after one on each wish that could not be met. */
    public List<String> why() {
        return List.copyOf(why);
    }

    /** The best that a strategy can do, or why it can do nothing, whether or not it was tried before. */
    public synchronized Attempt attempt(Strategy strategy) {
        if (strategy == Strategy.AUTO) {
            return chosen;
        }
        List<Attempt> made = attemptsOf(strategy);
        return bestOf(made).<Attempt>map(best -> best).orElse(made.get(0));
    }

    /** The partition with no synchronisation. Its rank is 0 if all instances are tied together. Throws BudgetExceeded. */
    public synchronized Partition partition() {
        return Partition.of(candidates.asWritten().region());
    }

    /** The schedule that deals out the values of a row of C, with a coefficient for each loop from the outermost. */
    public synchronized Attempt decomposed(List<Long> row) {
        List<Attempt> made = candidates.forms(false).stream()
                .map(form -> form.decomposed(row))
                .toList();
        return made.stream().filter(Scheduled.class::isInstance).findFirst().orElse(made.get(0));
    }

    /** The chosen schedule, then, if the choice was free, other parallel ones that may need less traffic between ranks. */
    public synchronized List<Scheduled> forRanks() {
        List<Attempt> others = new ArrayList<>();
        if (wishes.strategy() == Strategy.AUTO && !isTileWish()) {
            others.addAll(attempts);
            if (!wishes.plain() && chosen.method().startsWith("wavefronts")) {
                candidates.forms(true).forEach(form -> others.add(form.tiles(false)));
            }
        }
        return Stream.concat(
                        Stream.of(chosen),
                        scheduled(others).stream()
                                .filter(other ->
                                        !other.equals(chosen) && other.tree().isParallel()))
                .toList();
    }

    /** A rough estimate for one thread, at the expected sizes or else at typical ones. */
    public synchronized double secondsOf(Scheduled scheduled) {
        return estimate(scheduled).secondsAlone();
    }

    private boolean isSmall() {
        return candidates.asWritten().dependences().scop().instructions().size() <= MOST_FOR_CLOSURE;
    }

    private boolean isTileWish() {
        return !wishes.tile().isEmpty() || !wishes.tileOrder().isEmpty();
    }

    /** Tile sizes or an order with no strategy ask for tiles. */
    private Optional<Scheduled> asked() {
        Strategy strategy = wishes.strategy() == Strategy.AUTO && isTileWish() ? Strategy.TILES : wishes.strategy();
        if (strategy == Strategy.AUTO) {
            return Optional.empty();
        }
        List<Attempt> made = attemptsOf(strategy);
        attempts.addAll(made);
        Optional<Scheduled> best = bestOf(made);
        String name = strategy.name().toLowerCase(Locale.ROOT);
        if (best.isPresent()) {
            why.add("The schedule " + name + " was asked for, and gives "
                    + best.get().method() + ".");
        } else {
            made.stream()
                    .map(Refused.class::cast)
                    .map(refused -> "The schedule " + name + " gives way, as " + refused.method() + " cannot be used: "
                            + refused.reason() + ".")
                    .distinct()
                    .forEach(why::add);
        }
        return best;
    }

    /** Tile correction is tried only where the affine tiles leave something to wish for. */
    private List<Attempt> attemptsOf(Strategy strategy) {
        List<Attempt> made = new ArrayList<>(candidates.affine(strategy));
        if (strategy != Strategy.TILES) {
            made.addAll(candidates.byClosure(strategy));
            return made;
        }
        made.replaceAll(attempt -> attempt instanceof Scheduled tiles ? tiledAsAsked(tiles) : attempt);
        if (bestOf(made)
                .filter(best -> isTileWish() || !isPoor(best) || !isSmall())
                .isEmpty()) {
            made.addAll(candidates.byClosure(strategy));
        }
        return made;
    }

    private Attempt tiledAsAsked(Scheduled tiles) {
        List<Integer> asked = wishes.tile();
        boolean met = !asked.isEmpty() || !tiles.tile().isEmpty();
        for (int depth = 0; depth < asked.size(); depth++) {
            met &= asked.get(depth) == 1
                    || (depth < tiles.tile().size() && tiles.tile().get(depth).equals(asked.get(depth)));
        }
        return met
                ? tiles
                : new Refused(
                        Strategy.TILES,
                        "affine tiles",
                        "no skew keeps every dependence from running against "
                                + (asked.isEmpty() ? "the tiles of two loops" : "the tiles of all those loops"));
    }

    private Scheduled weighed() {
        List<Attempt> made = new ArrayList<>(candidates.affine(Strategy.ORIGINAL));
        made.addAll(candidates.affine(Strategy.AFFINE));
        boolean tiling = !wishes.plain() && !isTileWish();
        if (tiling) {
            made.addAll(candidates.affine(Strategy.TILES));
        }
        Scheduled best = bestOf(made).orElseThrow();
        boolean poor = isPoor(best);
        boolean small = isSmall();
        if (poor && small && tiling) {
            best = challenged(best, candidates.byClosure(Strategy.TILES), made);
        }
        for (Strategy strategy : List.of(Strategy.SLICES, Strategy.FREE)) {
            if (small && !estimate(best).parallel()) {
                best = challenged(best, candidates.byClosure(strategy), made);
            }
        }
        made.stream()
                .filter(attempt -> attempts.stream().noneMatch(known -> known == attempt))
                .forEach(attempts::add);
        explain(best, made);
        if (!poor || !small) {
            why.add("Slices, the free schedule and tile correction "
                    + (poor ? "are tried on a region of this size only when asked for." : "were not needed."));
        }
        return best;
    }

    /** Closure methods make intricate code, which only threads or vectors can pay for. */
    private Scheduled challenged(Scheduled best, List<Attempt> more, List<Attempt> made) {
        made.addAll(more);
        List<Attempt> rivals = new ArrayList<>(List.of(best));
        scheduled(more).stream()
                .filter(rival -> (estimate(rival).parallel()
                                && !extents.isTooLittle(estimate(rival).instancesPerBarrier()))
                        || (estimate(rival).vectors() && !estimate(best).vectors()))
                .forEach(rivals::add);
        return bestOf(rivals).orElseThrow();
    }

    private boolean isPoor(Scheduled scheduled) {
        Estimate estimate = estimate(scheduled);
        return !estimate.parallel() || (estimate.leaps() && !wishes.plain());
    }

    private void explain(Scheduled best, List<Attempt> made) {
        why.add("Chose " + title(best) + ": " + estimate(best).traits() + ".");
        for (Scheduled other : scheduled(made)) {
            double ratio = cost(other) / cost(best);
            String verdict = wishes.plain()
                    ? "no better shared."
                    : ratio > 1 / MARGIN
                            ? String.format(Locale.ROOT, "about %.1f times as slow.", ratio)
                            : "no real gain.";
            if (!other.equals(best)) {
                why.add("Passed over " + title(other) + ": " + estimate(other).traits() + ", and " + verdict);
            }
        }
    }

    private String title(Scheduled scheduled) {
        boolean asWritten = scheduled
                .scop()
                .instructions()
                .equals(candidates.asWritten().dependences().scop().instructions());
        return scheduled.method() + (asWritten ? "" : " with variables expanded or transposed");
    }

    private Optional<Scheduled> bestOf(List<Attempt> made) {
        return scheduled(made).stream().reduce((best, next) -> cost(next) < MARGIN * cost(best) ? next : best);
    }

    /** A plain schedule is chosen for its parallelism alone. */
    private double cost(Scheduled scheduled) {
        Estimate estimate = estimate(scheduled);
        return wishes.plain() ? estimate.share() : estimate.cyclesShared();
    }

    private Estimate estimate(Scheduled scheduled) {
        return estimates.computeIfAbsent(scheduled, key -> new Estimate(key, extents));
    }

    private static List<Scheduled> scheduled(List<Attempt> made) {
        return made.stream()
                .filter(Scheduled.class::isInstance)
                .map(Scheduled.class::cast)
                .toList();
    }
}
