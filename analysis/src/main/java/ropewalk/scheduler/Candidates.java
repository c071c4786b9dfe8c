package ropewalk.scheduler;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.affine.Extents;
import ropewalk.closure.ClosureSchedules;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.BudgetExceeded;
import ropewalk.tiling.Mirrors;

/** Each method's attempts at a region, made when they are first asked for. */
final class Candidates {
    private final Wishes wishes;
    private final Extents extents;
    private final Methods asWritten;
    private final Map<Strategy, List<Attempt>> affine = new EnumMap<>(Strategy.class);
    private final Map<Strategy, List<Attempt>> byClosure = new EnumMap<>(Strategy.class);
    private @Nullable Methods expanded;

    Candidates(Dependences dependences, Wishes wishes, Extents extents) {
        this.wishes = wishes;
        this.extents = extents;
        this.asWritten = new Methods(dependences, wishes, extents);
    }

    Methods asWritten() {
        return asWritten;
    }

    /** Those of a strategy that need no transitive closure, the plainest first. */
    List<Attempt> affine(Strategy strategy) {
        return affine.computeIfAbsent(strategy, key -> switch (strategy) {
            case ORIGINAL -> List.of(asWritten.original());
            case AFFINE -> forms(false).stream().map(Methods::affine).toList();
            case TILES ->
                tileProblem()
                        .map(problem -> List.<Attempt>of(new Attempt.Refused(strategy, "tiles", problem)))
                        .orElseGet(() -> forms(true).stream()
                                .map(form -> form.tiles(true))
                                .toList());
            case AUTO, SLICES, FREE -> List.of();
        });
    }

    List<Attempt> byClosure(Strategy strategy) {
        // Under another strategy, tile sizes are not meant for slices or the free schedule.
        Wishes meant = strategy == wishes.strategy() || strategy == Strategy.TILES
                ? wishes
                : new Wishes(wishes.strategy(), List.of(), List.of(), wishes.regroup(), wishes.plain());
        return byClosure.computeIfAbsent(strategy, key -> switch (strategy) {
            case SLICES -> List.of(ClosureSchedules.slices(expanded().dependences(), meant));
            case FREE -> List.of(ClosureSchedules.free(expanded().dependences(), meant));
            case TILES ->
                tileProblem().isPresent()
                        ? List.of()
                        : List.of(ClosureSchedules.correctedTiles(expanded().dependences(), meant));
            case AUTO, ORIGINAL, AFFINE -> List.of();
        });
    }

    /** The region as it is written, and with its scalars expanded and perhaps its operands transposed, if that differs. */
    List<Methods> forms(boolean mirrored) {
        Methods changed = expanded();
        if (mirrored) {
            try {
                changed = formOf(changed, Mirrors.of(changed.dependences()));
            } catch (BudgetExceeded tooHard) {
                changed = expanded();
            }
        }
        return Stream.of(asWritten, changed).distinct().toList();
    }

    private Methods expanded() {
        if (expanded == null) {
            expanded = formOf(asWritten, Temporaries.expanded(asWritten.dependences()));
        }
        return expanded;
    }

    private Methods formOf(Methods old, Scop scop) {
        return scop.instructions().equals(old.dependences().scop().instructions())
                ? old
                : new Methods(Dependences.of(scop), wishes, extents);
    }

    /** What makes the tile sizes or their order nonsense for this region. */
    private Optional<String> tileProblem() {
        List<ScopLoop> loops = asWritten.dependences().scop().loops();
        int deepest = loops.stream().mapToInt(loop -> loop.depth() + 1).max().orElse(0);
        List<String> unknown = new ArrayList<>(wishes.tileOrder());
        unknown.removeAll(loops.stream().map(ScopLoop::name).toList());
        if (!unknown.isEmpty()) {
            return Optional.of("no loop of the region has the counter " + unknown.get(0));
        }
        if (wishes.tile().size() > deepest) {
            return Optional.of(wishes.tile().size() + " tile sizes are given, and the deepest nest has " + deepest
                    + (deepest == 1 ? " loop" : " loops"));
        }
        return wishes.problem();
    }
}
