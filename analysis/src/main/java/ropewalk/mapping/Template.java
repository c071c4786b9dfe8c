package ropewalk.mapping;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.nest.Sizes;
import ropewalk.sets.Affine;
import ropewalk.sets.Range;

/**
 * A range of virtual processors and its mapping, shared by the nests and arrays that are cut in the same places.
 *
 * @param grid the user's grid, or null for the squarest
 */
public record Template(Mapping mapping, @Nullable Grid grid, List<Reach> range) {
    public int dimensions() {
        return range.size();
    }

    public Stream<Affine> ends() {
        return range.stream()
                .flatMap(reach -> Stream.of(reach.extent().low(), reach.extent().high()));
    }

    public Template over(List<Reach> other) {
        return new Template(mapping, other.size() == dimensions() ? grid : null, other);
    }

    public Partition at(Sizes sizes, Machine machine) {
        return at(range.stream().map(reach -> reach.at(sizes)).toList(), machine);
    }

    public Partition at(List<Range> actual, Machine machine) {
        return Partition.of(mapping, grid, actual, machine);
    }

    /** The user's grid if it has the machine's number of ranks, and otherwise the squarest. */
    public Grid gridFor(Machine machine) {
        return Grid.fitting(grid, machine.ranks(), dimensions());
    }
}
