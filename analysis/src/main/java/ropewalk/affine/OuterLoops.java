package ropewalk.affine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Schedule.Role;
import ropewalk.sets.Affine;

/**
 * Opens loops from the outside in, until one is parallel. For each component it takes the first that applies of: a
 * parallel row, a loop that private copies or splitting make parallel, wavefronts over two rows of a band, and a
 * sequential loop with another try inside it.
 */
public final class OuterLoops {
    /** How a parallel loop was come by. */
    public enum Way {
        PARALLEL_ROW,
        WAVEFRONT
    }

    private final Threads threads;
    private final Grain grain;
    private final boolean wavefrontsFirst;
    private final Set<Way> ways = new TreeSet<>();

    /** Without {@code wavefrontsFirst}, they are used only where no parallel loop lies just inside the first row. */
    public OuterLoops(Threads threads, Grain grain, boolean wavefrontsFirst) {
        this.threads = threads;
        this.grain = grain;
        this.wavefrontsFirst = wavefrontsFirst;
    }

    public Schedule around(Nest nest) {
        List<Schedule> parts = new ArrayList<>();
        for (Fusion.Group group : Fusion.of(nest, grain, threads.extents())) {
            parts.add(group.choices().isEmpty() ? dependent(group.all(), group.band()) : parallel(group));
        }
        return Schedule.sequence(parts);
    }

    /** Those used so far. */
    public Set<Way> ways() {
        return ways;
    }

    private Schedule parallel(Fusion.Group group) {
        Nest nest = group.all();
        if (!threads.pays(nest)) {
            return grain.onOneThread(nest);
        }
        Row row = group.choices().get(0);
        int size = grain.sizes(group.main(), group.band(), List.of(group.mainRow()))
                .get(0);
        ways.add(Way.PARALLEL_ROW);
        threads.say(nest, units(nest, row, size) + " run in parallel");
        return nest.loop(name(nest, row, size), role(size), Manner.PARALLEL, grain.onOneThread(nest.inside(row, size)));
    }

    private Schedule dependent(Nest nest, Band band) {
        if (nest.isLeaf()) {
            return nest.leaves();
        }
        Optional<Schedule> loosened = split(nest, band).or(() -> threads.released(nest, grain::onOneThread));
        if (loosened.isPresent()) {
            return loosened.get();
        }
        if (band.rows().isEmpty()) {
            return SourceLoops.carrier(nest, this::around);
        }
        Row first = band.rows().get(0);
        if (band.rows().size() > 1 && (wavefrontsFirst || !isParallelWithin(nest.inside(first)))) {
            return wavefronts(nest, band);
        }
        nest.edges().stream()
                .filter(edge -> !edge.isLevelIn(first))
                .min(Comparator.comparing(edge -> edge.dependence().kind()))
                .ifPresent(edge -> threads.say(nest, "the loop over " + nest.text(first) + " carries " + edge));
        return PointGrain.loop(nest, first, this::around);
    }

    private Optional<Schedule> split(Nest nest, Band band) {
        for (Row row : band.rows()) {
            Optional<Cut> cut = Cut.atPivot(nest, row);
            if (cut.isPresent()) {
                threads.say(nest, "one value of " + nest.text(row) + " runs alone, between those before and after it");
                return Optional.of(cut.get().inTurn(this::around, grain::onOneThread));
            }
        }
        return Optional.empty();
    }

    private static boolean isParallelWithin(Nest nest) {
        return nest.components().stream()
                .filter(part -> part.freedom() == nest.freedom())
                .allMatch(part -> Band.of(part).rows().stream().anyMatch(part::isParallel));
    }

    /** No dependence leads to an earlier tile along either row, so none joins two tiles whose numbers sum the same. */
    private Schedule wavefronts(Nest nest, Band band) {
        List<Row> best = grain.preferred(nest, band).subList(0, 2);
        List<Row> rows = band.rows().stream().filter(best::contains).toList();
        List<Integer> sizes = grain.sizes(nest, band, rows);
        double steps = 0;
        for (int k = 0; k < 2; k++) {
            long[] direction = nest.directions(nest.lead()).across(rows.get(k).at(nest.lead()));
            steps += threads.extents().along(nest.lead(), direction) / sizes.get(k);
        }
        if (!threads.pays(nest, threads.extents().work(nest) / steps)) {
            return grain.onOneThread(nest);
        }
        Nest inStep = nest.deeper();
        Affine step = inStep.counter();
        Nest inner = inStep.inside(rows.get(1), sizes.get(1));
        inner = inner.inTile(rows.get(0), sizes.get(0), step.minus(inner.counter()));
        ways.add(Way.WAVEFRONT);
        threads.say(
                nest,
                "no dependence runs against " + nest.text(rows.get(0)) + " or " + nest.text(rows.get(1)) + ", so "
                        + units(nest, rows.get(0), sizes.get(0)) + " and " + units(nest, rows.get(1), sizes.get(1))
                        + " run in wavefronts");
        Role role = role(Math.max(sizes.get(0), sizes.get(1)));
        Schedule front =
                nest.loop(name(nest, rows.get(1), sizes.get(1)), role, Manner.PARALLEL, grain.onOneThread(inner));
        return nest.loop("wave", Role.TIME_STEP, Manner.SEQUENTIAL, front);
    }

    private static String units(Nest nest, Row row, int size) {
        return (size == 1 ? "the values of " : "tiles of " + size + " along ") + nest.text(row);
    }

    private static String name(Nest nest, Row row, int size) {
        return nest.name(row) + (size == 1 ? "" : "_tile");
    }

    private static Role role(int size) {
        return size == 1 ? Role.POINT : Role.TILE;
    }
}
