package ropewalk.nest;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;

/** The iterations that may reach a point of a nest, as alternatives. They are worked out only if something asks. */
final class Region {
    /** More alternatives than this cost more to plan for than their precision saves. */
    private static final int MOST_ALTERNATIVES = 16;

    private final Supplier<List<List<Constraint>>> source;
    private @Nullable List<List<Constraint>> alternatives;

    private Region(Supplier<List<List<Constraint>>> source) {
        this.source = source;
    }

    static Region everywhere() {
        return new Region(() -> List.of(List.of()));
    }

    static Region deferred(Supplier<Region> region) {
        return new Region(() -> region.get().alternatives());
    }

    List<List<Constraint>> alternatives() {
        if (alternatives == null) {
            alternatives = source.get();
        }
        return alternatives;
    }

    Region where(List<Constraint> conditions) {
        return conditions.isEmpty()
                ? this
                : new Region(() -> alternatives().stream()
                        .map(known -> Stream.concat(known.stream(), conditions.stream())
                                .distinct()
                                .toList())
                        .filter(all -> !IntegerSet.of(List.of(), List.of(), all).isEmpty())
                        .toList());
    }

    boolean isEmpty() {
        return alternatives().isEmpty();
    }

    /** The union of some parts of this region, or all of it when that is simpler. */
    Region unionOf(List<Region> parts) {
        List<List<Constraint>> all = new ArrayList<>();
        parts.forEach(part -> all.addAll(part.alternatives()));
        return all.size() > MOST_ALTERNATIVES || all.containsAll(alternatives()) ? this : new Region(() -> all);
    }
}
