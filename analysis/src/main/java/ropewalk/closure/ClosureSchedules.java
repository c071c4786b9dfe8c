package ropewalk.closure;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.Allowance;
import ropewalk.sets.BudgetExceeded;

/** The three methods that rest on the transitive closure. Each gives a valid schedule, or says why it has none. */
public final class ClosureSchedules {
    private static final String SLICES = "synchronisation-free slices";
    private static final String FREE = "the free schedule";

    private ClosureSchedules() {}

    /** Independent slices in parallel. With tile sizes, each slice runs its part of each corrected tile in turn. */
    public static Attempt slices(Dependences dependences, Wishes wishes) {
        return attempt(Strategy.SLICES, SLICES, dependences, wishes, () -> {
            InstanceGraph graph = InstanceGraph.of(dependences.scop(), dependences.direct(), any -> false);
            Optional<Slicing> found = Slicing.of(graph);
            if (found.isEmpty()) {
                return new Attempt.Refused(
                        Strategy.SLICES, SLICES, "the slices are neither affine sets nor trees that can be walked");
            }
            Slicing slicing = found.get();
            if (!Relations.hasSeveral(slicing.representatives(graph))) {
                return new Attempt.Refused(
                        Strategy.SLICES,
                        SLICES,
                        slicing.exact()
                                ? "the dependences join all instances into one slice"
                                : "the dependences seem to join all instances into one slice, by an over-approximation");
            }
            if (slicing.isLopsided(graph)) {
                return new Attempt.Refused(
                        Strategy.SLICES,
                        SLICES,
                        "one slice holds nearly all instances" + (slicing.exact() ? "" : ", by an over-approximation"));
            }
            Nesting nesting = new Nesting();
            explain(Slices.describe(graph, slicing), nesting);
            Tiler tiler = new Tiler(dependences.scop(), wishes, nesting, false);
            boolean tiled = !wishes.tile().isEmpty();
            Schedule tree = slicing.schedule(graph, tiled ? tiler.levels(graph) : List.of(), nesting);
            return new Attempt.Scheduled(
                    Strategy.SLICES,
                    tiled ? Tiler.Parallelism.SLICES.method : SLICES,
                    dependences.scop(),
                    tree,
                    tiled ? tiler.sizes() : List.of(),
                    nesting.remarks());
        });
    }

    private static void explain(Slices slices, Nesting nesting) {
        nesting.remark("No dependence joins two slices, and each is "
                + switch (slices.shape()) {
                    case CHAIN -> slices.exact() ? "a chain." : "made of chains.";
                    case TREE -> slices.exact() ? "a tree." : "made of trees.";
                    case GRAPH -> "a general graph.";
                });
        if (!slices.affine()) {
            nesting.remark("No affine description of the slices is found, so each is walked from its first iteration.");
        } else if (slices.exact()) {
            nesting.remark("R⁺ is exact, and each slice is named by its first instance.");
        } else {
            nesting.remark("R⁺ is an over-approximation. That is safe, but may merge slices that are independent.");
        }
    }

    /** Each instance as early as its dependences allow. With tile sizes, each corrected tile. */
    public static Attempt free(Dependences dependences, Wishes wishes) {
        return attempt(Strategy.FREE, FREE, dependences, wishes, () -> {
            Nesting nesting = new Nesting();
            if (!wishes.tile().isEmpty()) {
                return tiles(Strategy.FREE, dependences, wishes, nesting);
            }
            InstanceGraph graph = InstanceGraph.of(dependences.scop(), dependences.direct(), any -> false);
            if (graph.edges().isEmpty()) {
                nesting.remark("No instance depends on another, so all run in one step.");
            }
            Schedule tree = new FreeInstances(nesting).order(graph, 0);
            boolean whole = graph.edges().isEmpty()
                    || (tree instanceof Schedule.Loop loop && loop.role() == Schedule.Role.TIME_STEP);
            String method = whole ? FREE : FREE + " of the parts that have one";
            return nesting.isParallel()
                    ? new Attempt.Scheduled(
                            Strategy.FREE, method, dependences.scop(), tree, List.of(), nesting.remarks())
                    : new Attempt.Refused(
                            Strategy.FREE,
                            FREE,
                            "for each loop, the longest chains of dependences either leave one instance in each step"
                                    + " or cannot be computed exactly");
        });
    }

    /** Rectangular tiles of the loops as they are written, with instances moved wherever a dependence needs it. */
    public static Attempt correctedTiles(Dependences dependences, Wishes wishes) {
        return correctedTiles(dependences, wishes, new Nesting());
    }

    static Attempt correctedTiles(Dependences dependences, Wishes wishes, Nesting nesting) {
        return attempt(
                Strategy.TILES,
                Tiler.Parallelism.NONE.method,
                dependences,
                wishes,
                () -> tiles(Strategy.TILES, dependences, wishes, nesting));
    }

    private static Attempt tiles(Strategy strategy, Dependences dependences, Wishes wishes, Nesting nesting) {
        Scop scop = dependences.scop();
        // Dropping the order among updates would break the chains that the direct dependences rely on.
        InstanceGraph graph = InstanceGraph.of(
                scop, dependences.memoryBased(), dependence -> Updates.commute(scop, dependence, wishes.regroup()));
        Tiler tiler = new Tiler(scop, wishes, nesting, strategy == Strategy.FREE);
        Schedule tree = tiler.order(graph);
        Tiler.Parallelism parallelism = tiler.parallelism();
        if (parallelism == Tiler.Parallelism.NONE) {
            if (strategy == Strategy.FREE) {
                return new Attempt.Refused(strategy, FREE, "no exact schedule is found that runs two tiles at once");
            }
            nesting.remark("No two tiles are found that can run at once.");
        }
        return new Attempt.Scheduled(strategy, parallelism.method, scop, tree, tiler.sizes(), nesting.remarks());
    }

    private static Attempt attempt(
            Strategy strategy, String method, Dependences dependences, Wishes wishes, Supplier<Attempt> work) {
        if (wishes.tile().stream().anyMatch(size -> size < 1)) {
            return new Attempt.Refused(strategy, method, "a tile size must be at least 1");
        }
        List<String> loops =
                dependences.scop().loops().stream().map(ScopLoop::name).toList();
        for (String name : wishes.tileOrder()) {
            if (!loops.contains(name)) {
                return new Attempt.Refused(strategy, method, "the region has no loop over " + name);
            }
        }
        // A method that nobody has asked for is not worth a long wait.
        boolean asked = wishes.strategy() != Strategy.AUTO
                || !wishes.tile().isEmpty()
                || !wishes.tileOrder().isEmpty();
        try {
            return new Allowance(asked ? 4 * Allowance.STAGE : Allowance.STAGE / 2).pay(work);
        } catch (BudgetExceeded tooHard) {
            return new Attempt.Refused(
                    strategy, method, "the dependences are too intricate to close within the budget");
        }
    }
}
