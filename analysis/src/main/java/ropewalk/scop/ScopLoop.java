package ropewalk.scop;

import ropewalk.procedure.Step;

/**
 * A loop with affine bounds and a constant step.
 *
 * @param name of its dimension: the counter's, made unique among the enclosing loops and the parameters
 * @param depth how many such loops are around it
 * @param stride negative in a countdown
 */
public record ScopLoop(String name, int depth, long stride, Step.Count source) {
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
