package ropewalk.scheduler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import ropewalk.affine.AffineSchedules;
import ropewalk.affine.Extents;
import ropewalk.affine.Nest;
import ropewalk.affine.PointGrain;
import ropewalk.affine.SourceLoops;
import ropewalk.affine.Threads;
import ropewalk.affine.Threads.Release;
import ropewalk.dependence.Dependences;
import ropewalk.dependence.Reduction;
import ropewalk.regions.Verdict;
import ropewalk.regions.Verdicts;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.OriginalOrder;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.Allowance;
import ropewalk.sets.BudgetExceeded;
import ropewalk.tiling.Tiles;

/** The affine methods, applied to one form of a region. One that runs out of budget says so. */
final class Methods {
    private static final String AS_WRITTEN = "the loops as written";

    private final Dependences dependences;
    private final Scop scop;
    private final Wishes wishes;
    private final Extents extents;
    private final Map<ScopLoop, Optional<Release>> releases = new HashMap<>();
    private @Nullable Nest region;

    Methods(Dependences dependences, Wishes wishes, Extents extents) {
        this.dependences = dependences;
        this.scop = dependences.scop();
        this.wishes = wishes;
        this.extents = extents;
    }

    Dependences dependences() {
        return dependences;
    }

    Nest region() {
        if (region == null) {
            region = Nest.of(scop, dependences.direct());
        }
        return region;
    }

    Attempt.Scheduled original() {
        Threads threads = threads();
        try {
            Schedule tree = new Allowance(Allowance.STAGE).pay(() -> SourceLoops.of(region(), threads));
            List<String> explanation = new ArrayList<>(threads.explanation());
            if (explanation.isEmpty()) {
                explanation.add("Every loop carries a dependence.");
            }
            return new Attempt.Scheduled(
                    Strategy.ORIGINAL, AS_WRITTEN, scop, tree, List.of(), List.copyOf(explanation));
        } catch (BudgetExceeded | ArithmeticException tooHard) {
            List<String> explanation = List.of("The dependences are too intricate to analyse, so no loop is parallel.");
            return new Attempt.Scheduled(
                    Strategy.ORIGINAL, AS_WRITTEN, scop, OriginalOrder.of(scop), List.of(), explanation);
        }
    }

    Attempt affine() {
        return withinBudget(Strategy.AFFINE, "affine partition", () -> AffineSchedules.of(scop, region(), threads()));
    }

    Attempt tiles(boolean throughTime) {
        return withinBudget(
                Strategy.TILES, "affine tiles", () -> Tiles.of(scop, region(), threads(), wishes, throughTime));
    }

    Attempt decomposed(List<Long> row) {
        Threads threads = threads();
        return withinBudget(
                Strategy.AFFINE,
                "the given decomposition",
                () -> AffineSchedules.decomposed(
                        scop, region(), row, threads, wishes.plain() ? new PointGrain() : Tiles.grain(scop, threads)));
    }

    private Threads threads() {
        boolean thrifty = wishes.strategy() == Strategy.AUTO
                && !wishes.plain()
                && wishes.tile().isEmpty();
        return new Threads(scop, loop -> releases.computeIfAbsent(loop, this::release), extents, thrifty);
    }

    private Optional<Release> release(ScopLoop loop) {
        Verdict verdict = Verdicts.of(dependences, loop);
        Optional<Release> release = Optional.empty();
        if (verdict instanceof Verdict.Privatised whole) {
            release = Optional.of(new Release(whole.privates(), whole.reductions(), List.of()));
        } else if (verdict instanceof Verdict.Split split) {
            release = Optional.of(new Release(split.privates(), split.reductions(), split.parts()));
        }
        return release.filter(
                terms -> wishes.regroup() || terms.reductions().stream().noneMatch(Reduction::regroups));
    }

    private static Attempt withinBudget(Strategy strategy, String method, Supplier<Attempt> attempt) {
        try {
            return new Allowance(Allowance.STAGE).pay(attempt);
        } catch (BudgetExceeded | ArithmeticException tooHard) {
            return new Attempt.Refused(
                    strategy, method, "the dependences are too intricate to solve within the budget");
        }
    }
}
