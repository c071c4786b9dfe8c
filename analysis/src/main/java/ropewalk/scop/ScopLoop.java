package ropewalk.scop;

import java.util.stream.IntStream;
import ropewalk.procedure.Step;
import ropewalk.sets.IntegerSet;

/**
 * A loop with affine bounds and a constant step.
 *
 * @param name of its dimension: the counter's, made unique among the enclosing loops and the parameters
 * @param depth how many such loops are around it
 * @param stride negative in a countdown
 * @param iterations the values of its counter and of those around it, even where no instruction runs
 */
public record ScopLoop(String name, int depth, long stride, Step.Count source, IntegerSet iterations) {
    /** A loop that the compiler makes up, of whose iterations nothing is claimed. */
    public ScopLoop(String name, int depth, long stride, Step.Count source) {
        this(
                name,
                depth,
                stride,
                source,
                IntegerSet.universe(IntStream.rangeClosed(0, depth)
                        .mapToObj(place -> "c" + place)
                        .toList()));
    }

    // By identity, since two loops may have the same text and a deep comparison is slow.
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return source.span().start();
    }

    @Override
    public String toString() {
        return name;
    }
}
