package ropewalk.sets;

/** A quotient with a positive denominator: rounded up as a lower bound of a loop, and down as an upper bound. */
public record Bound(Affine numerator, long denominator) {}
