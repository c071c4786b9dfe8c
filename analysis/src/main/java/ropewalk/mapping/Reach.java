package ropewalk.mapping;

import ropewalk.nest.Extent;
import ropewalk.nest.Sizes;
import ropewalk.sets.Range;

/** A range of virtual processors in the sizes: both ends of the extent, divided by the divisor and rounded down. */
public record Reach(Extent extent, long divisor) {
    public Range at(Sizes sizes) {
        return new Range(
                Math.floorDiv(sizes.valueOf(extent.low()), divisor),
                Math.floorDiv(sizes.valueOf(extent.high()), divisor));
    }
}
