package ropewalk.plan;

import ropewalk.linear.Matrix;
import ropewalk.mapping.Mapping;

/** What the planner decides for a nest: C and its mapping. The rest of a plan follows from these and from the pins. */
public record Spread(Matrix matrix, Mapping mapping) {
    public boolean isSequential() {
        return matrix.isZero();
    }
}
