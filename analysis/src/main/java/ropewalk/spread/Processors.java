package ropewalk.spread;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Partition;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Range;

/**
 * A template: the virtual processors of the phases that are cut in the same places, and their mapping.
 *
 * @param grid the user's, or null for the squarest
 * @param axes for each dimension, a set whose least and greatest points are the ends of the range
 */
public record Processors(Mapping mapping, @Nullable Grid grid, List<IntegerSet> axes) {
    Processors with(Mapping other) {
        return new Processors(other, grid, axes);
    }

    public Partition at(Map<String, Long> sizes, int ranks) {
        List<Range> range = axes.stream().map(axis -> ends(axis, sizes)).toList();
        return Partition.of(mapping, grid, range, new Machine(ranks, List.of()));
    }

    /** The ends of a set with one dimension, or 0 and −1 if it is empty. */
    static Range ends(IntegerSet line, Map<String, Long> values) {
        IntegerSet bound = line.bind(values);
        return bound.range(Affine.variable(bound.dimensions().get(0))).orElse(new Range(0, -1));
    }
}
